"""The stored state of a run in shards.

Shards are added in order, and the file holds how many are in together with what they gave. It is replaced whole.
So after a kill at any moment it describes some first shards exactly, and the run goes on from the next.
"""

import os
import time
from hashlib import blake2b
from typing import Annotated, Literal

import msgspec

from swigsat.common.errors import InputError
from swigsat.common.files import MEGABYTE, read_bytes, write_whole
from swigsat.common.records import Record
from swigsat.enumeration.job import Settings
from swigsat.enumeration.plan import Plan

VERSION = 1
SAVE_SECONDS = 1.0
Natural = Annotated[int, msgspec.Meta(ge=0)]


class Tally(Record):
    """For each combination of criteria that occurs: its number of cases, and the cheapest with its cost."""

    counts: dict[int, Natural] = msgspec.field(default_factory=dict)
    simplest: dict[int, tuple[int, bytes]] = msgspec.field(default_factory=dict)

    def add(self, other: "Tally") -> None:
        for combination, count in other.counts.items():
            self.counts[combination] = self.counts.get(combination, 0) + count
        for combination, option in other.simplest.items():
            self.simplest[combination] = min(option, self.simplest.get(combination, option))


class Written(Record):
    """The part of a listing's output file that is settled."""

    size: Natural = 0  # bytes
    crc32: Natural = 0
    lines: Natural = 0
    classes: Natural = 0  # how many classes of examples of the next shard it already holds


class State(Record):
    done: Natural = 0  # shards
    tally: Tally = msgspec.field(default_factory=Tally)
    written: Written = msgspec.field(default_factory=Written)


class _Heading(msgspec.Struct):
    format: Literal["swigsat checkpoint"]
    version: int


class _Stored(_Heading, forbid_unknown_fields=True):
    job: str
    state: State
    checksum: str


def _digest(value: object) -> str:
    return blake2b(msgspec.json.encode(value), digest_size=16).hexdigest()


class Checkpoint:
    """Without a path in the settings, it only holds the state. `purpose` is whatever else shapes the result."""

    def __init__(self, plan: Plan, settings: Settings, *purpose: object) -> None:
        self.path = settings.checkpoint
        self.job = _digest([plan.fingerprint(), settings.shard or (1, 1), purpose])
        self.state = self._read() if self.path is not None and os.path.lexists(self.path) else State()
        self.save()  # a path that cannot be written is best found before the work

    def _read(self) -> State:
        assert self.path is not None
        data = read_bytes(self.path, 10 * MEGABYTE)
        try:
            version = msgspec.json.decode(data, type=_Heading).version
            if version != VERSION:
                raise InputError(f"{self.path}: a checkpoint of version {version}; this swigsat reads {VERSION}")
            stored = msgspec.json.decode(data, type=_Stored)
        except (msgspec.MsgspecError, UnicodeDecodeError, RecursionError) as error:
            raise InputError(f"{self.path}: not a checkpoint, so it is left as it is: {error}") from None
        if stored.checksum != _digest([stored.job, stored.state]):
            raise InputError(f"{self.path}: the checkpoint is damaged; delete it to start again")
        if stored.job != self.job:
            raise InputError(
                f"{self.path}: the checkpoint is of another job (the command, definition, size or options differ); "
                "delete it, or name another file"
            )
        return stored.state

    @property
    def due(self) -> bool:
        return time.monotonic() - self._saved >= SAVE_SECONDS

    def add(self, shard: Tally) -> None:
        """Nothing saves on the way out of an error, which could come between these two changes."""
        self.state.tally.add(shard)
        self.state.done += 1
        if self.due:
            self.save()

    def save(self) -> None:
        if self.path is not None:
            stored = _Stored("swigsat checkpoint", VERSION, self.job, self.state, _digest([self.job, self.state]))
            write_whole(self.path, msgspec.json.encode(stored) + b"\n")
        self._saved = time.monotonic()
