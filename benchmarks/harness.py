"""What the suites share: timers, and the row that each measurement becomes."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parent.parent
PEERS = ROOT / "benchmarks" / "peers"


@dataclass(frozen=True)
class Row:
    task: str
    seconds: float
    peer: str = ""
    peer_seconds: float | None = None
    megabytes: float | None = None
    note: str = ""


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float  # the peak of its largest process
    output: str


# A child inherits its parent's peak memory, so a small process starts the command and measures it.
_METER = """
import os, sys, time
started = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print(f"\\n{time.perf_counter() - started} {usage.ru_maxrss / 1024} {os.waitstatus_to_exitcode(status)}", end="")
"""


def process(command: Sequence[object], allowed: Sequence[int] = (0,)) -> Run:
    """Time one whole process."""
    metered = [sys.executable, "-S", "-c", _METER, *map(str, command)]
    printed = subprocess.run(metered, stdout=subprocess.PIPE, cwd=ROOT, text=True, check=True).stdout
    output, _, figures = printed.rpartition("\n")
    seconds, megabytes, status = map(float, figures.split())
    if status not in allowed:
        raise RuntimeError(f"{command} exited with {status:.0f}")
    return Run(seconds, megabytes, output)


def swigsat(*arguments: object, repeat: int = 3) -> Run:
    """The median of whole `swigsat ... --json` processes."""
    runs = [process([sys.executable, "-m", "swigsat", *arguments, "--json"], (0, 1, 3)) for _ in range(repeat)]
    return sorted(runs, key=lambda run: run.seconds)[repeat // 2]


def call(function: Callable[[], object], repeat: int = 3) -> float:
    """The median time of a Python call."""
    times = []
    for _ in range(repeat):
        started = time.perf_counter()
        function()
        times.append(time.perf_counter() - started)
    return statistics.median(times)
