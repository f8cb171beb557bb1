"""The names of a SWIG's nodes, and its equations as text and LaTeX."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from swigsat.drawing.labels import Label
from swigsat.graphs.model import quoted


class Equation(NamedTuple):
    """The LaTeX is for math mode."""

    text: str
    latex: str

    def __str__(self) -> str:
        return self.text

    def _repr_latex_(self) -> str:
        return f"${self.latex}$"


def fixed_names(treatments: Iterable[str], vertices: Collection[str]) -> dict[str, Label]:
    """The treatment's name in lower case, as in the paper, with primes if that is taken."""
    taken, names = set(vertices), {}
    for treatment in treatments:
        camel_case = re.search("[a-z][A-Z]", treatment)  # whose words would run together
        lower, primes = treatment[0].lower() + treatment[1:] if camel_case else treatment.lower(), 0
        while lower + "'" * primes in taken:
            primes += 1
        taken.add(lower + "'" * primes)
        names[treatment] = Label(lower, superscript="′" * primes)
    return names


def as_text(label: Label | str, name: Callable[[str], str] = quoted) -> str:
    if isinstance(label, str):
        return name(label)
    arguments = f"({', '.join(as_text(argument, name) for argument in label.arguments)})" if label.arguments else ""
    return name(label.name) + "'" * len(label.superscript) + (label.value and f"={label.value}") + arguments


class Term(NamedTuple):
    """P(outcome | given, each treatment at its fixed value)."""

    outcome: Sequence[Label]
    given: Sequence[Label] = ()
    settings: Mapping[str, Label] = {}


def _term(term: Term, write: Callable[[Label], str], bar: str) -> str:
    settings = [f"{write(Label(a))}={value.value or write(value)}" for a, value in term.settings.items()]
    given = ", ".join([*map(write, term.given), *settings])
    return f"P({', '.join(map(write, term.outcome))}{given and bar}{given})"


def equation(left: Term, right: Sequence[Term], summed: Sequence[str] = ()) -> Equation:
    """`left` equals the product of `right`, summed over these vertices."""

    def written(write: Callable[[Label], str], bar: str, sigma: str, space: str) -> str:
        total = f"{sigma}_{{{', '.join(write(Label(v)) for v in summed)}}} " if summed else ""
        return f"{_term(left, write, bar)} = {total}{space.join(_term(term, write, bar) for term in right)}"

    return Equation(written(as_text, " | ", "Σ", " "), written(Label.latex, r" \mid ", r"\sum", r"\, "))
