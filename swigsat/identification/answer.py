"""The result of `identify`, and how it is shown."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from swigsat.common.formulas import Formula, P, as_json, as_latex, as_text, product, summed, variables
from swigsat.common.verdicts import Verdict
from swigsat.identification.effects import Hedge
from swigsat.identification.explanation import Step, derivation_lines
from swigsat.identification.questions import braced, indented
from swigsat.reference.kernels import Effect, Names, listed

if TYPE_CHECKING:
    from swigsat.checker.kinds.identification import Countermodels


@dataclass(frozen=True)
class Identification:
    """`identified` is by Theorem 2. `verdict` says how far the formula, or the lack of any, was confirmed."""

    effect: Effect
    identified: bool
    verdict: Verdict = "unknown"
    formula: Formula | None = None
    arbitrary: Names = frozenset()  # free in the formula, whose value does not depend on them
    compared: bool = False  # whether the formula was compared with the effect in exact models
    hedge: Hedge | None = None
    countermodels: "Countermodels | None" = None
    derivation: tuple[Step, ...] = ()
    notes: tuple[str, ...] = ()
    certificate: Path | None = None

    @property
    def text(self) -> str | None:
        return as_text(self.formula) if self.formula else None

    @property
    def latex(self) -> str | None:
        return as_latex(self.formula) if self.formula else None

    def as_json(self) -> dict[str, object]:
        import msgspec

        fields: dict[str, object] = {"effect": str(self.effect), "identified": self.identified, "verdict": self.verdict}
        if self.hedge:
            fields["hedge"] = {"district": sorted(self.hedge.district), "hull": sorted(self.hedge.hull)}
            fields["countermodels"] = msgspec.to_builtins(self.countermodels)
        else:
            # A program gets the arbitrary variables averaged out, so that it needs no values for them.
            stray = variables(self.arbitrary)
            closed = self.formula and as_json(summed(stray, product([P(stray), self.formula])))
            fields |= {"formula": closed, "text": self.text, "latex": self.latex}
            fields |= {"arbitrary": sorted(self.arbitrary), "compared": self.compared}
        if self.derivation:
            fields["derivation"] = [step.as_json() for step in self.derivation]
        return fields | {"notes": list(self.notes), "certificate": self.certificate and str(self.certificate)}

    def shown(self, latex: bool = False, models: bool = False) -> str:
        lines = self._hedge_lines(self.hedge, models) if self.hedge else self._formula_lines(latex)
        if self.derivation:
            lines.append(indented("derivation:", derivation_lines(self.derivation)))
        lines += [f"note: {note}" for note in self.notes]
        lines += [f"certificate: {self.certificate}"] * bool(self.certificate)
        return indented(f"{self.effect} is {'identified' if self.identified else 'not identified'}", lines)

    def __str__(self) -> str:
        return self.shown()

    def _formula_lines(self, latex: bool) -> list[str]:
        if self.formula is None:
            return []
        lines = [f"= {self.latex if latex else self.text}"]
        if self.arbitrary:
            lines.append(
                f"any value of {listed(self.arbitrary)} will do: it reaches the outcomes only through what is set or"
                " given, so the graph makes the formula the same at each"
            )
        if self.verdict == "proved":
            lines.append("proved: equal to the effect in every positive model, whatever the state spaces")
        if self.compared:
            lines.append("tested: equal to the true effect, at all values, in an exact random model")
        return lines

    def _hedge_lines(self, hedge: Hedge, models: bool) -> list[str]:
        lines = [
            f"hedge: the district {braced(hedge.district)} is not reachable, since fixing stops at"
            f" {braced(hedge.hull)}, which holds {listed(hedge.hull & self.effect.do)}"
        ]
        if pair := self.countermodels:
            at = ", ".join(f"{name}={value}" for name, value in pair.difference.at.items())
            lines += [
                "two positive models agree on the observed distribution and differ on the effect:",
                f"  at {at}, {pair.difference.identity} is {pair.difference.left} in one and"
                f" {pair.difference.right} in the other",
            ]
            lines += _model_lines(pair) if models else ["  (--explain lists them)"]
        return lines

    __repr__ = __str__


def _model_lines(pair: "Countermodels") -> list[str]:
    from swigsat.claims.result import table_rows

    first, second = pair.models
    lines = [f"{cause} is behind {u} <-> {v}" for cause, (u, v) in pair.support.hidden_causes().items()]
    for heading, model, differs in (("both", first, False), ("the first", first, True), ("the second", second, True)):
        rows = (row for name in model if (first[name] != second[name]) == differs for row in table_rows(name, model))
        lines.append(indented(f"in {heading}:", (f"{event} = {value}" for event, value in rows)))
    return lines
