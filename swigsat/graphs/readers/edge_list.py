"""A table with one edge to a row."""

import re
from typing import NamedTuple

from swigsat.graphs.attributes import arrow_named, truth
from swigsat.graphs.draft import Draft, shown

_ENDS = (
    ("from", "to"), ("source", "target"), ("cause", "effect"), ("parent", "child"), ("tail", "head"),
    ("src", "dst"), ("src", "dest"), ("source", "destination"), ("source", "dest"), ("source", "sink"),
    ("start", "end"), ("origin", "destination"), ("name", "to"), ("1", "2"), ("var1", "var2"),
    ("variable1", "variable2"), ("regulator", "target"),
)  # fmt: skip
_DAGITTY_EDGES = ["v", "w", "e"]  # the columns of dagitty's edges() in R
_KIND_COLUMNS = ("type", "edgetype", "edge", "kind", "arrow", "direction", "interaction", "e")
_WEIGHT_COLUMNS = ("weight", "value", "freq", "strength", "edge")
_ADVICE = "start an edge list with the header from,to"
_MISSING = ("", "NA", "<NA>", "NaN", "nan")


class Row(NamedTuple):
    line: int
    cells: list[str]


def number(cell: str) -> float | None:
    """Also with a decimal comma, or as TRUE or FALSE."""
    if re.fullmatch(r"[-+−]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?", cell[:100]):
        return float(cell[:100].replace(",", ".").replace("−", "-"))
    return {"true": 1.0, "false": 0.0}.get(cell.lower())


def _keys(cells: list[str]) -> list[str]:
    """`From node`, `from_id` and `from` name one column. So do `node1` and `Vertex 1`, but not a bare number."""
    return ["" if cell.isdecimal() else re.sub(r"[\W_]|node|vertex|id$", "", cell.lower()) for cell in cells]


def columns(cells: list[str]) -> tuple[int, int] | None:
    """Where the tails and the heads are, if these cells are a header that says so."""
    keys = _keys(cells)
    pairs = [*_ENDS, ("v", "w")] if [key for key in keys if key][:3] == _DAGITTY_EDGES else _ENDS
    return next(((keys.index(tail), keys.index(head)) for tail, head in pairs if tail in keys and head in keys), None)


def _without_header(rows: list[Row], draft: Draft) -> tuple[int, int]:
    """The first row is an edge only if something shows that it is not a header."""
    head = 2 if len(rows[0].cells) > 2 and arrow_named(rows[0].cells[1]) else 1
    for draft.line, cells in rows:
        if extra := [cell for cell in cells[head + 1 :] if cell and number(cell) is None and not arrow_named(cell)]:
            draft.refuse(f"cannot tell which columns hold the edges, given {shown(extra[0])}; {_ADVICE}")
    draft.line, first = rows[0]
    if len(first) > 3 and head == 1 and any(first[3:]):
        draft.refuse(f"this is neither a square matrix nor a list of edges; {_ADVICE}")
    later = {cell for row in rows[1:] for cell in row.cells[: head + 1]}
    if head == 1 and not later & set(first[:2]) and not all(name.isdecimal() for name in {*later, *first[:2]}):
        draft.refuse(f"cannot tell whether {shown(','.join(first))} is a header or an edge; {_ADVICE}")
    if first[:2] in (["V1", "V2"], ["X1", "X2"], ["0", "1"]):  # what R and pandas call columns with no names
        draft.warn(f"{first[0]},{first[1]} is read as an edge; if it is a header, change it to from,to")
    return 0, head


def read(rows: list[Row], draft: Draft) -> None:
    header, keys = rows[0].cells, []
    if ends := columns(header):
        rows, keys = rows[1:], _keys(header)
        if rows and all(
            len(row.cells) == len(header) + 1 and row.cells[0].isdecimal() and row.cells[-1] for row in rows
        ):
            rows = [Row(row.line, row.cells[1:]) for row in rows]  # R's write.table gives row names no heading
        names = {header[i] for i in ends}  # such as node1 and node2, which may also be vertices
        recurs = any(names.intersection(row.cells) and row.cells != header for row in rows)
        if recurs and (keys[ends[0]], keys[ends[1]]) not in _ENDS[:2]:
            draft.refuse(f"cannot tell whether {shown(','.join(header))} is a header or an edge; {_ADVICE}")
    tail, head = ends or _without_header(rows, draft)
    for draft.line, cells in rows:
        if ends and cells == header:
            continue
        if ends and any(cells[len(header) :]):
            draft.refuse("this row has more cells than the header; a name with the delimiter in it needs quotes")
        if any("\n" in cell for cell in cells[: max(tail, head) + 1]):
            draft.refuse("a name runs over a line end; is a quote left open?")
        u, v = (cells[i] if i < len(cells) else "" for i in (tail, head))
        if u and v not in _MISSING:
            others = [(keys[i] if i < len(keys) else "", c) for i, c in enumerate(cells) if i not in (tail, head) and c]
            draft.edge(u, _arrow(others, bool(ends), draft), v)
        elif u or v:
            draft.vertex(u or v)
            if "direction" not in keys:  # ggdag has such a row for each vertex without children
                draft.warn(f"{shown(u or v)} has no partner on its row, and is read as a vertex")


def _arrow(cells: list[tuple[str, str]], headed: bool, draft: Draft) -> str:
    """From a row's other cells, each with its column's name."""
    arrow = "->"
    for key, cell in cells:
        if named := arrow_named(cell):
            arrow = named
        elif arrow_named(key) == "<->" and truth(cell):
            arrow = "<->"
        elif key == "directed" and truth(cell) is False:
            arrow = "--"
        elif (key in _WEIGHT_COLUMNS or not headed) and number(cell) == 0:
            draft.refuse("a weight of 0 may or may not mean an edge; remove the row or the column")
        elif key in _KIND_COLUMNS and number(cell) is None and cell not in _MISSING:
            line, draft.line = draft.line, 0
            draft.warn(f"edges whose {key} is {shown(cell)} are read as ->")
            draft.line = line
    return arrow
