"""`itt`: the intention-to-treat graph of decision-theoretic causality, and its graph under one regime.

The construction is that of Ghassami and Shpitser, Partially Intervenable Causal Models, section 4.
"""

from dataclasses import dataclass, replace
from pathlib import Path

from swigsat.common.files import PathLike
from swigsat.drawing.picture import Label, Picture
from swigsat.graphs.load import GraphLike, load_graph
from swigsat.graphs.model import CausalGraph
from swigsat.graphs.writers import save
from swigsat.identification.questions import Vertices, observed, settable
from swigsat.reference.calculus import refuse_outside
from swigsat.reference.kernels import listed


@dataclass(frozen=True)
class IttGraph:
    """A treatment keeps its name and its children. Its intention, A*, takes its parents and its ↔ edges."""

    graph: CausalGraph
    intentions: dict[str, str]
    indicators: dict[str, str]  # F_A, which is a value to set or is idle; none once a regime is chosen

    @property
    def fixed(self) -> list[str]:
        return list(self.indicators.values() or self.intentions)

    def __str__(self) -> str:
        return f"{self.graph}\nfixed: {listed(self.fixed)}"

    def as_json(self) -> dict[str, object]:
        return {**self.graph.as_json(), "fixed": self.fixed, "intentions": self.intentions}

    def picture(self) -> Picture:
        plain, fixed = self.graph.picture(), set(self.fixed)
        labels = {name: Label(a, superscript="*") for a, name in self.intentions.items()}
        labels |= {name: Label("F", (a,)) for a, name in self.indicators.items()}
        nodes = [
            replace(node, label=labels.get(node.name), style="fixed" if node.name in fixed else node.style)
            for node in plain.nodes
        ]
        # A treatment copies its intention only while its indicator is idle.
        edges = [replace(e, kind="dashed") if self.intentions.get(e.head) == e.tail else e for e in plain.edges]
        return Picture(nodes, edges)

    def save(self, path: PathLike) -> Path:
        return save(path, self.graph, self.picture)

    def _repr_svg_(self) -> str | None:
        return self.picture()._repr_svg_()

    __repr__ = __str__


def itt(graph: GraphLike, intervenable: Vertices | None = None, do: Vertices = ()) -> IttGraph:
    """With `do`, the graph of the regime that sets those: the other treatments merge with their intentions."""
    graph = load_graph(graph)
    A, B, taken = settable(graph, intervenable), observed(graph, do, "set"), set(graph.vertices)
    refuse_outside(A, B, "the regime")

    def fresh(name: str) -> str:
        while name in taken:
            name += "_"
        taken.add(name)
        return name

    intentions = {a: fresh(f"{a}*") for a in graph.vertices if a in (B or A)}
    indicators = {a: fresh(f"F_{a}") for a in intentions if not B}
    switches = [(cause[a], a) for a in indicators for cause in (intentions, indicators)]
    split = CausalGraph(
        (*graph.vertices, *intentions.values(), *indicators.values()),
        (*((u, intentions.get(v, v)) for u, v in graph.directed), *switches),
        tuple((intentions.get(u, u), intentions.get(v, v)) for u, v in graph.bidirected),
        graph.latent,
        outcome=tuple(intentions.get(v, v) for v in graph.outcome),
    )
    return IttGraph(split, intentions, indicators)
