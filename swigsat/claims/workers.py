"""Check several claims at once, each in a process of its own, where a solver that crashes cannot leave a verdict."""

import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any

from swigsat.claims.api import inquiry
from swigsat.claims.inquiry import Listener, Options
from swigsat.claims.result import Result
from swigsat.common.errors import InternalError
from swigsat.kernel.program import Program
from swigsat.kernel.statement import Statement, normalize

_STOPPED = "interrupted"


def _work(program: Program, name: str, options: Options, pipe: Connection, parents_end: Connection) -> None:
    """With each status goes what could be said by then, so that the parent can stop this process at any moment."""
    parents_end.close()  # so that the pipe breaks if the parent dies
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def sender(kind: str) -> Any:
        return lambda text: pipe.send((kind, text, work.so_far(_STOPPED)))

    with suppress(BrokenPipeError, KeyboardInterrupt):  # a solver installs its own handler for Ctrl-C
        try:
            work = inquiry(normalize(program, name), options, Listener(sender("status"), sender("news")))
            pipe.send(("result", "", work.run()))
        except Exception as error:
            pipe.send(("error", "", error))


def results_in_order(statements: Sequence[Statement], options: Options, listener: Listener) -> Iterator[Result]:
    """After Ctrl-C, yields what is known of each claim that was started, and then raises it."""
    context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    known = [inquiry(statement, options, listener).so_far(_STOPPED) for statement in statements]
    waiting, unreported = deque(range(len(statements))), deque[int]()
    running: dict[Any, tuple[int, BaseProcess]] = {}
    done: set[int] = set()

    def start(index: int) -> None:
        mine, theirs = context.Pipe(duplex=False)
        process = context.Process(
            target=_work, args=(statements[index].program, statements[index].name, options, theirs, mine)
        )
        process.start()
        theirs.close()
        running[mine] = index, process
        unreported.append(index)

    def receive(pipe: Any) -> None:
        index, process = running[pipe]
        try:
            kind, text, payload = pipe.recv()
        except EOFError:
            process.join()
            raise InternalError(f"the work on {known[index].claim} crashed, with status {process.exitcode}") from None
        if kind == "error":
            raise payload
        known[index] = payload
        if kind != "result":
            return getattr(listener, kind)(text)  # type: ignore[no-any-return]
        done.add(index)
        del running[pipe]
        process.join()

    try:
        while waiting or running:
            while waiting and len(running) < (os.cpu_count() or 1):
                start(waiting.popleft())
            for pipe in wait(list(running)):
                receive(pipe)
            while unreported and unreported[0] in done:
                yield known[unreported.popleft()]
    except KeyboardInterrupt:
        yield from (known[index] for index in unreported)
        raise
    finally:
        for _, process in running.values():
            process.kill()
            process.join()
