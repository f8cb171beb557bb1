"""What the two models of a graph assume, how large they are, and on which statements they differ.

Source: Richardson and Robins, Definitions 2 and 3, and section 6.
"""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any

from swigsat.common.budget import effort, spend
from swigsat.common.counterfactuals import Counterfactual, Independence, Item, Value, listed, quoted
from swigsat.common.errors import Exhausted, InputError
from swigsat.counterfactuals.answer import Answer
from swigsat.counterfactuals.ask import Inquiry, Options
from swigsat.counterfactuals.explain import aligned
from swigsat.graphs.load import GraphLike, load_graph
from swigsat.kernel.worlds import Dag
from swigsat.reference.implication import Diagram, Question

MAX_DIGITS = 1000
MAX_TERMS = 2000
MAX_STATEMENTS = 20_000
MAX_SIZE = 6
_MAX_EFFORT = 500_000


@dataclass(frozen=True)
class Dimensions:
    """Of sets of joint distributions of the one-step counterfactuals."""

    counterfactuals: int
    unrestricted: int
    ffrcistg: int
    npsem_ie: int


@dataclass(frozen=True)
class Comparison:
    """The two models of one graph. Each of the `differences` is an answer under NPSEM-IE that FFRCISTG refutes."""

    ffrcistg: str
    npsem_ie: str
    states: int
    dimensions: Dimensions | None
    size: int
    differences: tuple[Answer, ...]
    complete: bool  # whether those are all the differences up to that size
    notes: tuple[str, ...]

    def as_json(self) -> dict[str, Any]:
        differences = [{"statement": a.statement, "npsem_ie": a.verdict, "ffrcistg": a.other} for a in self.differences]
        return {**vars(self), "dimensions": self.dimensions and vars(self.dimensions), "differences": differences}

    def __str__(self) -> str:
        lines = ["FFRCISTG assumes, in each one world:", f"  {self.ffrcistg}"]
        lines += ["NPSEM-IE assumes, across all worlds:", f"  {self.npsem_ie}"]
        if found := self.dimensions:
            lines.append(f"dimensions, with {self.states} states and {found.counterfactuals} one-step counterfactuals:")
            sizes = {"unrestricted": found.unrestricted, "FFRCISTG": found.ffrcistg, "NPSEM-IE": found.npsem_ie}
            lines += [f"  {line}" for line in aligned([[name, str(size)] for name, size in sizes.items()])]
        statements = f"statements about up to {self.size} counterfactuals that NPSEM-IE implies and FFRCISTG does not"
        lines.append(f"{statements}:{'' if self.differences else ' none' if self.complete else ' none listed'}")
        lines += [f"  {a.statement}{'' if a.verdict == 'proved' else '  (tested only)'}" for a in self.differences]
        return "\n".join([*lines, *(f"note: {note}" for note in self.notes)])

    __repr__ = __str__


def _defining(dag: Dag) -> tuple[str, str]:
    """The mutual independences (17) and (18), with a symbol for each vertex's value."""
    symbols: dict[str, Value] = {}
    for number, v in enumerate(dag.parents):
        name = v.lower() if quoted(v) == v else f"v{number}"
        while Value(name) in symbols.values() or name in dag.parents:
            name += "'"
        symbols[v] = Value(name)
    terms = [Counterfactual(v, tuple((u, symbols[u]) for u in parents)) for v, parents in dag.parents.items()]
    groups = (f"{{{t} for all {listed(value for _, value in t.settings)}}}" if t.settings else str(t) for t in terms)
    return " _||_ ".join(map(str, terms)), " _||_ ".join(groups)


def dimensions(dag: Dag, states: int) -> Dimensions:
    """Take as coordinates the chances that some responses have given states other than 0.

    NPSEM-IE leaves free those about one vertex. FFRCISTG fixes those about several vertices within one world.
    """
    responses = [states ** len(parents) for parents in dag.parents.values()]
    if sum(responses) > MAX_DIGITS / math.log10(states):
        raise Exhausted(f"they have more than the limit of {MAX_DIGITS:,} digits")
    last_child = {u: v for v, parents in dag.parents.items() for u in parents}
    # Counts the coordinates within one world, by the vertices whose value they fix and that are still to be read.
    counts: Counter[frozenset[str]] = Counter({frozenset(): 1})
    for v, parents in dag.parents.items():
        spend(len(counts))
        finished = {u for u in parents if last_child[u] == v}
        following: Counter[frozenset[str]] = Counter()
        for fixed, count in counts.items():
            following[fixed - finished] += count
            following[fixed.union(parents) - finished] += count * (states - 1) * states ** len(set(parents) - fixed)
        counts = following
    products = counts.total() - 1 - (states - 1) * sum(responses)
    unrestricted = states ** sum(responses) - 1
    return Dimensions(sum(responses), unrestricted, unrestricted - products, sum(states**n - 1 for n in responses))


