"""CSV and its kin: finding the table in a file, and telling a matrix from an edge list."""

import csv
import io
import re
from collections import Counter

from swigsat.graphs.draft import MAX_EDGES, Draft, shown
from swigsat.graphs.readers import edge_list, matrix
from swigsat.graphs.readers.edge_list import Row

_SAMPLE = 50  # lines, in which to look for the delimiter and the header


def _delimiter(lines: list[str]) -> str:
    """The one that is on most lines. On a tie a comma loses, since it may be a decimal comma."""
    plain = [re.sub(r'"[^"]*"', "", line.strip(" ")) for line in lines]
    found = {sign: sum(sign in line for line in plain) for sign in "\t;,|"}
    best = max(found, key=found.__getitem__)
    return best if 2 * found[best] >= len(lines) or 2 * found[best] > sum(" " in line for line in plain) else " "


def split_rows(text: str, draft: Draft) -> list[Row]:
    """The rows that hold something."""
    text = re.sub(r"""(?m)\A\s*+"?sep=."?$|^#[ #].*""", "", text) if "#" in text or "=" in text else text
    sample = [line[0] for line, _ in zip(re.finditer(r"(?m)^.*\S.*", text), range(_SAMPLE), strict=False)]
    delimiter = _delimiter(sample)
    if delimiter == " ":
        text = "\n".join(line.strip() for line in text.split("\n"))
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows = []
    try:
        for cells in reader:
            if any(cells := list(map(str.strip, cells))):
                rows.append(Row(reader.line_num, cells))
            if len(rows) > MAX_EDGES + _SAMPLE:
                draft.expect_edges(len(rows))
    except csv.Error as error:
        draft.line = reader.line_num
        draft.refuse(f"not valid CSV: {error}")
    return rows


def _filled(row: Row) -> int:
    return len(row.cells) - row.cells.count("")


def _trimmed(rows: list[Row], draft: Draft) -> list[Row]:
    """Without the titles above the table and the empty columns beside it."""
    usual = Counter(map(_filled, rows[:_SAMPLE])).most_common(1)[0][0]
    start = next((i for i, row in enumerate(rows) if _filled(row) >= max(2, usual - 1)), 0)
    start = next((i for i, row in enumerate(rows[: start + 4]) if edge_list.columns(row.cells)), start)
    if start:
        draft.line = rows[0].line
        draft.warn(f"text above the table is ignored: {shown(' '.join(rows[0].cells).strip())}")
    rows = rows[start:]
    label = rows[-1].cells[0]
    if label.lower() in ("total", "sum") and not any(label in row.cells for row in rows[:-1]) and len(rows) > 1:
        rest = [cell for cell in rows[-1].cells[1:] if cell]
        if all(edge_list.number(cell) is not None for cell in rest):
            draft.line = rows.pop().line
            draft.warn("the row of totals is ignored")
    margin = min(next(i for i, cell in enumerate(row.cells) if cell) for row in rows)
    return [Row(row.line, row.cells[margin:]) for row in rows] if margin else rows


def has_edge_header(text: str) -> bool:
    first = text.lstrip().partition("\n")[0][:1000]
    return "->" not in first and bool(edge_list.columns(re.split(r"[,;\t]", first.replace('"', ""))))


def read(text: str, draft: Draft) -> None:
    rows = split_rows(text, draft)
    if not rows or all(_filled(row) < 2 for row in rows):
        draft.refuse(
            "this is not a graph in a format that swigsat reads: dagitty, DOT, GML, Tetrad text, "
            "a bnlearn model string, or a CSV edge list or adjacency matrix"
        )
    rows = _trimmed(rows, draft)
    if matrix.recognizes(rows):
        matrix.read(rows, draft)
    else:
        edge_list.read(rows, draft)
