"""A scene as TikZ, with styles at the top that change the whole picture."""

from swigsat.common.errors import InputError
from swigsat.drawing.labels import Line, as_latex
from swigsat.drawing.parts import COLOURS
from swigsat.drawing.routing import Stroke
from swigsat.drawing.scene import Scene
from swigsat.drawing.shapes import Body

_UNIT = 0.7  # points to a pixel, at which 10 pt type fits the nodes
_MAX_POINTS = 16_000  # TeX's largest dimension is 16,384 pt
_OPTIONS = (
    rf"x={_UNIT}pt, y=-{_UNIT}pt, line width=0.6pt",
    r"vertex label/.style={anchor=base, inner sep=0pt, font=\fontsize{10}{12}\selectfont}",
    "directed edge/.style={}, bidirected edge/.style={}, dashed edge/.style={dashed}",
    "highlighted/.style={line width=1.5pt}",
)


class _Writer:
    def __init__(self, origin: complex) -> None:
        self._origin = origin

    def _point(self, point: complex) -> str:
        return f"({(point - self._origin).real:.1f},{(point - self._origin).imag:.1f})"

    def _curve_to(self, b: complex, c: complex, d: complex) -> str:
        return f" .. controls {self._point(b)} and {self._point(c)} .. {self._point(d)}"

    def text(self, at: complex, line: Line, ink: str) -> str:
        colour = "note" if line[0].kind == "note" else ink
        return rf"\node[vertex label, text=swig{colour}] at {self._point(at)} {{${as_latex(line)}$}};"

    def body(self, body: Body) -> list[str]:
        path = " -- ".join(
            self._point(a) + (self._curve_to(b, c, d) if a != d else "") for a, b, c, d in body.outline()
        )
        outline = rf"\filldraw[draw=swig{body.node.ink}, fill=swig{body.node.fill}] {path} -- cycle;"
        return [outline, *(self.text(at, line, body.node.ink) for at, line in body.baselines())]

    def stroke(self, stroke: Stroke) -> list[str]:
        edge = stroke.edge
        path = self._point(stroke.curve[0][0]) + "".join(self._curve_to(*cubic[1:]) for cubic in stroke.curve)
        return [
            rf"\draw[swig{edge.ink}, {edge.kind} edge{', highlighted' * edge.highlighted}] {path};",
            *(rf"\fill[swig{edge.ink}] {' -- '.join(map(self._point, head))} -- cycle;" for head in stroke.heads),
        ]


def as_tikz(scene: Scene, standalone: bool) -> str:
    if max(scene.size.real, scene.size.imag) > _MAX_POINTS:
        raise InputError("the picture is too large for TeX's dimensions; save it as SVG")
    writer = _Writer(scene.top_left)
    commands = [
        *(rf"\definecolor{{swig{name}}}{{HTML}}{{{value}}}" for name, value in COLOURS.items()),
        *(command for stroke in scene.strokes for command in writer.stroke(stroke)),
        *(command for body in scene.bodies for command in writer.body(body)),
        *(writer.text(at, line, "note") for at, line in scene.caption),
    ]
    options = ",\n    ".join(_OPTIONS)
    picture = "\n  ".join([f"\\begin{{tikzpicture}}[\n    {options}]", *commands]) + "\n\\end{tikzpicture}\n"
    if not standalone:
        return picture
    return f"\\documentclass[tikz, border=4pt]{{standalone}}\n\\begin{{document}}\n{picture}\\end{{document}}\n"
