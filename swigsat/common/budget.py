"""Deadlines and effort limits, checked by the loops that do the work.

Effort is counted and not timed, so a run that gives up does so at the same point on every machine.
One unit is about ten microseconds of work.
"""

import math
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from swigsat.common.errors import InputError, OutOfEffort, OutOfTime

RECURSION_LIMIT = 6000


@dataclass
class Meter:
    left: float
    reason: str


_deadline: ContextVar[float] = ContextVar("deadline", default=math.inf)
_meter: ContextVar[Meter | None] = ContextVar("meter", default=None)


def seconds_left() -> float:
    return _deadline.get() - time.monotonic()


def check_time() -> None:
    if _deadline.get() < time.monotonic():
        raise OutOfTime("out of time")


def spend(units: int = 1) -> None:
    """Count work against the innermost effort limit, and check the deadline."""
    check_time()
    if meter := _meter.get():
        meter.left -= units
        if meter.left < 0:
            raise OutOfEffort(meter.reason)


def checked_timeout(seconds: float | None) -> float | None:
    """A user's timeout. None is for no limit."""
    if seconds is not None and not (isinstance(seconds, int | float) and seconds > 0):
        raise InputError(f"the timeout must be a positive number of seconds, not {seconds!r}")
    return seconds


@contextmanager
def time_limit(seconds: float | None) -> Iterator[None]:
    end = math.inf if seconds is None else time.monotonic() + seconds
    token = _deadline.set(min(end, _deadline.get()))
    try:
        yield
    finally:
        _deadline.reset(token)


@contextmanager
def effort(units: float, reason: str = "") -> Iterator[Meter]:
    """Raise `OutOfEffort(reason)` once the block has spent this much. It suspends any limit around it."""
    token = _meter.set(meter := Meter(units, reason))
    try:
        yield meter
    finally:
        _meter.reset(token)


@contextmanager
def deep_recursion() -> Iterator[None]:
    """Room to walk the deepest term that the kernel allows."""
    before = sys.getrecursionlimit()
    sys.setrecursionlimit(max(before, RECURSION_LIMIT))
    try:
        yield
    finally:
        sys.setrecursionlimit(before)
