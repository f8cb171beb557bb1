"""An adjacency matrix, from row to column, with names along the top, the side, both or neither."""

from swigsat.common.errors import nearest
from swigsat.graphs.draft import Draft, shown
from swigsat.graphs.readers.edge_list import Row, columns, number


def _width(cells: list[str]) -> int:
    """Without empty cells at the end."""
    return next((i for i in range(len(cells), 0, -1) if cells[i - 1]), 0)


def _numeric(cells: list[str]) -> bool:
    return all(not cell or number(cell) is not None for cell in set(cells))


def recognizes(rows: list[Row]) -> bool:
    """Numbers beyond the first column. With two or three columns that could also be edges between numbers."""
    first, body = rows[0].cells, rows[1:]
    if not body:
        return False
    labelled = len(body) > 1 and [row.cells[0] for row in body] == first[1 : _width(first)]
    if labelled and (not first[0] or any(_numeric(row.cells[1:]) for row in body)):
        return True
    if 2 * sum(_numeric(row.cells[1:]) for row in body) <= len(body):
        return False
    width = _width(first)
    if width > 3 and not columns(first):
        return True
    bits = all(number(cell) in (0, 1) for row in body for cell in row.cells[1:] if cell)
    if columns(first):
        return bits and len(body) == width and not any(number(row.cells[0]) for row in body[:1]) and width > 2
    return (bits and len(rows) <= width + 1) or (len(body) == width and not _numeric(first))


def _layout(rows: list[Row], draft: Draft) -> tuple[list[str], list[str], list[Row]]:
    """The names of the rows, the names of the columns, and the entries."""
    first, body = rows[0].cells[: _width(rows[0].cells)], rows[1:]
    sides = [row.cells[0] for row in body]
    beside = [Row(row.line, row.cells[1:]) for row in body]
    if len(first) == len(body) + 1 and (not first[0] or set(first[1:]) == set(sides) or not _numeric(first[1:])):
        tops = first[1:]
    elif len(first) == len(body):
        if all(_width(row.cells) <= len(first) for row in body) and _numeric(sides):
            return first, first, body
        tops = first
    elif _numeric(first[1:]) and len(first) == len(rows) + 1 and not _numeric([first[0], *sides]):
        names = [first[0], *sides]
        return names, names, [Row(rows[0].line, first[1:]), *beside]
    elif (
        _numeric(first)
        and len(first) == len(rows)
        and number(first[0]) == 0
        and len(set(first)) <= max(2, len(first) - 1)
    ):
        draft.warn("the matrix has no names, so its vertices are V1, V2 and so on")
        names = [f"V{i}" for i in range(1, len(rows) + 1)]
        return names, names, rows
    else:
        count = len(first) - (not first[0])
        draft.refuse(f"the matrix is not square: its header has {count} names, and {len(body)} rows follow")
    counted = [str(i) for i in range(len(tops) + 1)]
    if sides in (counted[1:], counted[:-1]) and set(sides) != set(tops):  # the row numbers of R or pandas
        sides = tops
    return sides, tops, beside


def read(rows: list[Row], draft: Draft) -> None:
    draft.line = rows[0].line
    sides, tops, entries = _layout(rows, draft)
    for name in tops:
        if name in draft.vertices:
            draft.refuse(f"two columns are named {shown(name)}")
        draft.vertex(name)
    values: dict[str, float | None] = {"": 0.0}
    edges: dict[tuple[str, str], int] = {}
    seen = set()
    for parent, (draft.line, cells) in zip(sides, entries, strict=True):
        if parent not in draft.vertices:
            draft.refuse(f"the row {shown(parent)} has no column{nearest(parent, tops)}")
        if parent in seen:
            draft.refuse(f"two rows are named {shown(parent)}")
        seen.add(parent)
        if len(cells) < len(tops) or any(cells[len(tops) :]):
            draft.refuse(f"this row has {_width(cells)} entries, but the matrix has {len(tops)} columns")
        present = set(cells)
        values |= {cell: number(cell) for cell in present - values.keys()}
        for cell in sorted(cell for cell in present if values[cell] != 0):
            at = -1
            for _ in range(cells.count(cell)):
                at = cells.index(cell, at + 1)
                if values[cell] is not None:
                    edges[parent, tops[at]] = draft.line
                elif tops[at] != parent or cell not in ("NA", "-"):
                    draft.refuse(f"the entry {shown(cell)} in the column {shown(tops[at])} is not a number")
        draft.expect_edges(len(edges))
    for (u, v), draft.line in edges.items():
        if u != v and (v, u) in edges:
            draft.refuse(f"{u} and {v} have entries both ways, which is an undirected edge or a cycle")
        draft.edge(u, "->", v)
    if set(values.values()) - {0, 1, None}:
        draft.line = 0
        draft.warn("the matrix has weights; each that is not 0 is read as an edge from its row to its column")
