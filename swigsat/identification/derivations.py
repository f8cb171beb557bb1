"""`derive`: judge a user's own step, derivation or formula, one equation at a time."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from pathlib import Path

import msgspec
import networkx as nx

from swigsat.checker.envelope import FORMAT, VERSION, save
from swigsat.checker.kinds.derivation import Certificate, Counterexample, check, claim_text
from swigsat.checker.settings import Setting
from swigsat.common.errors import InputError, InternalError, Rejected
from swigsat.common.examples import Example, Mechanism, MixedGraph
from swigsat.common.files import PathLike
from swigsat.common.formulas import Identity
from swigsat.common.verdicts import Verdict
from swigsat.graphs.load import GraphLike, load_graph
from swigsat.identification.confirmation import setting_of
from swigsat.identification.questions import Vertices, allowed, indented, mixed, projection
from swigsat.reference import separation
from swigsat.reference.calculus import Application, applications, names, refuse_undefined
from swigsat.reference.equations import agrees, is_derived, spend_on_tables, trimmed, within_effort
from swigsat.reference.graph import Fixed, Graph
from swigsat.reference.notation import read_equations
from swigsat.reference.probability import Model, drawn_mechanisms, random_rows
from swigsat.reference.surgery import cut_out

_WEAKEST_FIRST: tuple[Verdict, ...] = ("refuted", "unknown", "tested", "proved")


@dataclass(frozen=True)
class JudgedStep:
    equation: Identity
    verdict: Verdict
    reason: str
    uses: tuple[Application, ...] = ()  # the rules whose shape the step has
    counterexample: Example | None = None

    @property
    def path(self) -> separation.Path | None:
        """The open path that forbids the step's rule."""
        return next((use.path for use in self.uses if use.path), None)

    def as_json(self) -> dict[str, object]:
        return {
            "equation": str(self.equation),
            "verdict": self.verdict,
            "rules": [use.rule for use in self.uses if use.rule],
            "reason": "; ".join([*map(str, self.uses), *filter(None, [self.reason])]),
            "path": self.path and list(map(str, self.path.nodes)),
            "counterexample": msgspec.to_builtins(self.counterexample),
        }

    def __str__(self) -> str:
        lines = [*map(str, self.uses), *filter(None, [self.reason])]
        if self.counterexample:
            from swigsat.claims.result import numbers

            lines += numbers(self.counterexample)
        return indented(f"{self.verdict}: {self.equation}", lines)


@dataclass(frozen=True)
class Derivation:
    steps: tuple[JudgedStep, ...]
    notes: tuple[str, ...] = ()
    certificate: Path | None = None

    @property
    def verdict(self) -> Verdict:
        """That of the weakest step."""
        return min((step.verdict for step in self.steps), key=_WEAKEST_FIRST.index)

    def as_json(self) -> dict[str, object]:
        steps, certificate = [step.as_json() for step in self.steps], self.certificate and str(self.certificate)
        return {"verdict": self.verdict, "steps": steps, "notes": list(self.notes), "certificate": certificate}

    def __str__(self) -> str:
        lines = list(map(str, self.steps))
        if len(lines) > 1:
            weakest = [str(number) for number, step in enumerate(self.steps, 1) if step.verdict == self.verdict]
            which = "every step" if len(weakest) == len(lines) else f"step {', '.join(weakest)}"
            lines = [*(f"{number}. {line}" for number, line in enumerate(lines, 1)), f"{self.verdict}: {which}"]
        lines += [f"note: {note}" for note in self.notes]
        return "\n".join(lines + [f"certificate: {self.certificate}"] * bool(self.certificate))

    __repr__ = __str__


