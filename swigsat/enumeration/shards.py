"""Run shards on this machine's cores or on a Dask cluster, and hand their results back in order.

A shard is a pure function of the plan and its number, so one that is lost with its worker is simply run again.
"""

import os
import pickle
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta
from typing import Any, TypeVar

from swigsat.common.budget import check_time
from swigsat.common.errors import Exhausted, InputError
from swigsat.enumeration.job import Settings
from swigsat.enumeration.plan import LAYOUT, Plan

T = TypeVar("T")
Task = Callable[[Plan, int], T]
Pool = tuple[Callable[[int], Any], Callable[[], int]]  # starts a shard; says how many can run at once
_CONNECT_SECONDS = 10
_PATIENCE = 0.5


@contextmanager
def _threads(task: Task[T], plan: Plan, workers: int | None) -> Iterator[Pool]:
    """NumPy and the machine code both release the interpreter's lock."""
    threads = workers or os.cpu_count() or 1
    executor = ThreadPoolExecutor(threads)
    try:
        yield lambda shard: executor.submit(task, plan, shard), lambda: threads
    finally:
        executor.shutdown(cancel_futures=True)


def _remotely(task: Task[T], plan: Plan, shard: int) -> T:
    if plan.layout != LAYOUT:
        raise InputError("a Dask worker has a version of swigsat that lays out shards in another way")
    return task(plan, shard)


@contextmanager
def _cluster(task: Task[T], plan: Plan, address: str) -> Iterator[Pool]:
    try:
        import distributed
    except ImportError:
        raise InputError("a scheduler needs Dask; install swigsat with its `cluster` extra") from None
    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address!r}: {error}") from None
    with client:
        try:
            # A task and not scattered data, so that the scheduler can remake it when its holders die.
            shared = client.submit(pickle.loads, pickle.dumps(plan))
            yield (
                lambda shard: client.submit(_remotely, task, shared, shard, pure=False),
                lambda: max(1, sum(client.nthreads().values())),
            )
        except (dask.KilledWorker, dask.client.FutureCancelledError, OSError) as error:
            raise Exhausted(f"the Dask cluster failed: {error}") from None


def _progress(done: int, total: int, fresh: int, seconds: float) -> str:
    left = f", about {timedelta(seconds=round(seconds / fresh * (total - done)))} left" if fresh else ""
    return f"{done:,} of {total:,} shards ({100 * done // total}%){left}"


def run_shards(task: Task[T], plan: Plan, settings: Settings, done: int = 0) -> Generator[T, None, None]:
    """The results of the job's shards after the first `done`. Only a few are ever held at once."""
    shards = settings.shards(plan)
    waiting, running = iter(shards[done:]), deque[Any]()
    address = settings.scheduler
    with _threads(task, plan, settings.workers) if address is None else _cluster(task, plan, address) as (start, width):
        started = time.monotonic()
        for position in range(done, len(shards)):
            while True:
                check_time()
                settings.status(_progress(position, len(shards), position - done, time.monotonic() - started))
                room = range(2 * width() - len(running))
                running.extend(start(shard) for _, shard in zip(room, waiting, strict=False))
                try:
                    result = running[0].result(timeout=_PATIENCE)
                    break
                except TimeoutError:
                    continue
            running.popleft()
            yield result
