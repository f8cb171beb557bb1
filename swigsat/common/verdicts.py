"""The one vocabulary of verdicts, and the exit status of each."""

from typing import Literal

Verdict = Literal["proved", "bounded", "tested", "refuted", "vacuous", "unknown"]

EXIT_STATUS: dict[Verdict, int] = {"proved": 0, "bounded": 0, "tested": 0, "refuted": 1, "vacuous": 3, "unknown": 3}
BAD_INPUT = 2
INTERNAL_ERROR = 4
