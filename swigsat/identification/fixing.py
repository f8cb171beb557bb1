"""`fix`: project, split and fix one graph, and give the kernel that goes with it."""

from dataclasses import dataclass, replace

from swigsat.common.errors import InputError, InternalError
from swigsat.common.formulas import Formula, Identity, P, as_json, as_latex, as_text, terms, variables
from swigsat.graphs.load import GraphLike, load_graph
from swigsat.identification.algebra import Algebra, Expression, free, times
from swigsat.identification.kernels import bounded, kernel_along, narrowing
from swigsat.identification.questions import Vertices, allowed, braced, indented, mixed, observed
from swigsat.reference import surgery
from swigsat.reference.calculus import obstacle_to_fixing, refuse_outside
from swigsat.reference.equations import agrees, within_effort
from swigsat.reference.fixing import fixable, fixing_sequence
from swigsat.reference.graph import Fixed, Graph
from swigsat.reference.kernels import Names, districts, listed, parents


@dataclass(frozen=True)
class Fixing:
    """The graph after fixing `sequence`, which is all that was asked for unless there is an `obstacle`."""

    graph: Graph
    sequence: tuple[str, ...]
    obstacle: str
    districts: tuple[Names, ...]
    fixable: Names  # what could be fixed next
    kernel: Identity | None = None
    arbitrary: Names = frozenset()  # fixed, and in the kernel's formula, whose value does not depend on them
    notes: tuple[str, ...] = ()

    @property
    def reachable(self) -> bool:
        """Of the vertices that were not to be fixed."""
        return not self.obstacle

    @property
    def intrinsic(self) -> bool:
        return self.reachable and len(self.districts) == 1

    def as_json(self) -> dict[str, object]:
        random, formula = mixed(self.graph), self.kernel.right if self.kernel else None
        is_observed = isinstance(self.kernel, Identity) and not any(term.do for term in terms(self.kernel.left))
        return {
            "vertices": random.vertices,
            "directed": random.directed,
            "bidirected": random.bidirected,
            "fixed": {v.vertex: sorted(map(str, self.graph.directed[v])) for v in self._halves()},
            "reachable": self.reachable,
            "intrinsic": self.intrinsic,
            "sequence": list(self.sequence),
            "obstacle": self.obstacle or None,
            "districts": [sorted(D) for D in self.districts],
            "fixable": sorted(self.fixable),
            "formula": as_json(formula) if formula and is_observed else None,
            "text": as_text(formula) if formula else None,
            "latex": as_latex(formula) if formula else None,
            "arbitrary": sorted(self.arbitrary),
            "notes": list(self.notes),
        }

    def _halves(self) -> list[Fixed]:
        return [node for node in self.graph.directed if isinstance(node, Fixed)]

    def __str__(self) -> str:
        if self.obstacle:
            heading = f"there is no valid fixing sequence: {self.obstacle}"
        else:
            order = f"fix {', '.join(listed([v]) for v in self.sequence)}: " if self.sequence else ""
            heading = f"{order}{braced(self.graph.vertices)} is {'intrinsic' if self.intrinsic else 'reachable'}"
        edges = [f"{half} -> {child}" for half in self._halves() for child in self.graph.directed[half]]
        lines = [
            f"graph{' where fixing stops' * bool(self.obstacle)}: {'; '.join([*edges, str(mixed(self.graph))])}",
            f"districts: {' '.join(map(braced, self.districts)) or 'none'}",
            f"fixable: {listed(self.fixable) or 'none'}",
            *([f"kernel: {self.kernel}"] if self.kernel else []),
        ]
        if self.arbitrary:
            lines.append(f"any value of {listed(self.arbitrary)} will do: it is not a parent of a random vertex")
        return indented(heading, [*lines, *(f"note: {note}" for note in self.notes)])

    __repr__ = __str__


def _kernel(random: Graph, R: Names, A: Names) -> tuple[Formula, Names]:
    algebra, kernel = Algebra(random, R), Expression()
    for D in districts(random, algebra.ordered(R)):
        kernel = bounded(times(kernel, kernel_along(algebra, narrowing(random, D))))
    return algebra.formula(kernel, random.vertices | A, variables(A)), free(kernel) - R - parents(random, R)


def fix(
    graph: GraphLike,
    vertices: Vertices = (),
    *,
    do: Vertices = (),
    hide: Vertices = (),
    intervenable: Vertices | None = None,
) -> Fixing:
    """Fix the vertices in the latent projection of the SWIG of `do`, which hides `hide` and the latent vertices."""
    graph = load_graph(graph)
    A, M, hidden = observed(graph, do, "set"), observed(graph, vertices, "fixed"), {*graph.named(hide), *graph.latent}
    refuse_outside(allowed(graph, intervenable), A, "the SWIG")
    if M & hidden:
        raise InputError(f"{min(M & hidden)} cannot be both hidden and fixed")
    start = surgery.project(surgery.swig(graph.reference, A), hidden)
    sequence = fixing_sequence(start, M)
    G = surgery.fix(start, set(sequence))
    result = Fixing(
        G,
        tuple(sequence),
        obstacle_to_fixing(start, M),
        tuple(districts(G, sorted(G.vertices))),
        frozenset(v for v in G.vertices if fixable(G, {v})),
    )
    if result.obstacle or not M or not G.vertices:
        return result
    if (found := within_effort(lambda: _kernel(start.keeping(start.vertices), G.vertices, A))) is None:
        return replace(result, notes=("the kernel's formula is too long to write",))
    identity = Identity(P(variables(G.vertices), do=variables(A), fix=variables(M)), found[0])
    if (held := agrees(graph.mixed, identity)) is False:
        raise InternalError(f"{identity} fails in an exact model")
    notes = () if held else ("the graph is too large to compare the formula with the kernel in an exact model",)
    return replace(result, kernel=identity, arbitrary=found[1], notes=notes)
