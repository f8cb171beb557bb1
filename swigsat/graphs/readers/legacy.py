"""The format of DAGitty 2: lines of `name flags @x,y`, a blank line, then an adjacency list or a matrix."""

import re
from urllib.parse import unquote

from swigsat.common.errors import nearest
from swigsat.graphs.draft import Draft, point, shown

_FLAGS = {"E": "exposure", "O": "outcome", "A": "adjusted", "U": "latent"}
_FLAG_WORD = re.compile(r"[EOAU]+|1")
_POSITION = re.compile(r"@\s*[-+.\deE]+\s*,\s*[-+.\deE]+")
_PLACED_VERTEX = re.compile(rf"\S[^\S\n]++(?:[EOAU]++|1)[^\S\n]++{_POSITION.pattern}")
_MAX_WORDS = 20  # in one name


def recognizes(text: str) -> bool:
    """By a vertex's flags and position, or else by a first block of vertices that the second block names."""
    if "@" in text and _PLACED_VERTEX.search(text):
        return True
    first, *rest = re.split(r"\n[^\S\n]*+\n", text.strip(), maxsplit=1)
    if not rest or re.search(r"[;,]", _POSITION.sub("", first)):
        return False
    lines = [_POSITION.sub("", line).split() for line in first.split("\n")]
    if all(len(words) > 1 and _FLAG_WORD.fullmatch(words[-1]) for words in lines):
        return len(lines) > 1
    plain = all(len(words) == 1 or (len(words) == 2 and _FLAG_WORD.fullmatch(words[1])) for words in lines)
    return plain and len(lines) > 1 and rest[0].split()[0] in {"0", "1", *(words[0] for words in lines)}


def _vertex_line(line: str) -> tuple[str, str, str]:
    """The name, the flags and the position. Either of the last two may be empty."""
    position = _POSITION.search(line)
    words = (line[: position.start()] if position and position.end() == len(line) else line).split()
    flags = words.pop() if len(words) > 1 and _FLAG_WORD.fullmatch(words[-1]) else ""
    return unquote(" ".join(words)), flags, position[0][1:] if position else ""


def _is_title(line: str) -> bool:
    _, flags, position = _vertex_line(line)
    return not flags and not position


def read(text: str, draft: Draft) -> None:
    lines = [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1)]
    lines = [(number, line) for number, line in lines if line and not line.startswith(("# ", "//"))]
    if (
        len(lines) > 1
        and _PLACED_VERTEX.search(lines[1][1])
        and text.count(lines[0][1]) == 1
        and _is_title(lines[0][1])
    ):
        draft.line, title = lines.pop(0)
        draft.warn(f"text before the graph is ignored: {shown(title)}")
    raw = text.split("\n")
    count = 0
    for draft.line, line in lines:
        name, flags, position = _vertex_line(line)
        after_blank = count > 0 and not raw[draft.line - 2].strip()
        if name in draft.vertices or (after_blank and not (flags and position)):
            break
        if count and not flags and _longest_name(line.split(), 0, draft) and len(draft.positions) == count:
            break  # the blank line is missing
        if position and not flags and re.fullmatch(r".* [A-Za-z]", name):
            draft.warn(f"{shown(name)} is read as a name; the flags are E, O, A, U and 1")
        count += 1
        draft.vertex(name)
        for flag in flags.strip("1"):
            draft.marks[_FLAGS[flag]].add(name)
        if place := point(position):
            draft.positions[name] = place
    rows = [(number, line.split()) for number, line in lines[count:]]
    only_bits = rows and all(word in ("0", "1") for _, words in rows for word in words)
    square = len(rows) == count and all(len(words) == count for _, words in rows)
    if only_bits and (square or not {"0", "1"} & draft.vertices.keys()):
        if not square:
            draft.refuse(f"the matrix is not {count} by {count}, with a row and a column for each vertex")
        _read_matrix(rows, draft)
    else:
        _read_lists(rows, draft)


def _read_matrix(rows: list[tuple[int, list[str]]], draft: Draft) -> None:
    names = list(draft.vertices)
    for parent, (draft.line, bits) in zip(names, rows, strict=True):
        for child, bit in zip(names, bits, strict=True):
            if bit == "1":
                draft.edge(parent, "->", child)


def _longest_name(words: list[str], start: int, draft: Draft) -> int:
    """How many of the words from `start` make a vertex's name, which may hold raw spaces."""
    lengths = range(min(_MAX_WORDS, len(words) - start), 0, -1)
    return next((n for n in lengths if unquote(" ".join(words[start : start + n])) in draft.vertices), 0)


def _read_lists(rows: list[tuple[int, list[str]]], draft: Draft) -> None:
    arrows: dict[tuple[str, str], tuple[int, str]] = {}
    for draft.line, words in rows:
        names: list[str] = []
        at = 0
        while at < len(words):
            if length := _longest_name(words, at, draft):
                names.append(unquote(" ".join(words[at : at + length])))
                if len(names) > 1:
                    arrows[names[0], names[-1]] = (draft.line, "")
                    draft.expect_edges(len(arrows))
            elif len(names) > 1 and _POSITION.fullmatch(words[at]):
                arrows[names[0], names[-1]] = (draft.line, words[at][1:])
            else:
                name = unquote(words[at])
                draft.refuse(f"{shown(name)} is not among the vertices listed above{nearest(name, draft.vertices)}")
            at += length or 1
    for (u, v), (draft.line, bend) in arrows.items():
        draft.edge(u, "<->" if (v, u) in arrows else "->", v, point(bend))
