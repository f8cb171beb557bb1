"""`adjust`: the minimal adjustment sets, and whether a given set is one."""

from collections.abc import Iterator, Set
from dataclasses import asdict, dataclass
from itertools import islice

import networkx as nx

from swigsat.common.errors import InternalError
from swigsat.graphs.load import GraphLike
from swigsat.queries.effect import DEFAULT_LIMIT, Effect, Names, braced, checked_limit, counted, report, within
from swigsat.queries.separators import minimal_separators
from swigsat.reference.adjustment import causal_vertices
from swigsat.reference.relatives import an, de
from swigsat.reference.separation import open_path
from swigsat.reference.surgery import cut


@dataclass(frozen=True)
class Fault:
    """Why a set is not an adjustment set, with the vertices of the path that shows it, if one does."""

    reason: str
    path: tuple[str, ...] = ()


class _Criterion:
    """The adjustment criterion for one effect, with the graph's marks."""

    def __init__(self, effect: Effect) -> None:
        graph, self.effect = effect.graph, effect
        self.A, self.Y = frozenset(effect.treatments), frozenset(effect.outcomes)
        self.causal = causal_vertices(graph.reference, self.A, self.Y)
        self.forbidden = de(graph.reference, self.causal)
        self.back_door = cut(graph.reference, self.A, self.causal)
        self.selected, self.latent = frozenset(graph.selected), frozenset(graph.latent)
        self.adjusted = frozenset(graph.adjusted) - self.A - self.Y - self.selected
        self.allowed = graph.reference.vertices - self.A - self.Y - self.forbidden - self.latent - self.selected
        self._selection_fault = self._judge_selection()

    def notes(self) -> tuple[str, ...]:
        marks = {
            "marked adjusted, and so in every set": self.adjusted,
            "marked adjusted, which is ignored for a treatment or an outcome": (self.A | self.Y).intersection(
                self.effect.graph.adjusted
            ),
            "marked selected, and so conditioned on beside every set": self.selected,
            "marked latent, and so in no set": self.latent,
        }
        return tuple(f"{meaning}: {', '.join(sorted(names))}" for meaning, names in marks.items() if names)

    def _barred(self, v: str, subject: str) -> Fault | None:
        if v in self.A | self.Y:
            return Fault(f"{subject} is {'a treatment' if v in self.A else 'an outcome'}")
        if v not in self.forbidden:
            return None
        arrows = self.effect.graph.reference.directed
        paths = nx.single_target_shortest_path(arrows, v)
        path = min((tuple(map(str, paths[u])) for u in self.causal if u in paths), key=lambda p: (len(p), p))
        if len(path) == 1:
            return Fault(f"{subject} is on a causal path from treatment to outcome")
        return Fault(f"{subject} descends from {path[0]}, which is on a causal path: {' -> '.join(path)}", path)

    def _judge_selection(self) -> Fault | None:
        for v in sorted(self.selected):
            if fault := self._barred(v, f"{v}, marked selected,"):
                return fault
        if path := open_path(self.back_door, self.selected, self.Y, set()):
            reason = f"the outcome of those selected may differ from everyone's, by the path {path}"
            return Fault(reason, tuple(map(str, path.nodes)))
        return None

    def fault(self, Z: Set[str], despite: str = "") -> Fault | None:
        """The first reason why Z, which holds the vertices marked adjusted, is not valid."""
        for v in sorted(Z - self.allowed):
            subject = f"{v}, marked adjusted," if v in self.adjusted else v
            return self._barred(v, subject) or Fault(f"{subject} is latent")
        if self._selection_fault is None and (path := open_path(self.back_door, self.A, self.Y, Z | self.selected)):
            return Fault(f"the non-causal path {path} is open{despite}", tuple(map(str, path.nodes)))
        return self._selection_fault

    def obstacle(self) -> Fault | None:
        """Why no set is valid. If any is, so is the set of all the ancestors that may be used."""
        ancestors = an(self.back_door, self.A | self.Y | self.adjusted | self.selected)
        widest = self.adjusted | {v for v in self.allowed if v in ancestors}
        return self.fault(widest, " even given every ancestor that may be adjusted for")

    def minimal_sets(self) -> Iterator[tuple[str, ...]]:
        if self.obstacle():
            return
        given = self.adjusted | self.selected
        for separator in minimal_separators(self.back_door, self.A, self.Y, given, self.allowed - given):
            found = self.adjusted.union(separator)
            if fault := self.fault(found):
                raise InternalError(f"the reference rejects the set {braced(sorted(found))}: {fault.reason}")
            yield tuple(sorted(found))


