"""Results go to standard output, as text or as JSON lines. Progress and warnings go to standard error."""

import json
import re
import shutil
import sys
import time
from collections.abc import Mapping

_PATIENCE = 0.5  # seconds before progress is worth showing


def printable(text: str) -> str:
    """Users' text cannot move the cursor or colour the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", lambda match: repr(match[0])[1:-1], text)


class Output:
    def __init__(self, as_json: bool) -> None:
        self.as_json = as_json
        self._started = time.monotonic()
        self._showing = False

    def result(self, text: str, fields: Mapping[str, object]) -> None:
        self.clear()
        print(json.dumps(fields) if self.as_json else printable(text), flush=True)

    def warn(self, text: str) -> None:
        self.clear()
        print(printable(text), file=sys.stderr, flush=True)

    def status(self, text: str) -> None:
        """One line that the next replaces, and only on a terminal."""
        elapsed = time.monotonic() - self._started
        if elapsed > _PATIENCE and sys.stderr.isatty():
            line = printable(f"[{elapsed:.0f} s] {text}")[: shutil.get_terminal_size().columns - 1]
            print(f"\r{line}\x1b[K", end="", file=sys.stderr, flush=True)
            self._showing = True

    def clear(self) -> None:
        if self._showing:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
            self._showing = False
