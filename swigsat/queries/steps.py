"""The separations behind a sequential criterion, as results show them."""

from dataclasses import dataclass

from swigsat.reference import g_methods
from swigsat.reference.graph import Fixed, Node
from swigsat.reference.separation import Path


def node_name(node: Node) -> str:
    """In a dynamic SWIG, a treatment's fixed half is its assigned value."""
    return f"{node.vertex}+" if isinstance(node, Fixed) else node


@dataclass(frozen=True)
class Step:
    """Whether `given` separates the treatment from `targets`. If not, `path` has the vertices of an open path."""

    treatment: str
    targets: tuple[str, ...]
    given: tuple[str, ...]
    holds: bool
    path: tuple[str, ...] | None
    path_text: str | None

    @staticmethod
    def of(step: g_methods.Step) -> "Step":
        names = tuple(map(node_name, step.path.nodes)) if step.path else None
        text = str(Path(names, step.path.edges)) if names and step.path else None
        targets, given = tuple(sorted(map(node_name, step.targets))), tuple(map(node_name, step.past))
        return Step(node_name(step.treatment), targets, given, step.path is None, names, text)

    def __str__(self) -> str:
        if not self.targets:
            return f"holds: nothing that matters comes after {self.treatment}"
        statement = f"{', '.join(self.targets)} ⊥ {self.treatment}{' | ' * bool(self.given)}{', '.join(self.given)}"
        return f"holds: {statement}" if self.holds else f"fails: {statement}, by the open path {self.path_text}"
