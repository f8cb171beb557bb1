"""Count and list the examples of a definition from Python."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypedDict, Unpack

from swigsat.common.errors import InputError
from swigsat.common.examples import Example, vertices_text
from swigsat.common.files import PathLike, replacing, writing
from swigsat.engines.solvers import SolverName
from swigsat.enumeration.checkpoint import Checkpoint, Tally
from swigsat.enumeration.extremes import Keep
from swigsat.enumeration.job import Definition, Job, Method, Settings, statement_of, tested_note
from swigsat.enumeration.listing import Listing
from swigsat.enumeration.orbits import orbit_of
from swigsat.enumeration.plan import Plan
from swigsat.enumeration.space import Case
from swigsat.enumeration.tally import tally


class Running(TypedDict, total=False):
    """The keywords that say how to run; see `Settings`."""

    method: Method
    solver: SolverName
    workers: int | None
    scheduler: str | None
    checkpoint: PathLike | None
    shard: tuple[int, int] | None
    status: Callable[[str], None]


@dataclass(frozen=True)
class Count:
    """How many graphs and parameter values make a definition true, or are counterexamples to a claim."""

    name: str
    n: int
    count: int
    unlabelled: bool = False
    keep: Keep = "all"
    is_claim: bool = False
    tested: bool = False  # whether it rests on identities that were only tested at random points
    shard: tuple[int, int] | None = None  # if it is the count of one part only

    def __int__(self) -> int:
        return self.count

    def as_json(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "is_claim"}

    def __str__(self) -> str:
        words = [
            "unlabelled" if self.unlabelled else "labelled",
            *([] if self.keep == "all" else [f"edge-{self.keep}"]),
            "counter" * self.is_claim + "example" + "s" * (self.count != 1),
            f"with {vertices_text(self.n)}",
            *([f"in part {self.shard[0]} of {self.shard[1]}"] if self.shard else []),
        ]
        return "\n  ".join([f"{self.name}: {self.count} {' '.join(words)}", *[tested_note(self.n)] * self.tested])

    __repr__ = __str__


def job_of(definition: Definition, name: str | None, n: int, unlabelled: bool) -> Job:
    statement = statement_of(definition, name)
    return Job(statement, n, unlabelled, statement.violation)


def _counted(job: Job, count: int, keep: Keep, settings: Settings) -> Count:
    name, is_claim = job.statement.name, job.statement.definition.is_claim
    return Count(name, job.size, count, job.unlabelled, keep, is_claim, job.tested, settings.shard)


def _count_extremes(job: Job, keep: Keep, settings: Settings) -> int:
    listing = Listing(replace(job, unlabelled=True), keep, settings)

    def total(shard: Iterable[Case]) -> int:
        return sum(
            1 if job.unlabelled else orbit_of(job.space, case)[0].labelled for case in filter(listing.kept, shard)
        )

    if not isinstance(listing.source, Plan):
        return sum(map(total, listing.shards()))
    checkpoint = Checkpoint(listing.source, settings, "count", job.unlabelled, keep)
    state = checkpoint.state
    with closing(listing.shards(state.done)) as shards:
        for shard in shards:
            checkpoint.add(Tally({0: total(shard)}))
    checkpoint.save()
    return state.tally.counts.get(0, 0)


def count(
    definition: Definition,
    name: str | None = None,
    *,
    n: int,
    unlabelled: bool = False,
    keep: Keep = "all",
    **running: Unpack[Running],
) -> Count:
    """Count the graphs on n vertices, with parameter values, that make a definition true or a claim false.

    Give a function in the claims language, or a claims file and a name in it. `unlabelled` counts up to renaming
    the vertices. `keep` can be "minimal" or "maximal", by edges.
    """
    job, settings = job_of(definition, name, n, unlabelled), Settings(**running)
    if keep == "all":
        return _counted(job, tally(job, settings).counts.get(0, 0), keep, settings)
    return _counted(job, _count_extremes(job, keep, settings), keep, settings)


def enumerate_examples(
    definition: Definition,
    name: str | None = None,
    *,
    n: int,
    unlabelled: bool = False,
    keep: Keep = "all",
    **running: Unpack[Running],
) -> Iterator[Example]:
    """Yield what `count` counts, one at a time. Identities of probabilities are only tested at random points."""
    settings = Settings(**running)
    if settings.checkpoint is not None:
        raise InputError("a listing can be resumed only if it goes to a file; use write_examples")
    return Listing(job_of(definition, name, n, unlabelled), keep, settings).examples()


def write_examples(
    definition: Definition,
    name: str | None = None,
    *,
    n: int,
    output: PathLike,
    as_json: bool = True,
    unlabelled: bool = False,
    keep: Keep = "all",
    **running: Unpack[Running],
) -> Count:
    """Write what `count` counts to a file, one to a line. With a checkpoint, it goes on where it was stopped."""
    job, settings = job_of(definition, name, n, unlabelled), Settings(**running)
    listing, lines = Listing(job, keep, settings), 0
    with writing(output):
        if settings.checkpoint is not None:
            if os.path.realpath(output) == os.path.realpath(settings.checkpoint):
                raise InputError(f"{output}: the output and the checkpoint must be two files")
            return _counted(job, listing.write_resumably(output, as_json), keep, settings)
        with replacing(Path(output)) as file:
            for example in listing.examples():
                file.write(listing.line(example, as_json).encode())
                lines += 1
    return _counted(job, lines, keep, settings)
