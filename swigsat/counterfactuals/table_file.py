"""Read a table of counterfactuals: a row for each kind of unit, and a column for each response.

The columns' labels say which vertices each response depends on, and so give the table a graph of its own.
"""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from graphlib import CycleError

from swigsat.common.counterfactuals import Counterfactual, Independence, Item, ResponseModel, Unit, quoted
from swigsat.common.errors import InputError, nearest
from swigsat.common.examples import MixedGraph
from swigsat.common.files import MEGABYTE, PathLike, read_text
from swigsat.graphs.draft import Draft, shown
from swigsat.graphs.readers.edge_list import Row
from swigsat.graphs.readers.table import split_rows
from swigsat.kernel.independence import read_counterfactual
from swigsat.kernel.worlds import Dag, unfold
from swigsat.reference.responses import Population, one_step

MAX_BYTES = 5 * MEGABYTE
MAX_RESPONSES = 2000
_HEADER_WITHIN = 20  # rows
_PROBABILITIES = {"p", "pr", "prob", "probability", "proportion", "share"}
_COUNTS = {"n", "count", "units", "number"}
_WEIGHTS = {"weight", "freq", "frequency", "percent", "%", *_PROBABILITIES, *_COUNTS}
_LABELS = {"", "#", "id", "unit", "subject", "person", "type", "name", "label", "note", "notes", "comment", "comments"}
_FULL_WIDTH = str.maketrans("（），＝", "(),=")
_WORDS = {"false": 0, "no": 0, "true": 1, "yes": 1}


def _headings(cells: Sequence[str]) -> list[str]:
    """A label such as Y(Z=0,M=1) that was saved without quotes is put together again."""
    headings: list[str] = []
    for cell in (cell.translate(_FULL_WIDTH) for cell in cells):
        if headings and headings[-1].count("(") > headings[-1].count(")"):
            headings[-1] = f"{headings[-1].rstrip(',')},{cell}"
        else:
            headings.append(cell)
    return headings


class _Table:
    def __init__(self, path: PathLike, graph: Dag) -> None:
        self.graph, self.place, self.warnings = graph, Draft(str(path)), list[str]()
        spellings = Counter(v.lower() for v in graph.parents)
        self.names = {v.lower(): v for v in graph.parents if spellings[v.lower()] == 1}
        rows = split_rows(read_text(path, MAX_BYTES), self.place)
        named = [sum(map(self._is_response, _headings(row.cells))) for row in rows[:_HEADER_WITHIN]]
        if not any(named):
            self.place.refuse("no row names the graph's vertices; the columns need labels such as p, A, Y(A=0), Y(A=1)")
        start = named.index(max(named))
        self.place.line, self.headings = rows[start].line, _headings(rows[start].cells)
        self.terms = {i: self._term(heading) for i, heading in enumerate(self.headings) if self._is_response(heading)}
        self.weight = self._weight_column()
        self.rows = [row for row in rows[start + 1 :] if self._is_unit(row)]
        if not self.rows:
            self.place.refuse("there is no row of units under these labels")

    def _vertex(self, name: str) -> str | None:
        return name if name in self.graph.parents else self.names.get(name.lower())

    def _is_response(self, heading: str) -> bool:
        """A vertex named P does not take the column `p`."""
        if heading.lower() in _WEIGHTS:
            return heading in self.graph.parents
        return bool(self._vertex(heading) or self._vertex(heading.partition("(")[0].strip(' "')))

    def _term(self, heading: str) -> Counterfactual:
        """Labels may use any letter case, and Y(0) for Y(A=0) if A is the only parent."""
        if vertex := self._vertex(heading):
            return Counterfactual(vertex)
        name, _, settings = heading.partition("(")
        vertex = str(self._vertex(name.strip(' "')))
        if len(parents := self.graph.parents[vertex]) == 1 and re.fullmatch(r"\s*\d+\s*\)", settings):
            settings = f"{quoted(parents[0])}={settings}"
        settings = re.sub(r"\w+(?=\s*=)", lambda match: self._vertex(match[0]) or match[0], settings)
        try:
            term = read_counterfactual(f"{quoted(vertex)}({settings}", self.graph.parents)
        except InputError as error:
            self.place.refuse(str(error))
        if any(isinstance(value, Counterfactual) or isinstance(value.name, str) for _, value in term.settings):
            self.place.refuse(f"the column {shown(heading)} must set its vertices to numbers")
        return Counterfactual(vertex, tuple((u, value) for u, value in term.settings if u != vertex))

    def _weight_column(self) -> int | None:
        others = {i: heading for i, heading in enumerate(self.headings) if i not in self.terms}
        weights = [i for i, heading in others.items() if heading.lower() in _WEIGHTS]
        if len(weights) > 1:
            self.place.refuse(f"both {others[weights[0]]!r} and {others[weights[1]]!r} could weigh the rows; keep one")
        for i, heading in others.items():
            if i not in weights and heading.lower() not in _LABELS:
                problem = f"the column {shown(heading)} is not about a vertex{nearest(heading, self.graph.parents)}"
                if "=" in heading:
                    self.place.refuse(problem)
                if not weights:  # it may be the weights, under a name that is not known here
                    self.place.refuse(f"{problem}; call it `p` or `count` if it weighs the rows, or else `note`")
                self.warnings.append(f"{self.place.origin}: ignored: {problem}")
        return weights[0] if weights else None

    def _cell(self, row: Row, column: int) -> str:
        self.place.line = row.line
        return row.cells[column] if column < len(row.cells) else ""

    def _is_unit(self, row: Row) -> bool:
        """Not a row of totals, a note, or the labels again."""
        if _headings(row.cells) == self.headings or any(c.lower().rstrip(":") in ("total", "sum") for c in row.cells):
            return False
        if sum(map(bool, row.cells)) == 1 < len(self.terms) and not any(c[:1].isdigit() for c in row.cells):
            self.warnings.append(f"{self.place.origin}:{row.line}: ignored: {shown(''.join(row.cells))}")
            return False
        if any(row.cells[len(self.headings) :]):
            self.place.line = row.line
            self.place.refuse("this row has more cells than there are labels")
        return True

    def state(self, row: Row, column: int) -> int:
        cell = self._cell(row, column)
        if match := re.fullmatch(r"([0-9]{1,3})(?:[.,]0{1,2})?", cell):
            return int(match[1])
        if cell.lower() not in _WORDS:
            self.place.refuse(f"{self.headings[column]} must be a state from 0 to 999, not {shown(cell)}")
        return _WORDS[cell.lower()]

    def _amount(self, row: Row, column: int) -> Fraction:
        cell, heading = self._cell(row, column), self.headings[column]
        number = cell.removesuffix("%").strip().replace(",", ".")
        pattern = r"[0-9]{1,30} ?/ ?[1-9][0-9]{0,30}|([0-9]{1,30}\.?|[0-9]{0,30}\.[0-9]{1,30})([eE][-+]?[0-9]{1,2})?"
        if not re.fullmatch(pattern, number):
            self.place.refuse(f"{heading} must be a number such as 3, 0.25 or 1/4, not {shown(cell)}")
        if re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{3}", number) and ("," in cell or heading.lower() in _COUNTS):
            self.place.refuse(f"{cell} could be thousands or a decimal; write it without the separator")
        return Fraction(number.replace(" ", "")) / (100 if cell.endswith("%") else 1)

    def chances(self) -> list[Fraction]:
        column = self.weight
        amounts = [Fraction(1) if column is None else self._amount(row, column) for row in self.rows]
        total, self.place.line = sum(amounts), 0
        if not total or (total != 1 and column is not None and self.headings[column].lower() in _PROBABILITIES):
            advice = "independence is judged exactly, so write fractions such as 1/3, or call the column `weight`"
            self.place.refuse(f"the probabilities add up to {total}, not 1; {advice}")
        return [amount / total for amount in amounts]


