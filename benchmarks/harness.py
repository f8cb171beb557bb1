"""What the suites share: timers, and the row that each measurement becomes."""

import os
import statistics
import subprocess
import sys
import tempfile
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


def process(command: Sequence[object], allowed: Sequence[int] = (0,)) -> Run:
    """Time one whole process."""
    with tempfile.TemporaryFile("w+") as output:
        started = time.perf_counter()
        child = subprocess.Popen(list(map(str, command)), stdout=output, cwd=ROOT)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - started
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode not in allowed:
            raise RuntimeError(f"{command} exited with {child.returncode}")
        output.seek(0)
        return Run(seconds, usage.ru_maxrss / 1024, output.read())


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
