"""List the examples of a definition, in constant memory."""

import json
import zlib
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import Any, BinaryIO

import msgspec
import numpy as np

from swigsat.common.errors import InputError
from swigsat.common.examples import Example
from swigsat.common.files import MEGABYTE, PathLike
from swigsat.enumeration.checkpoint import Checkpoint, Written
from swigsat.enumeration.classes import MAX_VERTICES
from swigsat.enumeration.extremes import Extremes, Keep
from swigsat.enumeration.job import Job, Settings, check_choice
from swigsat.enumeration.netlist import Words
from swigsat.enumeration.plan import Plan
from swigsat.enumeration.shards import run_shards
from swigsat.enumeration.space import Case, Indices, all_permutations, copies
from swigsat.enumeration.tiles import Tile

Hits = list[tuple[int, Indices, Words]]  # tiles, their rows that hold an example, and those rows' lanes


def _list_shard(plan: Plan, shard: int) -> Hits:
    hits = []
    for number in plan.tiles_of(shard):
        (chosen,) = Tile(plan, number).evaluate()
        if len(rows := np.flatnonzero(chosen.any(axis=1))):
            hits.append((number, rows, chosen[rows]))
    return hits


def _cases(plan: Plan, hits: Hits) -> Iterator[Case]:
    for number, rows, chosen in hits:
        tile = Tile(plan, number)
        for row, lanes in zip(rows, chosen, strict=True):
            yield from map(np.ndarray.tobytes, tile.cases(row, lanes))


class Listing:
    """It goes through one example of each class up to renaming, and for a labelled listing renames that every way."""

    def __init__(self, job: Job, keep: Keep, settings: Settings) -> None:
        check_choice("examples to keep", keep, Keep)
        if job.size > MAX_VERTICES and not job.unlabelled:
            raise InputError(f"a labelled listing is limited to {MAX_VERTICES} vertices; list them --unlabelled")
        self.job, self.space, self.keep, self.settings = job, job.space, keep, settings
        self.tested = job.tested
        self.source = replace(job, unlabelled=True).start(settings)
        self.kept = (lambda case: True) if keep == "all" else Extremes(job, keep, settings.solver).keeps

    def shards(self, done: int = 0) -> Generator[Iterable[Case], None, None]:
        """The classes of each shard, whether kept or not."""
        if not isinstance(self.source, Plan):
            yield [orbit.case for orbit in self.source.get(0, [])]
            return
        with closing(run_shards(_list_shard, self.source, self.settings, done)) as results:
            yield from (_cases(self.source, hits) for hits in results)

    @cached_property
    def _renaming(self) -> Indices:
        return self.space.renaming(all_permutations(self.job.size))

    def members(self, case: Case) -> Iterable[Case]:
        """What the listing shows of one class."""
        if not self.kept(case):
            return []
        return [case] if self.job.unlabelled else dict.fromkeys(copies(case, self._renaming))

    def cases(self) -> Iterator[Case]:
        with closing(self.shards()) as shards:
            yield from (member for shard in shards for case in shard for member in self.members(case))

    def examples(self) -> Iterator[Example]:
        return map(self.space.example, self.cases())

    def text(self, example: Example) -> str:
        from swigsat.claims.result import binding_texts  # it loads networkx, which a count does not need

        values = binding_texts(example, self.space.sorts)
        return f"{example.graph}  with {'; '.join(values)}" if values else str(example.graph)

    def fields(self, example: Example) -> dict[str, Any]:
        fields: dict[str, Any] = msgspec.to_builtins(example)
        return {**fields, "tested": True} if self.tested else fields

    def line(self, example: Example, as_json: bool) -> str:
        return (json.dumps(self.fields(example)) if as_json else self.text(example)) + "\n"

    def write_resumably(self, path: PathLike, as_json: bool) -> int:
        """Append to the file what its checkpoint has not settled, and return its number of lines."""
        assert isinstance(self.source, Plan)
        checkpoint = Checkpoint(self.source, self.settings, "list", self.job.unlabelled, self.keep, as_json)
        state, written = checkpoint.state, checkpoint.state.written
        with open(path, "a+b") as file, closing(self.shards(state.done)) as shards:
            _rewind(file, written, path)

            def settle() -> None:
                if checkpoint.due:
                    file.flush()  # first, so that the checkpoint never records more than the file holds
                    checkpoint.save()

            for shard in shards:
                for case in islice(shard, written.classes, None):
                    lines = [self.line(self.space.example(member), as_json) for member in self.members(case)]
                    data = "".join(lines).encode()
                    written.size += file.write(data)
                    written.crc32 = zlib.crc32(data, written.crc32)
                    written.lines += len(lines)
                    written.classes += 1
                    settle()
                state.done, written.classes = state.done + 1, 0
                settle()
        checkpoint.save()
        return written.lines


def _rewind(file: BinaryIO, written: Written, path: PathLike) -> None:
    """Drop what was written after the last checkpoint, once the rest is known to be what that recorded."""
    file.seek(0)
    crc32 = 0
    for start in range(0, written.size, MEGABYTE):
        crc32 = zlib.crc32(file.read(min(MEGABYTE, written.size - start)), crc32)
    if (file.tell(), crc32) != (written.size, written.crc32):
        raise InputError(f"{path}: not the output that the checkpoint recorded; delete the checkpoint to start again")
    file.truncate(written.size)
