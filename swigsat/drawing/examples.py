"""A counterexample as a picture."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from swigsat.common.errors import InputError
from swigsat.common.examples import Example
from swigsat.drawing.picture import Edge, Node, Picture


def draw_example(
    example: Example, path: Sequence[str] = (), conditioned: Collection[str] = (), orders: Collection[str] = ("order",)
) -> Picture:
    """The graph, with each vertex noted with the parameters that hold it.

    `path` is an open path, such as `["a", "<-", "z", "<->", "y"]`, and the vertices in `conditioned` are boxed.
    `orders` names the parameters that are orders, which go in the caption with the empty sets.
    """
    graph = example.graph
    sets = {name: members for name, members in example.bindings.items() if name not in orders}
    nodes = [
        Node(
            v,
            roles=("conditioned",) if v in conditioned else (),
            note=", ".join(f"in {name}" for name, members in sets.items() if v in members and name != v),
        )
        for v in graph.vertices
    ]
    edges = [Edge(u, v) for u, v in graph.directed] + [Edge(u, v, "bidirected") for u, v in graph.bidirected]
    picture = Picture(nodes, edges)
    # The path may be in a graph made from this one: it may end at a fixed half, or take an edge of a projection.
    whole = {f"fixed({v})": v for v in graph.vertices}
    for i in range(0, len(path) - 2, 2):
        with suppress(InputError):
            picture = picture.highlighting([whole.get(part, part) for part in path[i : i + 3]])
    caption = [f"{name}: {', '.join(members)}" for name, members in example.bindings.items() if name in orders]
    if empty := [name for name, members in sets.items() if not members]:
        caption.append(f"empty: {', '.join(empty)}")
    if path:
        caption.append(f"open path: {' '.join(path)}")
    return replace(picture, caption="\n".join(caption))
