"""`nested`: the reachable and intrinsic sets of one graph, and its Verma constraints.

In an intrinsic set the fixable vertices are those without children there. Fixing one is a sum, and each district of
what is left is intrinsic again; every intrinsic set arises so. In each such kernel the nested Markov property lets a
vertex depend only on its Markov blanket among the earlier ones. Where its formula still mentions another variable
after the ordinary independences have been used, that is a Verma constraint.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import reduce
from itertools import islice

from swigsat.common.budget import effort
from swigsat.common.errors import Exhausted, InputError, InternalError
from swigsat.common.examples import MixedGraph
from swigsat.common.formulas import Formula, Identity, P, as_json, as_latex, as_text, variables
from swigsat.graphs.load import GraphLike, load_graph
from swigsat.identification.algebra import Algebra, Expression, free, times
from swigsat.identification.kernels import conditionals
from swigsat.identification.questions import braced, indented, projection
from swigsat.reference.equations import agreements
from swigsat.reference.graph import Graph
from swigsat.reference.kernels import Names, descendants, district, districts, listed, parents

DEFAULT_LIMIT = 100
_EFFORT_FOR_EACH = 2_000


@dataclass(frozen=True)
class Constraint:
    """The formula is `vertex` given its Markov blanket in a kernel, and is the same at all values of `free_of`."""

    vertex: str
    formula: Formula
    free_of: Names
    compared: bool = False  # whether that was confirmed in exact models

    def __str__(self) -> str:
        unchecked = "" if self.compared else " (not confirmed in an exact model)"
        return f"{as_text(self.formula)} does not depend on {listed(self.free_of)}{unchecked}"

    def as_json(self) -> dict[str, object]:
        written = {"formula": as_json(self.formula), "text": as_text(self.formula), "latex": as_latex(self.formula)}
        return {"vertex": self.vertex, **written, "free_of": sorted(self.free_of), "compared": self.compared}


_Found = tuple[Constraint, Identity]  # with the equation that implies it


@dataclass(frozen=True)
class NestedModel:
    districts: tuple[Names, ...]
    reachable: tuple[Names, ...]
    intrinsic: tuple[Names, ...]
    constraints: tuple[Constraint, ...]
    cut_short: tuple[str, ...]  # the lists that have more members than are given

    def as_json(self) -> dict[str, object]:
        sets = {name: [sorted(S) for S in getattr(self, name)] for name in ("districts", "reachable", "intrinsic")}
        constraints = [constraint.as_json() for constraint in self.constraints]
        return {**sets, "constraints": constraints, "complete": not self.cut_short, "cut_short": list(self.cut_short)}

    def __str__(self) -> str:
        def heading(name: str, title: str) -> str:
            return f"{title}{' (not all; see --limit)' * (name in self.cut_short)}:"

        titles = {"districts": "districts", "reachable": "reachable sets", "intrinsic": "intrinsic sets"}
        lines = [" ".join([heading(name, titles[name]), *map(braced, getattr(self, name))]) for name in titles]
        nothing = "none found" if "constraints" in self.cut_short else "none"
        return "\n".join([*lines, indented(heading("constraints", "Verma constraints"), self.constraints or [nothing])])

    __repr__ = __str__


def _reachable_sets(G: Graph) -> Iterator[Names]:
    """Those that are not empty, largest first."""
    queue, seen = [G.vertices], {G.vertices, frozenset()}
    yield G.vertices
    for R in queue:
        for v in sorted(R):
            if (rest := R - {v}) not in seen and district(G, {v}, R) & descendants(G, {v}, R) == {v}:
                seen.add(rest)
                queue.append(rest)
                yield rest


def _sinks(G: Graph, S: Names) -> list[str]:
    return [v for v in sorted(S) if S.isdisjoint(G.directed.successors(v))]


def _intrinsic_sets(G: Graph) -> Iterator[Names]:
    """Each comes after one that it arises from."""
    queue = districts(G, sorted(G.vertices))
    seen = set(queue)
    for S in queue:
        yield S
        for v in _sinks(G, S):
            queue += (fresh := [D for D in districts(G, sorted(S - {v})) if D not in seen])
            seen.update(fresh)


def _constraints(G: Graph, intrinsic: list[Names]) -> Iterator[_Found]:
    algebra, seen = Algebra(G, G.vertices), set()
    kernels = {D: algebra.district_kernel(D) for D in districts(G, sorted(G.vertices))}
    for S in intrinsic:
        known = free(kernels[S]) - S - parents(G, S)  # what earlier constraints have dealt with
        for v in _sinks(G, S):
            R = S - {v}
            order, margin = algebra.ordered(R), algebra.summed([v], kernels[S])
            terms = {run[0]: term for run, term in conditionals(algebra, margin, R, [[w] for w in order])}
            for D in districts(G, order):
                kernels.setdefault(D, reduce(times, (terms[w] for w in order if w in D), Expression()))
            for position, w in enumerate(order, 1):
                D = district(G, {w}, set(order[:position]))
                stray, key = free(terms[w]) - D - parents(G, D) - known, frozenset(terms[w].items())
                if stray and key not in seen:
                    seen.add(key)
                    formula = algebra.formula(terms[w])
                    conditional = P(variables([w]), variables(D - {w}), variables(parents(G, D)))
                    yield Constraint(w, formula, stray), Identity(conditional, formula)


def _compared(graph: MixedGraph, found: list[_Found]) -> tuple[Constraint, ...]:
    """Shortest first, since the effort for exact models can run out."""
    ordered = sorted(found, key=lambda pair: len(str(pair[1])))
    held = agreements(graph, (identity for _, identity in ordered))
    if not all(held):
        raise InternalError(f"{ordered[held.index(False)][1]} fails in an exact model")
    return tuple(replace(constraint, compared=i < len(held)) for i, (constraint, _) in enumerate(ordered))


def _by_size(sets: list[Names]) -> tuple[Names, ...]:
    return tuple(sorted(sets, key=lambda S: (len(S), sorted(S))))


def nested(graph: GraphLike, limit: int = DEFAULT_LIMIT) -> NestedModel:
    """The nested Markov model of the latent projection. `limit` ends each list, since they can be very long."""
    graph = load_graph(graph)
    G = projection(graph)
    if limit < 1 or not G.vertices:
        raise InputError("the limit must be at least 1" if G.vertices else "the graph has no observed vertex")
    reachable = list(islice(_reachable_sets(G), limit + 1))
    # A vertex that is a district by itself gives no constraint, so it does not use up the limit.
    most = limit + sum(not G.bidirected[v] for v in G.vertices)
    intrinsic = list(islice(_intrinsic_sets(G), most + 1))
    cut_short = ["reachable"] * (len(reachable) > limit) + ["intrinsic", "constraints"] * (len(intrinsic) > most)
    found: list[_Found] = []
    try:
        with effort(_EFFORT_FOR_EACH * max(limit, DEFAULT_LIMIT)):
            found += islice(_constraints(G, intrinsic[:most]), limit + 1)
    except Exhausted:
        cut_short.append("constraints")
    cut_short += ["constraints"] * (len(found) > limit)
    constraints = _compared(graph.mixed, found[:limit])
    every = districts(G, sorted(G.vertices))
    return NestedModel(
        tuple(every),
        _by_size(reachable[:limit]),
        _by_size(intrinsic[:most]),
        constraints,
        tuple(dict.fromkeys(cut_short)),
    )
