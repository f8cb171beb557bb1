"""An adjacency matrix, from row to column, with names along the top, the side, both or neither."""

from collections.abc import Iterator

from swigsat.common.errors import nearest
from swigsat.graphs.draft import Draft, shown
from swigsat.graphs.readers.edge_list import Row, columns, number


def _width(cells: list[str]) -> int:
    """Without empty cells at the end."""
    return next((i for i in range(len(cells), 0, -1) if cells[i - 1]), 0)


def _numeric(cells: list[str]) -> bool:
    return all(not cell or number(cell) is not None for cell in set(cells))


def _column(rows: list[Row], i: int) -> list[str]:
    return [row.cells[i] if i < len(row.cells) else "" for row in rows]


def _names_column(header: list[str], body: list[Row]) -> int | None:
    """The column that repeats names from the header, once each: the first, or else the last."""
    for i in dict.fromkeys((0, len(header) - 1)):
        sides = set(map(str.casefold, _column(body, i)))
        tops = {cell.casefold() for j, cell in enumerate(header) if j != i and cell}
        if len(sides) == len(body) > 1 and len(sides & tops) > max(1, len(sides) / 2):
            return i
    return None


def recognizes(rows: list[Row]) -> bool:
    """Numbers beyond the first column. With two or three columns that could also be edges between numbers."""
    first, body = rows[0].cells, rows[1:]
    width = _width(first)
    if _names_column(first, body) is not None and (not columns(first) or _numeric(body[0].cells[1:])):
        inner = all(_numeric(row.cells[1 : width - 1]) for row in body)
        if not first[0] or (inner and (width > 3 or not _numeric(first))):
            return True
    if columns(first):  # two columns that would hold edges, unless they hold nothing but 0 and 1
        return len(body) == width and all(number(cell) in (0, 1) for row in body for cell in row.cells[:width])
    if width > 3:
        return 2 * sum(_numeric(row.cells[1 : width - 1]) for row in body[:10]) >= len(body[:10])
    if not body or not all(_numeric(row.cells[1:]) for row in body):
        return False
    bits = all(number(cell) in (0, 1) for row in body for cell in row.cells[1:] if cell)
    return (bits and len(rows) <= width + 1) or (len(body) == width and not _numeric(first))


def _without_remarks(header: list[str], body: list[Row], names: int | None, draft: Draft) -> list[Row]:
    """Without a last column of words, such as notes."""
    last = len(header) - 1
    spare = len(header) - len(body) - (names is not None)
    if spare == 1 and last != names and all(number(cell) is None for cell in _column(body, last)):
        draft.warn(f"the column {shown(header.pop())} is ignored")
        return [Row(row.line, row.cells[:last]) for row in body]
    return body


def _layout(rows: list[Row], draft: Draft) -> tuple[list[str], list[str], list[Row]]:
    """The names of the rows, the names of the columns, and the entries."""
    first, body = rows[0].cells, rows[1:]
    names = _names_column(first, body)
    if names:
        first = [first[names], *first[:names]]
        body = [Row(row.line, [*row.cells[names : names + 1], *row.cells[:names]]) for row in body]
    first = first[: _width(first)]
    body = _without_remarks(first, body, None if names is None else 0, draft)
    sides, beside = _column(body, 0), [Row(row.line, row.cells[1:]) for row in body]
    counted = [str(i) for i in range(len(body) + 1)]
    numbered = sides in (counted[1:], counted[:-1])  # by R or pandas
    if len(first) == len(body) + 1 and (names is not None or not first[0] or (numbered and not _numeric(first))):
        tops = first[1:]
    elif len(first) == len(body) and first[0]:
        if names is None and all(_width(row.cells) <= len(first) for row in body):
            return first, first, body
        tops = first
    elif _numeric(first[1:]) and len(first) == len(rows) + 1 and not _numeric([first[0], *sides]):
        return [first[0], *sides], [first[0], *sides], [Row(rows[0].line, first[1:]), *beside]
    elif _numeric(first) and len(first) == len(rows) and (len(set(first)) < len(first) or len(first) == 2):
        draft.warn("the matrix has no names, so its vertices are V1, V2 and so on")
        made = [f"V{i}" for i in range(1, len(rows) + 1)]
        return made, made, rows
    else:
        count = len(first) - (names is not None or not first[0])
        draft.refuse(f"the matrix is not square: its header has {count} names, and {len(body)} rows follow")
    if numbered and set(sides) != set(tops):
        return tops, tops, beside
    spelled = {side.casefold(): side for side in sides} | {side: side for side in sides}
    return sides, [spelled.get(top, spelled.get(top.casefold(), top)) for top in tops], beside


def _places(cells: list[str], cell: str) -> Iterator[int]:
    """Where the cell occurs. A sparse row is searched much faster than it is looped over."""
    at = -1
    for _ in range(cells.count(cell)):
        yield (at := cells.index(cell, at + 1))


def read(rows: list[Row], draft: Draft) -> None:
    draft.line = rows[0].line
    sides, tops, entries = _layout(rows, draft)
    for name in tops:
        if name in draft.vertices:
            draft.refuse(f"two columns are named {shown(name)}")
        draft.vertex(name)
    values: dict[str, float | None] = {}
    edges: dict[tuple[str, str], int] = {}
    blanks_are_zeros = not any(number(cell) == 0 for row in entries for cell in set(row.cells))
    seen = set()
    for parent, (draft.line, cells) in zip(sides, entries, strict=True):
        if parent not in draft.vertices:
            draft.refuse(f"the row {shown(parent)} has no column{nearest(parent, tops)}")
        if parent in seen:
            draft.refuse(f"two rows are named {shown(parent)}")
        seen.add(parent)
        if (len(cells) < len(tops) and not blanks_are_zeros) or any(cells[len(tops) :]):
            draft.refuse(f"this row has {_width(cells)} entries, but the matrix has {len(tops)} columns")
        cells = cells[: len(tops)]
        present = set(cells) - {""} if blanks_are_zeros else set(cells)
        values |= {cell: number(cell) for cell in present - values.keys()}
        found = [(at, cell) for cell in present if values[cell] != 0 for at in _places(cells, cell)]
        for at, cell in sorted(found):
            if values[cell] is not None:
                edges[parent, tops[at]] = draft.line
            elif tops[at] != parent or cell not in ("", "NA", "-"):
                draft.refuse(f"the entry {shown(cell)} in the column {shown(tops[at])} is not a number")
        draft.expect_edges(len(edges))
    for (u, v), draft.line in edges.items():
        if u != v and (v, u) in edges:
            draft.refuse(f"{u} and {v} have entries both ways, which is an undirected edge or a cycle")
        draft.edge(u, "->", v)
    if set(values.values()) - {0, 1, None}:
        draft.line = 0
        draft.warn("the matrix has weights; each that is not 0 is read as an edge from its row to its column")
