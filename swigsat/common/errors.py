"""The ways in which a run ends without a verdict."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """The user's input is wrong or past a limit. The message names the cause and the place."""


class InternalError(RuntimeError):
    """Two parts of swigsat disagree, or a solver failed. Never turned into a verdict."""


class Exhausted(Exception):
    """The work is past a limit. The message says which."""


class OutOfTime(Exhausted):
    """The deadline has passed."""


class OutOfEffort(Exhausted):
    """The work has used up the effort that it was given. It may be resumed with more."""


class Rejected(Exception):
    """A certificate does not show its verdict. The message is the reason."""


def nearest(name: str, known: Iterable[str]) -> str:
    """A suggestion to append to a message about an unknown name; empty if nothing is close."""
    by_lower_case = {candidate.lower(): candidate for candidate in sorted(known)}
    matches = get_close_matches(name.lower(), by_lower_case, n=1, cutoff=0.5)
    return f"; did you mean {by_lower_case[matches[0]]!r}?" if matches else ""
