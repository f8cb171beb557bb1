"""What `ask` returns, and how it reads as text and as JSON."""

import pathlib
from dataclasses import dataclass, field
from typing import Any

import msgspec

from swigsat.common.counterfactuals import MODEL_TITLES, Dependence, ModelName
from swigsat.common.verdicts import EXIT_STATUS, Verdict
from swigsat.counterfactuals.explain import dependence_lines, path_steps, proof_steps
from swigsat.reference.implication import Derivation, Question
from swigsat.reference.separation import Path


@dataclass(frozen=True)
class Answer:
    """The verdict on one statement. It is true when the statement held: `proved` or `tested`."""

    statement: str
    model: ModelName
    verdict: Verdict
    question: Question = field(compare=False)
    derivation: Derivation | None = None
    states: tuple[int, ...] = ()  # for `tested`
    path: Path | None = None  # for `refuted` within one SWIG
    dependence: Dependence | None = None  # for `refuted` otherwise
    reason: str = ""  # the limit that was met
    other: Verdict | None = None  # the verdict under the other model
    certificate: pathlib.Path | None = None
    notes: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return EXIT_STATUS[self.verdict] == 0

    @property
    def meaning(self) -> str:
        """The verdict in plain words."""
        model = MODEL_TITLES[self.model]
        match self.verdict:
            case "proved":
                return f"{model} implies it for all state spaces"
            case "tested":
                counts = " and with ".join(map(str, self.states))
                return f"it held at a random exact point of {model} with {counts} states for each variable"
            case "refuted":
                return f"{model} does not imply it"
        return self.reason

    @property
    def steps(self) -> list[str]:
        """The argument, for `proved` and for an open path."""
        if self.derivation:
            return proof_steps(self.question, self.derivation)
        return path_steps(self.question, self.path) if self.path else []

    @property
    def comparison(self) -> str:
        """A remark on the other model, unless it agrees."""
        if self.other is None or EXIT_STATUS[self.other] == EXIT_STATUS[self.verdict]:
            return ""
        other = next(title for name, title in MODEL_TITLES.items() if name != self.model)
        if self.other == "unknown":
            return f"under {other} the answer is unknown"
        return f"under {other} it is {self.other}: it rests on independent errors, which no experiment can test"

    def as_json(self) -> dict[str, Any]:
        fields = {
            "statement": self.statement,
            "under": self.model,
            "verdict": self.verdict,
            "meaning": self.meaning,
            "steps": self.steps,
            "states": self.states,
            "path": self.path and self.path.nodes,
            "edges": self.path and self.path.edges,
            "model": self.dependence and self.dependence.model,
            "breach": self.dependence and self.dependence.breach,
            "reason": self.reason,
            "other": self.other,
            "notes": self.notes,
            "certificate": self.certificate,
        }
        encoded: dict[str, Any] = msgspec.to_builtins({k: v for k, v in fields.items() if v}, enc_hook=str)
        return encoded

    def __str__(self) -> str:
        lines = [f"{number}. {step}" for number, step in enumerate(self.steps, 1)]
        lines += dependence_lines(self.question.diagram.dag, self.dependence) if self.dependence else []
        lines += [f"not tested further: {self.reason}"] if self.reason and self.verdict == "tested" else []
        lines += [f"note: {note}" for note in (self.comparison, *self.notes) if note]
        lines += [f"certificate: {self.certificate}"] if self.certificate else []
        return "\n  ".join([f"{self.statement}: {self.verdict}: {self.meaning}", *lines])

    __repr__ = __str__
