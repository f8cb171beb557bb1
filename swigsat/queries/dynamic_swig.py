"""The dynamic SWIG G(g), as data and as a picture."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from swigsat.checker.orderings import Problem, Rule
from swigsat.graphs.model import CausalGraph
from swigsat.reference.primitives import fixed
from swigsat.reference.relatives import de

if TYPE_CHECKING:
    from swigsat.drawing.picture import Picture


@dataclass(frozen=True)
class DynamicSwig:
    """Each treatment A has an assigned value A+, which takes its children. `labelled` are the vertices written V(g)."""

    graph: CausalGraph
    rules: Mapping[str, Rule]
    labelled: tuple[str, ...]

    @staticmethod
    def of(graph: CausalGraph, problem: Problem) -> "DynamicSwig":
        affected = de(problem.dynamic, fixed(problem.A))
        return DynamicSwig(graph, problem.rules, tuple(v for v in graph.vertices if v in affected))

    def as_json(self) -> dict[str, object]:
        return {
            "vertices": [*self.graph.vertices, *(f"{a}+" for a in self.rules)],
            "directed": [(f"{u}+" if u in self.rules else u, v) for u, v in self.graph.directed],
            "bidirected": self.graph.bidirected,
            "dashed": [(v, f"{a}+") for a, rule in self.rules.items() for v in rule.inputs],
            "labelled": self.labelled,
        }

    def picture(self) -> "Picture":
        """As the paper draws it: both halves of a treatment are random, and a rule's inputs have dashed edges."""
        from swigsat.drawing.picture import Edge, Label, Picture
        from swigsat.swigs import views

        natural = {v: Label(v, ("g",) if v in self.labelled else ()) for v in self.graph.vertices}
        static = views.picture(self.graph, natural, {a: Label(a, ("g",), "+") for a in self.rules})
        nodes = [replace(node, half=node.half and replace(node.half, style="random")) for node in static.nodes]
        assigned = {node.name: node.half.name for node in nodes if node.half}
        dashed = [
            Edge(source, assigned[a], "dashed")
            for a, rule in self.rules.items()
            for source in (*rule.natural, *(assigned[b] for b in rule.assigned))
        ]
        return Picture(nodes, [*static.edges, *dashed])