def _along(G: Graph, identity: Identity, use: Application, path: separation.Path) -> MixedGraph:
    """Only the edges that keep the path open, so that its model is small however large the graph is."""
    nodes = [node.vertex if isinstance(node, Fixed) else node for node in path.nodes]
    links = list(zip(pairwise(nodes), path.edges, strict=True))
    directed = [(u, v) if edge == "->" else (v, u) for (u, v), edge in links if edge != "<->"]
    flowing = cut_out(G, names(use.world.do | use.world.fix)).directed
    for v, (entering, leaving) in zip(nodes[1:-1], pairwise(path.edges), strict=True):
        if entering != "<-" and leaving != "->":
            routes = nx.single_source_shortest_path(flowing, v)
            directed += pairwise(map(str, next(route for end, route in routes.items() if end in use.given)))
    used = identity.vertices | {*nodes, *(v for _, v in directed)}
    return mixed(Graph(sorted(used), directed, [pair for pair, edge in links if edge == "<->"]))


def _supports(G: Graph, identity: Identity, uses: Iterable[Application]) -> Iterator[MixedGraph]:
    yield from (_along(G, identity, use, use.path) for use in uses if use.path)
    yield trimmed(mixed(G), identity)


def _counterexample(G: Graph, identity: Identity, uses: Iterable[Application]) -> Example | None:
    from swigsat.claims.witness import small_model  # it brings in the solvers

    for support in _supports(G, identity, uses):
        if agrees(support, identity) is False:
            model = within_effort(partial(small_model, support, [identity])) or within_effort(partial(_plain, support))
            if model and (difference := within_effort(partial(Model(support, model).difference, identity))):
                return Example(support, {}, model, [difference])
    return None


def _plain(support: MixedGraph) -> dict[str, Mechanism]:
    """For when there is no time to look for small fractions."""
    spend_on_tables(support)
    return drawn_mechanisms(support, {}, 2, random_rows(random.Random(0), 1000))


def _judged(setting: Setting, G: Graph, identity: Identity) -> JudgedStep:
    uses = tuple(applications(G, identity))
    if uses and not any(use.path for use in uses):
        return JudgedStep(identity, "proved", "", uses)
    if is_derived(setting.graph, identity):
        how = "it holds even so" if uses else "it is not one use of a rule, but it holds"
        return JudgedStep(identity, "proved", f"{how} in every positive model of the graph", uses)
    if (held := agrees(setting.graph, identity)) is True:
        reason = "it holds in exact random models whose variables have 2 or 3 states, but no proof was found"
        return JudgedStep(identity, "tested", reason, uses)
    if example := _counterexample(G, identity, uses):
        return JudgedStep(identity, "refuted", "", uses, example)
    reason = "the graph is too large for an exact model" if held is None else "it fails in a model too large to show"
    return JudgedStep(identity, "unknown", reason, uses)


def _certificate(setting: Setting, result: Derivation) -> Certificate:
    texts, found = [str(step.equation) for step in result.steps], None
    for number, step in enumerate(result.steps, 1):
        if not found and (example := step.counterexample) and example.model:
            found = Counterexample(number, example.graph, example.model, example.differences[0])
    return Certificate(
        format=FORMAT,
        version=VERSION,
        kind="derivation",
        claim=claim_text(setting, texts),
        verdict=result.verdict,
        setting=setting,
        steps=texts,
        counterexample=found,
    )


def derive(
    graph: GraphLike,
    steps: str | Iterable[str],
    *,
    intervenable: Vertices | None = None,
    certify: PathLike | None = None,
    source: str = "the steps",
) -> Derivation:
    """Judge equations such as `p(Y | do(A)) = p(Y | A)`: a text with one or more on each line, or a list of lines.

    `source` names the text in messages.
    """
    graph = load_graph(graph)
    G, settable = projection(graph), allowed(graph, intervenable)
    equations = read_equations(G, steps if isinstance(steps, str) else "\n".join(steps), source)
    for identity in equations:
        refuse_undefined(G, identity, settable)
    setting = setting_of(graph, settable)
    result = Derivation(tuple(_judged(setting, G, identity) for identity in equations), graph.selection_notes)
    if result.verdict == "unknown":
        return replace(result, notes=result.notes + ("no certificate was written",) * bool(certify))
    certificate = _certificate(setting, result)
    try:
        check(certificate)
    except (Rejected, InputError) as error:
        raise InternalError(f"the checker rejects the verdict {result.verdict!r}: {error}") from None
    return replace(result, certificate=save(certificate, certify)) if certify else result
