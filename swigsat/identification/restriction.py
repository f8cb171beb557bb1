"""`core`: the counterfactuals of a model in which only some vertices can be set.

The definitions are those of Ghassami and Shpitser, Partially Intervenable Causal Models, section 2.
"""

from dataclasses import dataclass

from swigsat.common.formulas import quoted
from swigsat.graphs.load import GraphLike, load_graph
from swigsat.identification.questions import Vertices, indented, observed, settable
from swigsat.reference.calculus import refuse_outside
from swigsat.reference.graph import Graph
from swigsat.reference.kernels import Names, Walks, ancestors, listed, parents


def core_set(G: Graph, A: Names, x: str) -> Names:
    """A_X: the smallest set of x's ancestors in A that separates x from the others."""
    walks = Walks(G, {x})
    return walks.blanket({x}, A.intersection(walks.order) - {x})


@dataclass(frozen=True)
class CoreModel:
    intervenable: Names
    do: Names
    core: dict[str, Names]  # A_X, for each vertex
    labels: dict[str, Names]  # its minimal label in the SWIG of all that can be set
    relevant: dict[str, Names]  # B_X, the part of `do` that it can depend on (Proposition 1)

    def counterfactual(self, x: str, S: Names) -> str:
        return _applied(x, [_set(v) for v in sorted(S)])

    def substitution(self, x: str) -> str:
        """Equation (1): x under `do` as its core counterfactual, in which what is not set takes the value it would."""
        return _applied(
            x,
            [
                _set(v) if v in self.do else f"{quoted(v)}={self.counterfactual(v, self.relevant[v])}"
                for v in sorted(self.core[x])
            ],
        )

    def as_json(self) -> dict[str, object]:
        sets = {name: {x: sorted(S) for x, S in getattr(self, name).items()} for name in ("core", "labels", "relevant")}
        substitution = {x: self.substitution(x) for x in self.core}
        return {"intervenable": sorted(self.intervenable), "do": sorted(self.do), **sets, "substitution": substitution}

    def __str__(self) -> str:
        cores = [
            self.counterfactual(x, S)
            + f"  (its minimal label in the SWIG lacks {listed(S - self.labels[x])})" * (S != self.labels[x])
            for x, S in self.core.items()
        ]
        equations = [
            " = ".join(
                dict.fromkeys([*(self.counterfactual(x, S) for S in (self.do, self.relevant[x])), self.substitution(x)])
            )
            for x in self.core
        ]
        heading = f"with {listed(self.do) or 'nothing'} set, by causal irrelevance and recursive substitution:"
        return "\n".join([indented("core counterfactuals:", cores), indented(heading, equations)])

    __repr__ = __str__


def _set(v: str) -> str:
    return f"{quoted(v)}={quoted(v.lower())}"


def _applied(x: str, arguments: list[str]) -> str:
    return quoted(x) + (f"({', '.join(arguments)})" if arguments else "")


def core(graph: GraphLike, intervenable: Vertices | None = None, do: Vertices = ()) -> CoreModel:
    """Each vertex's core counterfactual, and its value when `do` is set. `intervenable` defaults to the exposures."""
    graph = load_graph(graph)
    G, A, B = graph.reference, settable(graph, intervenable), observed(graph, do, "set")
    refuse_outside(A, B, "the question")
    return CoreModel(
        A,
        B,
        {x: core_set(G, A, x) for x in graph.vertices},
        {x: A & parents(G, ancestors(G, {x}, G.vertices - A)) for x in graph.vertices},
        {x: core_set(G, B, x) for x in graph.vertices},
    )