def _own_graph(table: _Table) -> Dag:
    """The given graph, with an edge for each further vertex that a column sets."""
    edges = {(u, v): None for v, parents in table.graph.parents.items() for u in parents}
    edges |= {(u, term.vertex): None for term in table.terms.values() for u, _ in term.settings}
    try:
        return Dag.of(MixedGraph(list(table.graph.parents), list(edges), []))
    except CycleError as error:
        table.place.refuse(f"the columns and the graph together make a cycle: {' -> '.join(error.args[1])}")


def _response_columns(table: _Table, dag: Dag, states: Mapping[str, int], vertex: str) -> list[int]:
    """The column for each setting of the vertex's parents."""
    columns = {frozenset(term.settings): i for i, term in reversed(table.terms.items()) if term.vertex == vertex}
    found = []
    for term in one_step(dag, states, vertex):
        if frozenset(term.settings) not in columns:
            cause = (
                " (the hidden cause behind {} <-> {})".format(*pair) if (pair := table.graph.hidden.get(vertex)) else ""
            )
            table.place.refuse(f"there is no column for {term}{cause}")
        found.append(columns[frozenset(term.settings)])
    return found


def read_table(path: PathLike, graph: Dag) -> tuple[Population, list[str]]:
    """The table as a population on its own graph, which includes the given one, and any warnings."""
    table = _Table(path, graph)
    cells = [{column: table.state(row, column) for column in table.terms} for row in table.rows]
    chances, dag = table.chances(), _own_graph(table)
    states = dict.fromkeys(dag.parents, 1)
    for column, term in table.terms.items():
        for v, highest in [
            (term.vertex, max(row[column] for row in cells)),
            *((u, int(str(x))) for u, x in term.settings),
        ]:
            states[v] = max(states[v], highest + 1)
    if sum(math.prod(states[u] for u in parents) for parents in dag.parents.values()) > MAX_RESPONSES:
        table.place.refuse(f"its graph and states call for more than the limit of {MAX_RESPONSES:,} columns")
    columns = {v: _response_columns(table, dag, states, v) for v in dag.parents}
    units = [{v: [row[column] for column in columns[v]] for v in columns} for row in cells]
    parents = {v: list(dag.parents[v]) for v in dag.parents}

    # Any further column, such as the observed Y, follows from the others.
    further = [column for column, term in table.terms.items() if column not in columns[term.vertex]]
    network = unfold(dag, Independence(tuple(Item(table.terms[column]) for column in further), ()))
    for row, found, responses in zip(table.rows, cells, units, strict=True) if further else ():
        (implied,) = Population(dag, ResponseModel(parents, states, [Unit("1", responses)])).joint(network)
        for column, value in zip(further, implied, strict=True):
            if found[column] != value:
                table.place.line = row.line
                table.place.refuse(
                    f"{table.headings[column]} is {found[column]}, but the other columns make it {value}"
                )

    merged: dict[str, tuple[Fraction, dict[str, list[int]]]] = {}
    for chance, responses in zip(chances, units, strict=True):
        merged[str(responses)] = (chance + merged.get(str(responses), (0,))[0], responses)
    model = ResponseModel(parents, states, [Unit(str(p), responses) for p, responses in merged.values() if p])
    return Population(dag, model), table.warnings
