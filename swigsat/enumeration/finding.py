"""Find a smallest example of a definition with a solver, and have the reference confirm it."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import msgspec

from swigsat.claims.inquiry import Options
from swigsat.claims.investigation import DEFAULT_LARGEST, DEFAULT_TURNS, OUT_OF_TURNS
from swigsat.claims.result import example_lines, numbers, populations
from swigsat.claims.sweep import Sweep
from swigsat.claims.witness import named, with_model
from swigsat.common.budget import deep_recursion, time_limit
from swigsat.common.errors import Exhausted, InternalError, Rejected
from swigsat.common.examples import Example, vertices_text
from swigsat.engines.solvers import SolverName
from swigsat.enumeration.job import Definition, statement_of, tested_note
from swigsat.reference.confirm import Unshown, confirm

_GRACE = 2  # seconds past the deadline in which to confirm an example that is already in hand


@dataclass(frozen=True)
class Found:
    """It is true if there is an example. For a claim, that is a counterexample."""

    name: str
    example: Example | None
    n: int  # the example's size, or else the largest size finished
    smallest: bool = False  # whether every smaller size was searched to the end
    tested: bool = False  # whether it rests on identities that were only tested at random points
    stopped: str = ""  # why the search ended early
    noun: Literal["example", "counterexample"] = "example"
    parameters: Mapping[str, str] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return self.example is not None

    def as_json(self) -> dict[str, Any]:
        example = msgspec.to_builtins(self.example) if self.example else {"graph": None, "bindings": None}
        rest = {key: value for key, value in vars(self).items() if key not in ("example", "noun", "parameters")}
        return {**example, **rest}

    def __str__(self) -> str:
        size = vertices_text(self.n)
        if self.example:
            heading = f"{'a smallest' if self.smallest else 'one'} {self.noun} has {size}"
            heading += "" if self.smallest else "; it is not known to be the smallest"
            lines = [*example_lines(self.example, self.parameters), *numbers(self.example), *populations(self.example)]
        else:
            heading, lines = f"no {self.noun} has {size} or fewer" if self.n else "no size was finished", []
        lines += [f"stopped: {self.stopped}"] * bool(self.stopped) + [tested_note(self.n)] * self.tested
        return "\n  ".join([f"{self.name}: {heading}", *lines])

    __repr__ = __str__


def _confirmed(sweep: Sweep) -> Example:
    statement = sweep.statement
    assert sweep.best
    example = with_model(statement, named(statement, sweep.best))
    try:
        _, differences = confirm(statement.program, statement.name, example)
    except Unshown:  # an identity that it needs has held at random points, as the result says
        return example
    except Rejected as error:
        raise InternalError(f"the reference rejects the example {example} of {statement.name}: {error}") from None
    return msgspec.structs.replace(example, differences=differences)


def find(
    definition: Definition,
    name: str | None = None,
    *,
    max_n: int | None = None,
    timeout: float | None = None,
    solver: SolverName = "cadical",
    status: Callable[[str], None] = lambda _: None,
) -> Found:
    """Find an example with the fewest vertices, and with no edge or set member that it does not need.

    Give a function in the claims language, or a claims file and a name in it. Without `max_n` the search goes to
    10 vertices, or for about ten seconds. `timeout` is in seconds.
    """
    options, statement = Options(max_n, timeout, solver), statement_of(definition, name)
    sweep, last, stopped = Sweep(statement, statement.violation, solver, status), options.max_n or DEFAULT_LARGEST, ""
    with deep_recursion():
        try:
            with time_limit(timeout):
                sweep.advance(last, math.inf if max_n else DEFAULT_TURNS, leap=not statement.has_atoms)
            if sweep.finished < (sweep.best.edges.size - 1 if sweep.best else last):
                stopped = OUT_OF_TURNS
        except Exhausted as limit:
            stopped = str(limit)
        noun: Any = "counterexample" if statement.definition.is_claim else "example"
        found = Found(statement.name, None, sweep.finished, False, statement.has_atoms, stopped, noun, statement.sorts)
        if not sweep.best:
            return found
        with time_limit(timeout and timeout + _GRACE):
            size = sweep.best.edges.size
            return replace(found, example=_confirmed(sweep), n=size, smallest=sweep.finished == size - 1)
