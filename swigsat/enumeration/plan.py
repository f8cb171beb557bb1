"""How the cases of one size are laid out for bit-parallel evaluation, and split into shards.

The directed part ranges over `dag_classes`. The *lanes* of a row of words hold some classes, each with every value
of some yes-or-no slots: ↔ edges first, then set members. The *rows* hold every value of the other slots. A *tile*
is some rows over one set of lanes, and a *shard* is a run of tiles. Nothing here depends on the machine.
"""

import math
from functools import cached_property
from hashlib import blake2b

import numpy as np

from swigsat.enumeration.classes import Classes, dag_classes, edge_bit
from swigsat.enumeration.netlist import Netlist, Words
from swigsat.enumeration.space import BIDIRECTED, DIRECTED, Bits, Space, all_permutations

LAYOUT = 1  # raise it when the same shard would hold other cases, or the same cases in another order
LANE_BITS = 15
TILE_ROWS = 64
SHARD_WORDS = 1 << 20
SHARD_WORK = 2 * 10**10  # gates times words
_NATIVE_WORK = 4 * 10**9
_CALL_WORDS = 2000  # a call to NumPy costs as much as this many words


def packed(bits: Bits) -> Words:
    """The last axis as lanes."""
    words = np.zeros((*bits.shape[:-1], -(-bits.shape[-1] // 64)), dtype="<u8")
    words.view(np.uint8)[..., : -(-bits.shape[-1] // 8)] = np.packbits(bits, axis=-1, bitorder="little")
    return words


def unpacked(words: Words) -> Bits:
    return np.unpackbits(words.view(np.uint8), bitorder="little")


class Plan:
    """All that a worker needs, on this machine or another."""

    def __init__(self, space: Space, netlist: Netlist, unlabelled: bool) -> None:
        self.space, self.netlist, self.unlabelled, self.layout = space, netlist, unlabelled, LAYOUT
        sets = [name for name, sort in space.sorts.items() if sort == "set"]
        free = [position for field in (BIDIRECTED, *sets) for position in space.positions(field)]
        self.lane_slots = free[:LANE_BITS]
        self.arrows = {i: edge_bit(u, v) for i, (field, u, v) in enumerate(space.slots) if field == DIRECTED and u < v}
        self.axes = [self._options(name) for name, sort in space.sorts.items() if sort != "set"]
        self.axes += [self._filling([position], np.array([[0], [1]])) for position in free[LANE_BITS:]]

        self.class_lanes = 1 << len(self.lane_slots)
        self.tile_classes = min(len(self.classes), (1 << LANE_BITS) // self.class_lanes)
        self.rows = math.prod(map(len, self.axes))
        self.cases = len(self.classes) * self.class_lanes * self.rows
        self.tile_rows = min(self.rows, TILE_ROWS)
        self.row_blocks = -(-self.rows // self.tile_rows)
        self.tiles = self.row_blocks * -(-len(self.classes) // self.tile_classes)
        tile_words, gates = self.tile_rows * -(-self.tile_classes * self.class_lanes // 64), len(netlist.gates) + 1
        self.shard_tiles = max(1, min(SHARD_WORDS, SHARD_WORK // gates) // tile_words)
        self.shards = -(-self.tiles // self.shard_tiles)
        self.work = self.tiles * (tile_words + _CALL_WORDS) * gates
        self.native = self.work > _NATIVE_WORK

    @property
    def classes(self) -> Classes:
        return dag_classes(self.space.size, self.space.numbering is not None)

    def _filling(self, positions: list[int], values: Bits) -> Bits:
        options = np.zeros((len(values), self.space.width), dtype=np.uint8)
        options[:, positions] = values
        return options

    def _options(self, name: str) -> Bits:
        """Each value of a vertex or an order."""
        space, positions = self.space, self.space.positions(name)
        if space.sorts[name] == "vertex":
            return self._filling(positions, np.eye(space.size, dtype=np.uint8))
        identity = self._filling(positions, np.array([[space.slots[i].u < space.slots[i].v for i in positions]]))
        return identity if name == space.numbering else identity[0, space.renaming(all_permutations(space.size))]

    def row_block(self, block: int) -> Bits:
        numbers = np.arange(block * self.tile_rows, min(self.rows, (block + 1) * self.tile_rows))
        rows = np.zeros((len(numbers), self.space.width), dtype=np.uint8)
        for options in self.axes:
            numbers, digits = np.divmod(numbers, len(options))
            rows |= options[digits]
        return rows

    @cached_property
    def lane_planes(self) -> Words:
        """Bit i of a lane's number is the value of `lane_slots[i]`."""
        lanes = np.arange(self.tile_classes * self.class_lanes)
        return packed((lanes >> np.arange(len(self.lane_slots))[:, None] & 1).astype(np.uint8))

    def tiles_of(self, shard: int) -> range:
        return range(shard * self.shard_tiles, min(self.tiles, (shard + 1) * self.shard_tiles))

    def fingerprint(self) -> str:
        """Equal only for plans whose shards give the same results."""
        space, netlist = self.space, self.netlist
        shape = (self.layout, space.size, space.mixed, space.sorts, self.unlabelled, netlist.outputs.tolist())
        sizes = (self.tile_classes, self.tile_rows, self.shard_tiles, self.shards)
        return blake2b(repr((shape, sizes)).encode() + netlist.gates.tobytes(), digest_size=16).hexdigest()
