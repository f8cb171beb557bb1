"""Evaluate one tile, and read counts and cases off the result."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from swigsat.enumeration.netlist import FULL, VARIES, Words
from swigsat.enumeration.plan import Plan, packed, unpacked
from swigsat.enumeration.space import DIRECTED, Bits, Case, Indices

_SYMMETRY_WORDS = 1 << 15


class Tile:
    def __init__(self, plan: Plan, number: int) -> None:
        self.plan = plan
        chunk, block = divmod(number, plan.row_blocks)
        self.start = chunk * plan.tile_classes
        self.stop = min(len(plan.classes), self.start + plan.tile_classes)
        self.codes = plan.classes.codes(self.start, self.stop)
        self.rows = plan.row_block(block)
        self.lanes = len(self.codes) * plan.class_lanes
        self.words = -(-self.lanes // 64)

    def evaluate(self) -> Words:
        """Each output's lanes in each row. Up to renaming, only one case of each orbit is left."""
        plan = self.plan
        settings, planes = self.rows.copy(), np.zeros((plan.space.width, self.words), dtype=np.uint64)
        settings[:, plan.lane_slots] = VARIES
        planes[plan.lane_slots] = plan.lane_planes[:, : self.words]
        always, ever = int(np.bitwise_and.reduce(self.codes)), int(np.bitwise_or.reduce(self.codes))
        for slot, bit in plan.arrows.items():
            if always >> bit & 1:
                settings[:, slot] = 1
            elif ever >> bit & 1 and slot in plan.netlist.reads:
                settings[:, slot] = VARIES
                planes[slot] = packed(np.repeat(self.codes & 1 << bit != 0, plan.class_lanes))
        if plan.native:
            from swigsat.enumeration import native

            results = native.evaluate(plan.netlist, settings, planes)
        else:
            results = plan.netlist.evaluate(settings, planes)
        results[..., -1] &= FULL >> np.uint64(-self.lanes % 64)
        if plan.unlabelled:
            self._drop_copies(results, settings, planes)
        return results

    def _families(self) -> Iterator[tuple[Indices, int, int]]:
        """The automorphisms of each run of lanes."""
        starts, lanes = self.plan.classes.starts, self.plan.class_lanes
        for family in range(bisect_right(starts, self.start) - 1, bisect_left(starts, self.stop)):
            low, high = max(starts[family], self.start), min(starts[family + 1], self.stop)
            yield self.plan.classes.groups[family], (low - self.start) * lanes, (high - self.start) * lanes

    def _mask(self, low: int, high: int) -> Words:
        return np.frombuffer(((1 << high) - (1 << low)).to_bytes(8 * self.words, "little"), dtype="<u8")

    def _drop_copies(self, results: Words, settings: Bits, planes: Words) -> None:
        """Clear each case that an automorphism of its directed part maps to a smaller one, read as a binary number."""
        space = self.plan.space
        first = len(space.positions(DIRECTED))
        rows = np.flatnonzero(results[0].any(axis=1))
        for group, low, high in self._families() if len(rows) and first < space.width else ():
            if len(group) == 1:
                continue
            span, fixed = slice(low // 64, -(-high // 64)), settings[rows, first:].T[..., None]
            values = np.where(fixed == VARIES, planes[first:, None, span], fixed * FULL)
            renamings = space.renaming(group[1:])[:, first:] - first
            dropped = np.zeros_like(values[0])
            step = max(1, _SYMMETRY_WORDS // dropped.size)
            for some in (renamings[i : i + step] for i in range(0, len(renamings), step)):
                larger = np.zeros((len(some), *dropped.shape), dtype=np.uint64)
                for slot in np.flatnonzero((some != np.arange(len(values))).any(axis=0)):
                    larger ^= (values[slot] ^ values[some[:, slot]]) & (values[slot] ^ larger)
                dropped |= np.bitwise_or.reduce(larger)
            results[:, rows, span] &= ~(dropped & self._mask(low, high)[span])

    @cached_property
    def _weights(self) -> list[tuple[int, Words]]:
        """How many labelled DAGs the class in each lane stands for. Classes are sorted by that."""
        runs: dict[int, list[int]] = {}
        for group, low, high in self._families():
            runs.setdefault(len(group), [low, high])[1] = high
        return [(math.factorial(self.plan.space.size) // size, self._mask(*run)) for size, run in runs.items()]

    def count(self, chosen: Words) -> int:
        chosen = chosen[chosen.any(axis=1)]
        if self.plan.unlabelled:
            return int(np.bitwise_count(chosen).sum())
        return sum(weight * int(np.bitwise_count(chosen & lanes).sum()) for weight, lanes in self._weights)

    def _cases(self, row: Bits, lanes: Indices) -> Bits:
        plan = self.plan
        cases = np.tile(row, (len(lanes), 1))
        cases[:, plan.lane_slots] = lanes[:, None] >> np.arange(len(plan.lane_slots)) & 1
        bits = np.array(list(plan.arrows.values()), dtype=np.uint32)
        cases[:, list(plan.arrows)] = self.codes[lanes // plan.class_lanes, None] >> bits & 1
        return cases

    def cases(self, row: int, chosen: Words) -> Bits:
        return self._cases(self.rows[row], np.flatnonzero(unpacked(chosen)))

    @cached_property
    def _lane_costs(self) -> NDArray[np.int64]:
        plan = self.plan
        own = np.zeros(1, dtype=np.int64)
        for cost in plan.space.costs[plan.lane_slots]:
            own = np.concatenate([own, own + cost])
        arrows = np.bitwise_count(self.codes).astype(np.int64) * plan.space.edge_cost
        return (arrows[:, None] + own).ravel()

    def simplest(self, chosen: Words) -> tuple[int, Case]:
        """The cheapest of the chosen cases, by `Space.costs`, and its cost. There must be one."""
        row_costs, rows = self.rows @ self.plan.space.costs, np.flatnonzero(chosen.any(axis=1))
        options = []
        for row_cost in np.unique(row_costs[rows]):
            alike = rows[row_costs[rows] == row_cost]
            lanes = np.flatnonzero(unpacked(np.bitwise_or.reduce(chosen[alike])))
            lane = int(lanes[self._lane_costs[lanes].argmin()])
            row = next(row for row in alike if int(chosen[row, lane // 64]) >> lane % 64 & 1)
            case = self._cases(self.rows[row], np.array([lane])).tobytes()
            options.append((int(row_cost + self._lane_costs[lane]), case))
        return min(options)
