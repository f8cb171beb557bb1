"""What is asked for at one size, and the choice between the two ways to go through its cases."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, get_args

from swigsat.claims.functions import program_of
from swigsat.common.budget import deep_recursion, effort
from swigsat.common.errors import Exhausted, InputError, OutOfTime
from swigsat.common.examples import vertices_text
from swigsat.common.files import PathLike
from swigsat.common.points import describe_state_spaces
from swigsat.engines.solvers import SolverName
from swigsat.enumeration.classes import MAX_VERTICES
from swigsat.enumeration.netlist import compile_terms
from swigsat.enumeration.orbits import Orbit, orbits
from swigsat.enumeration.plan import Plan
from swigsat.enumeration.space import Space
from swigsat.kernel.program import Program
from swigsat.kernel.sizes import MAX_SIZE
from swigsat.kernel.statement import Statement, normalize
from swigsat.kernel.terms import ATOMS, Term, complement, meet, subterms

Definition = Callable[..., object] | PathLike  # a function in the claims language, or a claims file
Method = Literal["auto", "bits", "solver"]
MAX_CASES = 10**15
MAX_WORKERS = 1024
_WORK_PER_EFFORT = 4 * 10**7  # gives the solver a few hundredths of the time that the bits would take
_LEAST_EFFORT, _MOST_EFFORT = 10_000, 5_000_000


def statement_of(definition: Definition, name: str | None = None) -> Statement:
    if callable(definition):
        if name is not None:
            raise InputError(f"a name such as {name!r} goes with a claims file, not with a function")
        return normalize(program_of(definition), definition.__name__)
    if not isinstance(name, str):
        raise InputError(f"{definition}: give the name of a definition in this file too")
    return normalize(Program.read(definition), name)


def check_size(size: int, option: str = "n") -> None:
    if not isinstance(size, int) or not 1 <= size <= MAX_SIZE:
        raise InputError(f"{option} must be from 1 to the limit of {MAX_SIZE}, not {size}")


def check_choice(option: str, value: object, choices: object) -> None:
    if value not in get_args(choices):
        raise InputError(f"the {option} must be one of {', '.join(map(repr, get_args(choices)))}, not {value!r}")


def tested_note(size: int) -> str:
    return f"tested: what it says of probabilities was only tested at random points, for {describe_state_spaces(size)}"


@dataclass(frozen=True)
class Settings:
    """How a job is run. Only `shard` changes its result."""

    method: Method = "auto"
    solver: SolverName = "cadical"
    workers: int | None = None  # all cores by default
    scheduler: str | None = None  # the address of a Dask scheduler
    checkpoint: PathLike | None = None
    shard: tuple[int, int] | None = None  # part i, from 1, of k
    status: Callable[[str], None] = field(default=lambda _: None, compare=False)

    def __post_init__(self) -> None:
        check_choice("method", self.method, Method)
        check_choice("solver", self.solver, SolverName)
        if self.workers is not None and not 1 <= self.workers <= MAX_WORKERS:
            raise InputError(f"workers must be from 1 to the limit of {MAX_WORKERS}, not {self.workers}")
        if self.shard and not 1 <= self.shard[0] <= self.shard[1]:
            raise InputError(f"a shard I/K needs 1 <= I <= K, not {self.shard[0]}/{self.shard[1]}")
        if self.method == "solver" and self.needs_shards:
            raise InputError("the solver has no shards, so it takes no checkpoint, shard or scheduler")

    @property
    def needs_shards(self) -> bool:
        return any(option is not None for option in (self.scheduler, self.checkpoint, self.shard))

    def shards(self, plan: Plan) -> range:
        part, parts = self.shard or (1, 1)
        return range(part - 1, plan.shards, parts)


@dataclass(frozen=True)
class Job:
    """The cases that meet `goal`. Each has a *combination*, whose bit i says whether it meets `criteria[i]`."""

    statement: Statement  # gives the kind of graph and the parameters
    size: int
    unlabelled: bool
    goal: Term
    criteria: Sequence[Term] = ()

    def __post_init__(self) -> None:
        check_size(self.size)

    @cached_property
    def space(self) -> Space:
        return Space(self.size, self.statement.mixed, self.statement.sorts)

    @property
    def tested(self) -> bool:
        return any(term.op in ATOMS for term in subterms(self.goal, *self.criteria))

    def plan(self) -> Plan:
        """Raises `Exhausted` with the reason why the bit-parallel method cannot do the job."""
        if self.tested:
            raise Exhausted("a definition about probabilities needs the solver")
        if self.size > MAX_VERTICES:
            raise Exhausted(f"it is past the limit of {MAX_VERTICES} vertices")
        with deep_recursion():
            plan = Plan(self.space, compile_terms(self.space, self.goal, self.criteria), self.unlabelled)
        if plan.cases > MAX_CASES:
            raise Exhausted(f"its {plan.cases:.1e} cases are past the limit of {MAX_CASES:.0e}")
        return plan

    def solved(self, settings: Settings) -> dict[int, list[Orbit]]:
        """The orbits of each combination."""
        goals = [self.goal]
        for criterion in self.criteria:
            goals = [meet(goal, side) for side in (complement(criterion), criterion) for goal in goals]
        with deep_recursion():
            found = (orbits(self.statement, goal, self.space, settings.solver, settings.status) for goal in goals)
            return {combination: listed for combination, listed in enumerate(found) if listed}

    def start(self, settings: Settings) -> Plan | dict[int, list[Orbit]]:
        """A plan to run, or the solver's whole answer if the definition is selective enough for that."""
        if settings.method == "solver":
            return self.solved(settings)
        settings.status(f"building the circuit for {vertices_text(self.size)}")
        try:
            plan = self.plan()
        except OutOfTime:
            raise
        except Exhausted as obstacle:
            if settings.method == "bits" or settings.needs_shards:
                raise InputError(f"{self.statement.name} cannot be run bit-parallel, in shards: {obstacle}") from None
            return self.solved(settings)
        allowance = min(plan.work // _WORK_PER_EFFORT, _MOST_EFFORT)
        if settings.method == "bits" or settings.needs_shards or allowance < _LEAST_EFFORT:
            return plan
        try:
            with effort(allowance):
                return self.solved(settings)
        except OutOfTime:
            raise
        except Exhausted:
            return plan