@dataclass(frozen=True)
class AdjustmentSets:
    """`sets` is empty if no set is valid, and holds the empty set if nothing is needed."""

    effect: str
    sets: list[tuple[str, ...]]
    complete: bool
    obstacle: Fault | None
    adjusted: tuple[str, ...]
    selected: tuple[str, ...]
    notes: tuple[str, ...]

    def __str__(self) -> str:
        if self.obstacle:
            advice = "`swigsat gformula` and `swigsat identify` look for other formulas"
            return report(f"no adjustment set for {self.effect}", self.obstacle.reason, *self.notes, advice)
        number = counted(len(self.sets), "minimal adjustment set")
        heading = f"{number} for {self.effect}" + ("" if self.complete else "; there are more, so raise --limit")
        lines = (braced(names) if names else "{} (no adjustment is needed)" for names in self.sets)
        return report(heading, *lines, *self.notes)

    def as_json(self) -> dict[str, object]:
        return asdict(self)

    __repr__ = __str__


@dataclass(frozen=True)
class AdjustmentCheck:
    """`covariates` holds the vertices marked adjusted too. Each of `removable` could be left out on its own."""

    effect: str
    covariates: tuple[str, ...]
    valid: bool
    fault: Fault | None
    removable: tuple[str, ...]
    notes: tuple[str, ...]

    def __str__(self) -> str:
        heading = (
            f"{braced(self.covariates)} is {'a' if self.valid else 'not a'} valid adjustment set for {self.effect}"
        )
        spare = f"still valid without any one of: {', '.join(self.removable)}" if self.removable else ""
        return report(heading, self.fault.reason if self.fault else spare, *self.notes)

    def as_json(self) -> dict[str, object]:
        return asdict(self)

    __repr__ = __str__


def adjustment_sets(
    graph: GraphLike, do: Names | None = None, outcome: Names | None = None
) -> Iterator[tuple[str, ...]]:
    """The minimal adjustment sets, each found only when it is asked for."""
    return _Criterion(Effect.read(graph, do, outcome)).minimal_sets()


def adjust(
    graph: GraphLike,
    do: Names | None = None,
    outcome: Names | None = None,
    *,
    limit: int | None = DEFAULT_LIMIT,
    timeout: float | None = None,
) -> AdjustmentSets:
    """The first `limit` minimal adjustment sets that are found, smallest first. None is for no limit.

    The treatments and the outcomes default to the graph's marks. Vertices marked adjusted are in every set, those
    marked selected are conditioned on, and those marked latent are never used.
    """
    criterion = _Criterion(Effect.read(graph, do, outcome))
    with within(timeout):
        remaining = criterion.minimal_sets()
        sets = sorted(islice(remaining, checked_limit(limit)), key=lambda names: (len(names), names))
        complete = next(remaining, None) is None
    obstacle = None if sets else criterion.obstacle()
    if not sets and not obstacle:
        raise InternalError("the reference finds an adjustment set where the search found none")
    marks = (tuple(sorted(criterion.adjusted)), tuple(sorted(criterion.selected)))
    return AdjustmentSets(str(criterion.effect), sets, complete, obstacle, *marks, criterion.notes())


def check_adjustment(
    graph: GraphLike, do: Names | None = None, outcome: Names | None = None, *, given: Names
) -> AdjustmentCheck:
    """Whether adjusting for `given`, with the vertices marked adjusted, yields the effect; and if not, why not."""
    criterion = _Criterion(Effect.read(graph, do, outcome))
    Z = criterion.adjusted.union(criterion.effect.listed(given, "the set")) - criterion.selected
    fault = criterion.fault(Z)
    removable = () if fault else tuple(v for v in sorted(Z - criterion.adjusted) if not criterion.fault(Z - {v}))
    return AdjustmentCheck(str(criterion.effect), tuple(sorted(Z)), not fault, fault, removable, criterion.notes())
