"""Compare several criteria in one pass over the cases of each size."""

import csv
import io
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Unpack

import msgspec

from swigsat.claims.result import binding_texts
from swigsat.claims.witness import named
from swigsat.common.budget import deep_recursion
from swigsat.common.errors import InputError, InternalError
from swigsat.common.examples import Example, vertices_text
from swigsat.common.files import PathLike
from swigsat.enumeration.api import Running
from swigsat.enumeration.job import Job, Settings, check_size, statement_of, tested_note
from swigsat.enumeration.tally import tally
from swigsat.kernel.program import Program
from swigsat.kernel.statement import Statement, normalize
from swigsat.kernel.terms import Term, meet
from swigsat.kernel.values import Graph, Order
from swigsat.reference.confirm import outcome

MAX_CRITERIA = 8
Criterion = str | Callable[..., object]


@dataclass(frozen=True)
class Combination:
    """The cases that meet exactly these criteria."""

    meets: tuple[str, ...]
    counts: tuple[int, ...]  # for each size, from 1
    example: Example  # with the fewest vertices, then edges, then set members


@dataclass(frozen=True)
class Comparison:
    criteria: tuple[str, ...]
    within: str | None
    n: int
    unlabelled: bool
    combinations: tuple[Combination, ...]  # those that occur, the commonest at size n first
    parameters: Mapping[str, str]
    tested: bool = False  # whether it rests on identities that were only tested at random points

    @property
    def title(self) -> str:
        cases = f"{'unlabelled' if self.unlabelled else 'labelled'} cases"
        return f"{cases}{f' of {self.within}' if self.within else ''}, by the criteria that they meet"

    def example_text(self, combination: Combination) -> str:
        values = binding_texts(combination.example, self.parameters)
        return f"{combination.example.graph}{' with ' * bool(values)}{'; '.join(values)}"

    def _cells(self, yes: str, no: str, number: str) -> list[list[str]]:
        rows = [[*self.criteria, *(f"n={size}" for size in range(1, self.n + 1)), "smallest example"]]
        for combination in self.combinations:
            marks = (yes if name in combination.meets else no for name in self.criteria)
            rows.append([*marks, *map(number.format, combination.counts), self.example_text(combination)])
        return rows

    def as_csv(self) -> str:
        text, (heading, *rows) = io.StringIO(), self._cells("1", "0", "{}")
        extra = self.tested
        csv.writer(text, lineterminator="\n").writerows(
            [heading + ["evidence"] * extra, *(row + ["tested"] * extra for row in rows)]
        )
        return text.getvalue()

    def as_svg(self) -> str:
        from swigsat.enumeration.plot import upset_plot

        bars = [(c.meets, c.counts[-1], self.example_text(c)) for c in self.combinations]
        title = f"{self.title[0].upper()}{self.title[1:]}, with {vertices_text(self.n)}"
        return upset_plot(title + " (only tested at random points)" * self.tested, self.criteria, bars)

    def as_json(self) -> list[dict[str, Any]]:
        """One object for each combination."""
        shared = {"n": self.n, "unlabelled": self.unlabelled, "tested": self.tested}
        return [
            {
                "meets": {name: name in c.meets for name in self.criteria},
                "count": c.counts[-1],
                "counts": list(c.counts),
            }
            | msgspec.to_builtins(c.example)
            | shared
            for c in self.combinations
        ]

    def __str__(self) -> str:
        rows = self._cells("yes", "-", "{:,}")
        totals = [sum(c.counts[size] for c in self.combinations) for size in range(self.n)]
        rows.append(["all", *[""] * (len(self.criteria) - 1), *map("{:,}".format, totals), ""])
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        aligns = [*"<" * len(self.criteria), *">" * self.n, "<"]
        lines = ["  ".join(map("{:{}{}}".format, row, aligns, widths)).rstrip() for row in rows]
        return "\n".join([self.title, *lines, *[tested_note(self.n)] * self.tested])

    __repr__ = __str__


def _statements(criteria: Sequence[Criterion], file: PathLike | None) -> list[Statement]:
    program, statements = None if file is None else Program.read(file), []
    for criterion in criteria:
        if callable(criterion):
            statements.append(statement_of(criterion))
        elif program:
            statements.append(normalize(program, criterion))
        else:
            raise InputError(f"the name {criterion!r} needs a claims file; pass it as `file`")
    for statement in statements:
        if (statement.mixed, statement.sorts) != (statements[0].mixed, statements[0].sorts):
            message = f"{statement.name!r} must have the same parameters and types as {statements[0].name!r}"
            raise statement.definition.source.error(statement.definition.node, message)
    return statements


def _every_case(statement: Statement) -> Term:
    graph = Graph.of_claim(statement.mixed)
    return meet(*(graph.is_sorted_by(Order(term)) for term in statement.parameters.values() if term.sort == "order"))


def _confirm(example: Example, expected: Sequence[tuple[Statement, bool]]) -> None:
    with deep_recursion():
        for statement, holds in expected:
            if outcome(statement.program, statement.name, example).violated != holds:
                raise InternalError(f"the reference does not find {statement.name} to be {holds} on {example}")


def compare(
    *criteria: Criterion,
    file: PathLike | None = None,
    within: Criterion | None = None,
    n: int,
    unlabelled: bool = False,
    **running: Unpack[Running],
) -> Comparison:
    """For each size up to n, count the cases that meet each combination of the criteria, with a smallest example.

    A criterion is a function in the claims language, or a name in `file`. All have the same parameters. `within`
    keeps to the cases that meet one more. A checkpoint is for size n alone, since the others take far less time.
    """
    check_size(n)
    settings = Settings(**running)
    if not 1 <= len(criteria) <= MAX_CRITERIA:
        raise InputError(f"a comparison takes from 1 to the limit of {MAX_CRITERIA} criteria, not {len(criteria)}")
    statements = _statements([*criteria, *([] if within is None else [within])], file)
    compared, domain = statements[: len(criteria)], statements[len(criteria) :]
    names, first = tuple(statement.name for statement in compared), compared[0]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InputError(f"the criterion {repeated[0]!r} is named twice")
    if settings.shard:
        raise InputError("a comparison cannot be done in parts; use a scheduler, or a checkpoint")
    goal, terms = domain[0].violation if domain else _every_case(first), [s.violation for s in compared]

    counts: dict[int, list[int]] = {}
    examples: dict[int, Example] = {}
    for size in range(n, 0, -1):  # the largest first, so that a refusal is quick
        job = Job(first, size, unlabelled, goal, terms)
        result = tally(job, settings if size == n else replace(settings, checkpoint=None))
        for combination, count in result.counts.items():
            counts.setdefault(combination, [0] * n)[size - 1] = count
            examples[combination] = named(first, job.space.solution(result.simplest[combination][1]))

    combinations = []
    for combination in sorted(counts, key=lambda combination: (-counts[combination][-1], combination)):
        expected = [(statement, bool(combination >> i & 1)) for i, statement in enumerate(compared)]
        _confirm(examples[combination], expected + [(statement, True) for statement in domain])
        meets = tuple(statement.name for statement, holds in expected if holds)
        combinations.append(Combination(meets, tuple(counts[combination]), examples[combination]))
    return Comparison(
        names, domain[0].name if domain else None, n, unlabelled, tuple(combinations), first.sorts, job.tested
    )
