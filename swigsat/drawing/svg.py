"""A scene as SVG. Names stay text, so that they can be searched and edited."""

from html import escape

from swigsat.drawing.labels import FONT_SIZE, SMALL, Line, visible
from swigsat.drawing.parts import COLOURS
from swigsat.drawing.routing import Stroke
from swigsat.drawing.scene import Scene
from swigsat.drawing.shapes import Body

_FONTS = "'Times New Roman', 'Liberation Serif', Times, serif"
_DROP = {"subscript": 3.5, "superscript": -5.0}


def _pairs(*points: complex) -> str:
    return " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in points)


def _text(at: complex, line: Line, ink: str) -> str:
    spans, level = [], 0.0
    for run in line:
        kind = "sign" if not run.text.strip("′") else run.kind  # a prime is raised already
        drop = _DROP.get(kind, 0.0)
        attributes = f' dy="{drop - level:g}"' if drop != level else ""
        if kind != "sign":
            attributes += ' font-style="italic"' if kind == "name" else f' font-size="{FONT_SIZE * SMALL:.1f}"'
        spans.append(f"<tspan{attributes}>{escape(run.text)}</tspan>")
        level = drop
    colour = COLOURS["note" if line[0].kind == "note" else ink]
    return f'<text x="{at.real:.1f}" y="{at.imag:.1f}" fill="#{colour}" xml:space="preserve">{"".join(spans)}</text>'


def _body(body: Body) -> str:
    node = body.node
    path = "M" + " L".join(f"{_pairs(curve[0])} C{_pairs(*curve[1:])}" for curve in body.outline()) + " Z"
    return (
        f'<g class="{" ".join(("node", node.style, *node.roles))}"><title>{escape(visible(node.name))}</title>'
        f'<path d="{path}" fill="#{COLOURS[node.fill]}" stroke="#{COLOURS[node.ink]}" stroke-width="1.2"/>'
        f"{''.join(_text(at, line, node.ink) for at, line in body.baselines())}</g>"
    )


def _stroke(stroke: Stroke) -> str:
    edge, colour = stroke.edge, COLOURS[stroke.edge.ink]
    path = f"M{_pairs(stroke.curve[0][0])} " + " ".join(f"C{_pairs(*cubic[1:])}" for cubic in stroke.curve)
    title = visible(f"{edge.tail} {'↔' if edge.kind == 'bidirected' else '→'} {edge.head}")
    dashes = ' stroke-dasharray="5 3"' if edge.kind == "dashed" else ""
    heads = "".join(f'<polygon points="{_pairs(*head)}" fill="#{colour}"/>' for head in stroke.heads)
    return (
        f'<g class="edge {edge.kind}{" highlighted" * edge.highlighted}"><title>{escape(title)}</title>'
        f'<path d="{path}" fill="none" stroke="#{colour}" stroke-width="{2.6 if edge.highlighted else 1.2}"{dashes}/>'
        f"{heads}</g>"
    )


def as_svg(scene: Scene) -> str:
    corner, size = scene.top_left, scene.size
    extent = f'width="{size.real:.0f}" height="{size.imag:.0f}"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {extent} role="img" '
        f'viewBox="{corner.real:.0f} {corner.imag:.0f} {size.real:.0f} {size.imag:.0f}" '
        f'font-family="{_FONTS}" font-size="{FONT_SIZE:g}" text-anchor="middle">',
        f'<rect x="{corner.real:.0f}" y="{corner.imag:.0f}" {extent} fill="#FFFFFF"/>',  # for dark notebooks
        *map(_stroke, scene.strokes),
        *map(_body, scene.bodies),
        *(_text(at, line, "note") for at, line in scene.caption),
    ]
    return "\n".join([*parts, "</svg>\n"])
