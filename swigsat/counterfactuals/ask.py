"""Decide whether a model implies an independence: by an argument, by an open path, or at a random point."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from swigsat.checker.envelope import FORMAT, VERSION, save
from swigsat.checker.kinds.independence import MAX_STATES, Certificate, OpenPath, check_evidence, title
from swigsat.common.budget import checked_timeout, effort, time_limit
from swigsat.common.counterfactuals import MODEL_TITLES, Dependence, Independence, ModelName, Value
from swigsat.common.errors import Exhausted, InputError, InternalError, Rejected
from swigsat.common.files import PathLike
from swigsat.common.verdicts import Verdict
from swigsat.counterfactuals.answer import Answer
from swigsat.graphs.load import GraphLike, load_graph
from swigsat.kernel.independence import read_statement
from swigsat.reference.implication import Diagram, Question

DEFAULT_STATES = (2, 3)
MAX_EFFORT = 3_000_000  # about half a minute, unless the user sets a timeout


@dataclass(frozen=True)
class Options:
    model: ModelName = "ffrcistg"
    states: int | None = None
    compare: bool = True
    witness: bool = False
    timeout: float | None = None
    certify: PathLike | None = None

    def __post_init__(self) -> None:
        if self.model not in MODEL_TITLES:
            raise InputError(f"the model must be 'ffrcistg' or 'npsem-ie', not {self.model!r}")
        if self.states is not None and not (isinstance(self.states, int) and 2 <= self.states <= MAX_STATES):
            raise InputError(f"the number of states must be from 2 to the limit of {MAX_STATES}, not {self.states}")
        checked_timeout(self.timeout)


class Inquiry:
    """One statement under both models, which share most of the work: NPSEM-IE is a part of FFRCISTG."""

    def __init__(self, text: str, question: Question, options: Options) -> None:
        self.text, self.question, self.options = text, question, options
        self._found: dict[tuple[ModelName, int], Dependence | None] = {}

    def answer(self) -> Answer:
        options = self.options
        with time_limit(options.timeout):
            answer = self.under(options.model)
            if options.compare and answer.verdict != "unknown":
                other: ModelName = "npsem-ie" if options.model == "ffrcistg" else "ffrcistg"
                shared = answer.path or (answer.derivation and answer.derivation.rule != "errors")
                answer = replace(answer, other=answer.verdict if shared else self.under(other).verdict)
        if options.certify and answer.verdict != "unknown":
            return replace(answer, certificate=save(self.certificate(answer), options.certify))
        return answer

    def under(self, model: ModelName) -> Answer:
        """Every verdict but `unknown` has passed the checker."""
        reason = "the search reached its default limit of effort; set --timeout to lift it"
        try:
            with effort(float("inf") if self.options.timeout else MAX_EFFORT, reason):
                answer = self._search(model)
            check_evidence(self.certificate(answer), self.question)
        except Exhausted as limit:
            return self._answer(model, "unknown", reason=str(limit))
        except Rejected as error:
            raise InternalError(f"the checker rejects the answer to {self.text}: {error}") from None
        return answer

    def _answer(self, model: ModelName, verdict: Verdict, **evidence: Any) -> Answer:
        return Answer(self.text, model, verdict, self.question, **evidence)

    def _search(self, model: ModelName) -> Answer:
        question, states = self.question, self.options.states
        if derivation := question.derivation(model):
            return self._answer(model, "proved", derivation=derivation)
        if question.world and question.world.faithful and not self.options.witness:
            return self._answer(model, "refuted", path=question.path)
        tested: list[int] = []
        # A model with few states is also one with more, and is easier to read.
        for count in DEFAULT_STATES if states is None else sorted({2, min(3, states), states}):
            if limit := self._limit(count):
                if tested and not states:
                    return self._answer(model, "tested", states=tuple(tested), reason=f"with {count} states, {limit}")
                if tested or not (dependence := self._dependence_in_part(model)):
                    raise limit
            else:
                dependence = self._dependence("npsem-ie", count) or self._dependence(model, count)
            if dependence:
                return self._answer(model, "refuted", dependence=dependence)
            tested.append(count)
        return self._answer(model, "tested", states=(states,) if states else tuple(tested))

    def _limit(self, count: int) -> Exhausted | None:
        """Why a test with so many states cannot start."""
        from swigsat.reference.generic import Evaluation  # NumPy is slow to import

        try:
            Evaluation(self.question.network, self.question.state_space(count))
        except Exhausted as limit:
            return limit
        return None

    def _dependence_in_part(self, model: ModelName) -> Dependence | None:
        from swigsat.counterfactuals.excerpt import dependence_in_part

        with suppress(Exhausted):  # the limit that the whole graph meets is the one to report
            return dependence_in_part(self.question, "npsem-ie") or dependence_in_part(self.question, model)
        return None

    @cached_property
    def _proved_with_independent_errors(self) -> bool:
        return self.question.derivation("npsem-ie") is not None

    def _dependence(self, model: ModelName, count: int) -> Dependence | None:
        from swigsat.counterfactuals.witness import find_dependence

        if model == "npsem-ie" and self._proved_with_independent_errors:
            return None
        if (model, count) not in self._found:
            spaces = map(self.question.state_space, (count, self.options.states or count))
            self._found[model, count] = find_dependence(self.question, model, *spaces)
        return self._found[model, count]

    def certificate(self, answer: Answer) -> Certificate:
        graph, path = self.question.diagram.mixed, answer.path
        named = self.options.certify or answer.states  # a large graph's name takes longer than its answer
        return Certificate(
            format=FORMAT,
            version=VERSION,
            kind="independence",
            claim=title(self.text, answer.model, graph) if named else self.text,
            verdict=answer.verdict,
            graph=graph,
            statement=self.text,
            model=answer.model,
            derivation=answer.derivation,
            states=list(answer.states) or None,
            path=OpenPath(list(map(str, path.nodes)), list(path.edges)) if path else None,
            dependence=answer.dependence,
        )


def _check_values(text: str, statement: Independence, states: int) -> None:
    for part in statement.parts():
        if isinstance(part, Value) and isinstance(part.name, int) and part.name >= states:
            raise InputError(f"in {text!r}: with {states} states the values are 0 to {states - 1}, not {part}")


def answers(graph: GraphLike, statements: Iterable[str], options: Options) -> Iterator[Answer]:
    """All the statements are read before the first is answered."""
    loaded = load_graph(graph)
    diagram = Diagram(loaded.mixed, loaded.reference)
    read = [(text.strip(), read_statement(text, loaded.reference.vertices)) for text in statements]
    for text, statement in read if options.states else ():
        _check_values(text, statement, options.states or 0)
    found = (Inquiry(text, Question(diagram, statement), options).answer() for text, statement in read)
    return (replace(answer, notes=loaded.selection_notes) for answer in found) if loaded.selected else found


def ask_all(
    graph: GraphLike,
    statements: Iterable[str],
    *,
    model: ModelName = "ffrcistg",
    states: int | None = None,
    compare: bool = True,
    witness: bool = False,
    timeout: float | None = None,
    certify: PathLike | None = None,
) -> list[Answer]:
    """`ask` for many statements about one graph, which is read once."""
    texts = [statements] if isinstance(statements, str) else statements
    return list(answers(graph, texts, Options(model, states, compare, witness, timeout, certify)))


def ask(
    graph: GraphLike,
    statement: str,
    *,
    model: ModelName = "ffrcistg",
    states: int | None = None,
    compare: bool = True,
    witness: bool = False,
    timeout: float | None = None,
    certify: PathLike | None = None,
) -> Answer:
    """Whether the model implies a statement such as `Y(A=1) _||_ A | Z`. The answer is true if it was proved or tested.

    Without a proof, it is tested with `states` states for each vertex: by default two, then three. `compare` also
    asks the other model. `witness` asks for a distribution even where an open path refutes the statement.
    """
    return next(answers(graph, [statement], Options(model, states, compare, witness, timeout, certify)))
