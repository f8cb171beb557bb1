"""The text on a vertex, such as Y(a₀, a₁) or A⁺(g), broken into lines and measured."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal, NamedTuple

from swigsat.common.latex import escaped

FONT_SIZE = 15.0
SMALL = 0.72  # of the font size, for subscripts and notes
_LINE = 16  # characters, past which a name wraps where it can
_LONGEST_WORD = 28


class Run(NamedTuple):
    text: str
    kind: Literal["name", "sign", "subscript", "superscript", "note"]


Line = list[Run]


@dataclass(frozen=True)
class Label:
    """`Label("A2", ("g",), "+")` is A₂⁺(g), and `Label("x", value="0")` is x=0. All of it is plain text."""

    name: str
    arguments: tuple["Label | str", ...] = ()
    superscript: str = ""
    value: str = ""

    def latex(self) -> str:
        """For math mode."""
        return as_latex(_runs(self))


def visible(text: str) -> str:
    return "".join(c if c.isprintable() else " " for c in text)


def _name_runs(name: str) -> Line:
    if match := re.fullmatch(r"([A-Za-z])([0-9]+)", name):
        return [Run(match[1], "name"), Run(match[2], "subscript")]
    return [Run(visible(name), "name")]


def _pieces(label: Label | str) -> list[Line]:
    """The parts between which a line may break."""
    label = Label(label) if isinstance(label, str) else label
    if len(label.name) <= _LINE:
        pieces = [_name_runs(label.name)]
    else:
        words = re.findall(
            rf"(?s).{{1,{_LONGEST_WORD}}}?(?:[\s_./-]+|$|(?<=[a-z])(?=[A-Z][a-z]))|.{{1,20}}", label.name
        )
        pieces = [[Run(visible(word), "name")] for word in words]
    if label.superscript:
        pieces[-1].append(Run(visible(label.superscript), "superscript"))
    if label.value:
        pieces[-1].append(Run(f"={visible(label.value)}", "sign"))
    for i, argument in enumerate(label.arguments):
        inner = _pieces(argument)
        inner[0][:0] = [] if i else [Run("(", "sign")]
        inner[-1].append(Run(")" if i == len(label.arguments) - 1 else ", ", "sign"))
        pieces += inner
    return pieces


def _runs(label: Label | str) -> Line:
    return _joined([run for piece in _pieces(label) for run in piece])


def _joined(line: Line) -> Line:
    joined: Line = []
    for run in line:
        if joined and joined[-1].kind == run.kind:
            run = Run(joined.pop().text + run.text, run.kind)
        joined.append(run)
    return joined


def _length(line: Line) -> int:
    return sum(len(run.text) for run in line)


def wrapped(label: Label | str) -> list[Line]:
    pieces = _pieces(label)
    total = sum(map(_length, pieces))
    room = max(_LINE + 2, round(2.6 * total**0.5))
    lines: list[Line] = [[]]
    for piece in pieces:
        if lines[-1] and _length(lines[-1] + piece) > room:
            lines.append([])
        lines[-1] += piece
    return [_joined([*line[:-1], line[-1]._replace(text=line[-1].text.rstrip())]) for line in lines if line]


def note(text: str) -> Line:
    return [Run(visible(text), "note")]


def _advance(character: str) -> float:
    """In ems, and on the wide side for Times and Computer Modern, since the reader's font is not known."""
    if unicodedata.combining(character):
        return 0.0
    if character in "mwMW@%&" or unicodedata.east_asian_width(character) in "WF":
        return 0.85 if character.isascii() else 1.05
    if character in " ijlftr.,;:!|'′()[]-/":
        return 0.33
    return 0.72 if character.isupper() or character in "=+#<>" else 0.51


def width(line: Line) -> float:
    return FONT_SIZE * sum(
        sum(map(_advance, run.text)) * (1 if run.kind in ("name", "sign") else SMALL) for run in line
    )


def height(line: Line) -> float:
    return FONT_SIZE * (0.85 if line[0].kind == "note" else 1.1)


def _run_as_latex(run: Run) -> str:
    if run.kind == "name":
        return run.text if re.fullmatch("[A-Za-z]", run.text) else rf"\textit{{{escaped(run.text)}}}"
    if run.kind == "superscript" and not run.text.strip("′"):
        return "'" * len(run.text)
    plain = run.kind != "note" and re.fullmatch(r"[0-9(),=+* ]*", run.text)
    text = run.text.replace("=", "{=}") if plain else rf"\textrm{{{escaped(run.text)}}}"
    return {"subscript": "_{{{}}}", "superscript": "^{{{}}}", "note": r"\scriptstyle{}"}.get(run.kind, "{}").format(
        text
    )


def as_latex(line: Line) -> str:
    """For math mode."""
    return "".join(map(_run_as_latex, line))
