"""Call the user's function in a process of its own, which can be stopped when it hangs and survived when it dies."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any, Literal

import numpy as np

from swigsat.audit.target import Answer
from swigsat.common.budget import check_time
from swigsat.common.errors import InputError
from swigsat.common.examples import Example

Fault = Literal["differs", "raises", "hangs", "crashes"]
Trial = tuple[Example, Answer]
_POLL_SECONDS = 0.05
_LONGEST = 300  # characters of a value or an error


@dataclass(frozen=True)
class Failure:
    position: int
    fault: Fault
    detail: str


def _agrees(answer: Any, expected: Answer) -> bool:
    """None, a string or a list is no truth value, whatever Python makes of it."""
    if isinstance(expected, bool):
        return isinstance(answer, int | np.bool_ | np.integer) and bool(answer == expected)
    return isinstance(answer, frozenset) and answer == expected


def shown(answer: object) -> str:
    is_set = isinstance(answer, frozenset)
    return (f"{{{', '.join(sorted(map(repr, answer)))}}}" if is_set else repr(answer))[:_LONGEST]  # type: ignore[call-overload]


def _trial(function: Callable[..., object], signature: dict[str, str], trial: Trial) -> tuple[Fault, str] | None:
    example, expected = trial
    forms: dict[str, Callable[[list[str]], object]] = {"Vertex": min, "Set": set, "Order": list}
    arguments = [
        example.to_networkx() if kind == "Graph" else forms[kind](example.bindings[name])
        for name, kind in signature.items()
    ]
    try:
        answer = function(*arguments)
        if not isinstance(expected, bool) and isinstance(answer, Iterable) and not isinstance(answer, str):
            answer = frozenset(answer).difference(example.graph.hidden_causes())
        return None if _agrees(answer, expected) else ("differs", shown(answer))
    except BaseException as error:  # SystemExit too
        frames = traceback.extract_tb(error.__traceback__)[1:]
        place = f" ({os.path.basename(frames[-1].filename)}, line {frames[-1].lineno})" if frames else ""
        return "raises", traceback.format_exception_only(error)[-1].strip()[:_LONGEST] + place


def _outlive_nobody() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _serve(function: Callable[..., object], signature: dict[str, str], pipe: Connection, position: Any) -> None:
    gc.freeze()  # a finalizer of the parent's garbage could wait on a thread that is not here, and look like a hang
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_outlive_nobody, daemon=True).start()
    os.dup2(2, 1)  # what the function prints must stay out of the results
    sys.stdout = sys.stderr
    while True:
        failure = None
        for position.value, trial in enumerate(pipe.recv()):
            if fault := _trial(function, signature, trial):
                failure = Failure(position.value, *fault)
                break
        position.value = -1
        pipe.send(failure)


class Subject:
    """`signature` gives the type of each argument, by its name in the definition."""

    def __init__(self, function: Callable[..., object], signature: dict[str, str], patience: float) -> None:
        # A fork needs no pickling, so a lambda or a function of a notebook will do.
        context: Any = multiprocessing.get_context("spawn" if sys.platform == "win32" else "fork")
        self.patience, self.position = patience, context.RawValue("q", -1)
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(function, signature, theirs, self.position))
        self.process.start()
        theirs.close()

    def close(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()

    def first_failure(self, trials: Sequence[Trial]) -> Failure | None:
        position, since = -1, time.monotonic()
        try:
            self.pipe.send(trials)
            while not self.pipe.poll(_POLL_SECONDS):
                check_time()
                if position != self.position.value:
                    position, since = self.position.value, time.monotonic()
                elif position >= 0 and time.monotonic() - since > self.patience:
                    return Failure(position, "hangs", f"no answer in {self.patience:g} s")
            failure: Failure | None = self.pipe.recv()
        except (EOFError, ConnectionError):
            self.process.join(self.patience)
            status = f"its process ended with status {self.process.exitcode}"
            if self.position.value < 0:
                raise InputError(f"the function could not be run: between calls, {status}") from None
            return Failure(self.position.value, "crashes", status)
        return failure
