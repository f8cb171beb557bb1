"""One DAG from each isomorphism class, with its automorphisms.

Give each vertex the length of the longest path into it. An isomorphism keeps these levels, so a DAG is, in exactly
one way, a smaller DAG under a top level: a multiset of parent sets that each meet the level below. Two top levels
give isomorphic DAGs exactly when an automorphism of the smaller DAG maps one to the other. So no two graphs are
ever compared, and all smaller DAGs with the same automorphisms and top level are extended at once.

A DAG is a *code*, with the bit `edge_bit(u, v)` for u → v. Its numbering is topological.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from swigsat.enumeration.space import Indices, all_permutations

MAX_VERTICES = 8
Codes = NDArray[np.uint32]

_permutations = cache(all_permutations)


def edge_bit(u: int, v: int) -> int:
    return v * (v - 1) // 2 + u


@dataclass(frozen=True)
class Family:
    """DAGs with the same automorphisms and the same number of vertices in the top level."""

    group: Indices  # one permutation in each row, the identity first
    top: int
    codes: Codes


@cache
def _levels(below: int, top: int, added: int) -> Indices:
    """Each possible top level, as a sorted row of parent sets."""
    parent_sets = range(1 << (below - top), 1 << below)
    return np.array(list(combinations_with_replacement(parent_sets, added)), dtype=np.intp)


def _extensions(family: Family, added: int) -> Iterator[tuple[Indices, Codes]]:
    """One top level from each orbit, as the bits that it adds to a code, gathered by the automorphisms left."""
    below = family.group.shape[1]
    levels = _levels(below, family.top, added)
    members = np.arange(1 << below) >> np.arange(below)[:, None] & 1
    images = ((1 << family.group) @ members)[:, levels]  # automorphism, level, new vertex
    ranks = np.sort(images) @ (1 << below * np.arange(added)[::-1])
    least = ranks.min(axis=0) == ranks[0]
    levels, images, keeps = levels[least], images[:, least], ranks[:, least] == ranks[0, least]
    codes = (levels @ [1 << edge_bit(0, below + new) for new in range(added)]).astype(np.uint32)

    # Levels have the same group if the same automorphisms keep them, moving them alike, and the same sets repeat.
    moves = np.where(keeps[..., None], np.argsort(images, kind="stable"), added).transpose(1, 0, 2)
    signatures = np.hstack([moves.reshape(len(levels), -1), levels[:, 1:] == levels[:, :-1]]).astype(np.uint8, "C")
    _, firsts, kinds = np.unique(signatures.view(f"V{signatures.shape[1]}").ravel(), True, True)
    shuffles = _permutations(added)
    for kind, first in enumerate(firsts):
        old, new = np.nonzero((images[:, first, None] == levels[first][shuffles]).all(axis=2))
        yield np.concatenate([family.group[old], below + shuffles[new]], axis=1), codes[kinds == kind]


def _families(size: int) -> list[Family]:
    parts: dict[tuple[bytes, int], list[Codes]] = defaultdict(list)
    parts[_permutations(size).tobytes(), size].append(np.zeros(1, dtype=np.uint32))
    for below in range(1, size):
        for family in _smaller_families(below):
            for group, levels in _extensions(family, size - below):
                parts[group.tobytes(), size - below].append((family.codes[:, None] | levels).ravel())
    return [
        Family(np.frombuffer(group, dtype=np.intp).reshape(-1, size), top, np.concatenate(parts.pop((group, top))))
        for group, top in sorted(parts, key=lambda key: len(key[0]))
    ]


_smaller_families = cache(_families)


@dataclass(frozen=True)
class Classes:
    """Those from `starts[i]` up to `starts[i + 1]` have the automorphisms `groups[i]`."""

    groups: list[Indices]
    starts: list[int]
    listed: Codes | None  # None stands for all codes, in order

    def __len__(self) -> int:
        return self.starts[-1]

    def codes(self, start: int, stop: int) -> Codes:
        return np.arange(start, stop, dtype=np.uint32) if self.listed is None else self.listed[start:stop]


@lru_cache(maxsize=2)
def dag_classes(size: int, ordered: bool) -> Classes:
    """A DAG that comes with a topological order has no symmetry, so then every code is a class of its own."""
    if ordered:
        return Classes([np.arange(size)[None]], [0, 1 << edge_bit(0, size)], None)
    families = _families(size)
    starts = np.cumsum([0, *(len(family.codes) for family in families)]).tolist()
    return Classes([family.group for family in families], starts, np.concatenate([f.codes for f in families]))
