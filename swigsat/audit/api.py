"""Audit a function from Python, or from a test."""

import inspect
import os
import pkgutil
import runpy
import sys
from collections.abc import Callable, Mapping
from contextlib import closing, redirect_stdout
from dataclasses import dataclass, field, replace
from typing import Any, TypedDict, Unpack

import msgspec

from swigsat.audit.subject import Failure, Fault, Subject, Trial, shown
from swigsat.audit.target import Target
from swigsat.claims.result import example_lines
from swigsat.common.errors import Exhausted, InputError, InternalError, OutOfTime
from swigsat.common.examples import Example, vertices_text
from swigsat.common.files import PathLike
from swigsat.common.verdicts import EXIT_STATUS, Verdict
from swigsat.enumeration.classes import MAX_VERTICES
from swigsat.enumeration.comparison import Criterion
from swigsat.enumeration.job import tested_note

MAX_INPUTS = 2_000_000  # of one size
DEFAULT_INPUTS = 150_000
DEFAULT_LARGEST = 6
_BATCH = 500


@dataclass(frozen=True)
class Audit:
    """It is true when the function agreed with the definition: `bounded`, or `tested`."""

    function: str
    against: str
    verdict: Verdict
    n: int  # the counterexample's size, or the largest size finished
    calls: int
    inputs: str  # which were tried, in words
    counterexample: Example | None = None
    fault: Fault | None = None
    got: str = ""
    expected: str = ""
    reason: str = ""  # for `unknown`
    tested: bool = False  # whether the definition's identities were only tested at random points
    parameters: Mapping[str, str] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return EXIT_STATUS[self.verdict] == 0

    def as_json(self) -> dict[str, Any]:
        return {key: msgspec.to_builtins(value) for key, value in vars(self).items() if key != "parameters"}

    def __str__(self) -> str:
        size, lines = vertices_text(self.n), []
        if self.counterexample:
            meaning = f"it {self.fault} on an input with {size}, and on no smaller one that was tried"
            lines = example_lines(self.counterexample, self.parameters)
            lines += [f"expected: {self.expected}", f"got: {self.got}"]
        elif self.verdict == "vacuous":
            meaning = f"there is no input with {size} or fewer"
        else:
            meaning = f"{self.reason}; " * bool(self.reason) + f"it agrees on {self.calls:,} inputs, to {size}"
        lines += [f"inputs: {self.inputs}", *[tested_note(self.n)] * self.tested]
        return "\n  ".join([f"{self.function} against {self.against}: {self.verdict}: {meaning}", *lines])

    __repr__ = __str__


class Choices(TypedDict, total=False):
    """The keywords of `audit_function`."""

    file: PathLike | None
    assuming: Criterion | None
    max_n: int | None
    dags: bool
    labelled: bool
    timeout: float


def imported(name: str) -> Callable[..., object]:
    """`module:function`, where the module may be in the current folder, or `path.py:function`. This runs its code."""
    place, _, attribute = name.rpartition(":")
    if not place or not attribute:
        raise InputError(f"name the function as module:function or path.py:function, not {name!r}")
    folder = os.path.abspath(os.path.dirname(place) if place.endswith(".py") else "")
    if folder not in sys.path:
        sys.path.append(folder)  # last, so that a file there hides no library
    try:
        with redirect_stdout(sys.stderr):
            found = runpy.run_path(place)[attribute] if place.endswith(".py") else pkgutil.resolve_name(name)
    except (Exception, SystemExit) as error:
        raise InputError(f"cannot load {name}: {type(error).__name__}: {error}") from None
    if not callable(found):
        raise InputError(f"{name} is not a function")
    function: Callable[..., object] = found
    return function


def _check_arity(function: Callable[..., object], label: str, target: Target) -> None:
    try:
        inspect.signature(function).bind(*target.parameters)
    except ValueError:  # it has no signature to read
        pass
    except TypeError as error:
        raise InputError(
            f"{label} cannot be called as {target.name}({', '.join(target.parameters)}) is: {error}"
        ) from None


def _refuted(result: Audit, target: Target, trial: Trial, failure: Failure) -> Audit:
    example, expected = trial
    if target.reference_answer(example) != expected:
        raise InternalError(f"the circuit and the reference disagree about {target.name} on {example}")
    found = {"counterexample": example, "fault": failure.fault, "got": failure.detail, "expected": shown(expected)}
    calls, size = result.calls + failure.position + 1, len(example.graph.vertices)
    return replace(result, verdict="refuted", n=size, calls=calls, **found)  # type: ignore[arg-type]


def audit_function(
    function: Callable[..., object] | str,
    against: Criterion,
    *,
    file: PathLike | None = None,
    assuming: Criterion | None = None,
    max_n: int | None = None,
    dags: bool = False,
    labelled: bool = False,
    timeout: float = 10,
    status: Callable[[str], None] = lambda _: None,
) -> Audit:
    """Call a function on every small input, simplest first, until it differs from a definition, raises or hangs.

    `against` and `assuming` are standard names, names in the claims `file`, or functions in the claims language.
    The function gets the definition's arguments: a networkx DAG in which each ↔ edge is a parent with
    `latent=True`, a name for a Vertex, a set for a Set and a list for an Order. `timeout` is in seconds, for one call.
    """
    if max_n is not None and not 1 <= max_n <= MAX_VERTICES:
        raise InputError(f"max-n must be from 1 to the limit of {MAX_VERTICES}, not {max_n}")
    if not 0 < timeout < float("inf"):
        raise InputError(f"the timeout must be a positive number of seconds, not {timeout}")
    target = Target(against, assuming, file, dags)
    label = function if isinstance(function, str) else getattr(function, "__name__", type(function).__name__)
    function = imported(function) if isinstance(function, str) else function
    _check_arity(function, label, target)
    naming = "every naming" if labelled else "one naming"
    inputs = f"all {'ADMGs' if target.mixed else 'DAGs'} and arguments{target.scope}, under {naming} of the vertices"
    result = Audit(label, target.name, "unknown", 0, 0, inputs, tested=target.tested, parameters=target.statement.sorts)

    signature = dict(zip(target.parameters, target.kinds, strict=True))
    with closing(Subject(function, signature, timeout)) as subject:
        for size in range(1, (max_n or DEFAULT_LARGEST) + 1):
            try:
                space, cases = target.inputs(size, labelled, MAX_INPUTS if max_n else DEFAULT_INPUTS)
            except Exhausted as limit:
                if max_n or isinstance(limit, OutOfTime) or not result.calls:
                    return replace(result, reason=str(limit))
                break
            for start in range(0, len(cases), _BATCH):
                status(f"{vertices_text(size)}: {start:,} of {len(cases):,} inputs")
                trials: list[Trial] = [(space.example(case), true) for case, true in cases[start : start + _BATCH]]
                if target.gives_set:
                    trials = [(example, target.reference_answer(example)) for example, _ in trials]
                if failure := subject.first_failure(trials):
                    return _refuted(result, target, trials[failure.position], failure)
                result = replace(result, calls=result.calls + len(trials))
            result = replace(result, n=size)
    return replace(result, verdict="vacuous" if not result.calls else "tested" if target.tested else "bounded")


def assert_agrees(function: Callable[..., object] | str, against: Criterion, **choices: Unpack[Choices]) -> Audit:
    """For pytest: `audit_function`, which fails the test with the smallest bad input, or if nothing was shown."""
    __tracebackhide__ = True
    result = audit_function(function, against, **choices)
    if not result:
        raise AssertionError(str(result))
    return result