def distinct_counterfactuals(dag: Dag, vertices: Collection[str], states: int) -> list[Counterfactual]:
    """Each that sets some of these vertices to numbers, under its minimal label. Those that set fewest come first."""
    terms: list[Counterfactual] = []
    for v in (v for v in dag.parents if v in vertices):
        # Going back from v, each vertex that is read is either set, or left to read its own parents.
        pending = [(Counterfactual(v), frozenset(dag.parents[v]))]
        while pending:
            if len(terms) + len(pending) > MAX_TERMS:
                raise Exhausted(f"the graph has more than the limit of {MAX_TERMS:,} counterfactuals to combine")
            term, read = pending.pop()
            if not read:
                terms.append(term)
                continue
            u = max(read, key=dag.rank.__getitem__)
            values = map(Value, reversed(range(states * (u in vertices))))
            pending += [(Counterfactual(v, ((u, value), *term.settings)), read - {u}) for value in values]
            pending.append((term, read.union(dag.parents[u]) - {u}))
    return sorted(terms, key=lambda term: len(term.settings))


def _statements(terms: Sequence[Counterfactual], largest: int) -> Iterator[Independence]:
    """Once for each pair of sides, smallest first."""
    for size in range(2, largest + 1):
        patterns = [p for p in product(range(3), repeat=size) if {0, 1} <= set(p) and p.index(0) < p.index(1)]
        for chosen, pattern in ((c, p) for c in combinations(map(Item, terms), size) for p in patterns):
            sides = (tuple(i for i, side in zip(chosen, pattern, strict=True) if side == s) for s in range(3))
            yield Independence(*sides)


def _differences(diagram: Diagram, terms: Sequence[Counterfactual], size: int, states: int) -> Iterator[Answer]:
    options = Options("npsem-ie", states)
    for number, statement in enumerate(_statements(terms, size)):
        if number == MAX_STATEMENTS:
            raise Exhausted(f"it stopped at the limit of {MAX_STATEMENTS:,} statements tried")
        question = Question(diagram, statement)
        if question.world:  # within one SWIG the models agree
            continue
        space = question.state_space(states)
        if not question.derivation("npsem-ie") and question.failure("npsem-ie", space) is not None:
            continue
        answer = Inquiry(str(statement), question, options).answer()
        if "unknown" in (answer.verdict, answer.other):
            raise Exhausted(f"{statement} is past a limit of `ask`")
        if answer and answer.other == "refuted":
            yield answer


def models(graph: GraphLike, *, states: int = 2, size: int = 3, limit: int = 20) -> Comparison:
    """Each model's defining independences and dimension, and the first `limit` statements on which the two differ.

    Those statements name up to `size` counterfactuals, and neither name nor set a latent vertex.
    """
    Options(states=states)
    if not 2 <= size <= MAX_SIZE or limit < 0:
        raise InputError(f"the size must be from 2 to the limit of {MAX_SIZE}, and the limit cannot be negative")
    loaded = load_graph(graph)
    diagram = Diagram(loaded.mixed, loaded.reference)
    notes = [f"{cause} is the hidden cause behind {u} <-> {v}" for cause, (u, v) in diagram.dag.hidden.items()]
    found, differences, complete = None, list[Answer](), False
    try:
        with effort(_MAX_EFFORT, f"counting them takes more than the limit of {_MAX_EFFORT:,} steps"):
            found = dimensions(diagram.dag, states)
    except Exhausted as reason:
        notes.append(f"the dimensions are left out: {reason}")
    try:
        observed = loaded.reference.vertices.difference(loaded.latent)
        for answer in _differences(diagram, distinct_counterfactuals(diagram.dag, observed, states), size, states):
            if len(differences) == limit:
                notes.append("they differ on more statements; raise --limit to see them")
                break
            differences.append(answer)
        else:
            complete = True
    except Exhausted as reason:
        notes.append(f"the list may be incomplete: {reason}")
    return Comparison(*_defining(diagram.dag), states, found, size, tuple(differences), complete, tuple(notes))
