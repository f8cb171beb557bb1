"""Arguments and distributions in words."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from swigsat.common.counterfactuals import Breach, Counterfactual, Dependence, Item, Unit, Value, listed, quoted
from swigsat.kernel.consistency import World
from swigsat.kernel.worlds import Argument, Dag, Event, Network
from swigsat.reference.graph import Fixed
from swigsat.reference.implication import Derivation, Question
from swigsat.reference.relatives import an
from swigsat.reference.responses import one_step
from swigsat.reference.separation import Path

_MAX_UNITS_SHOWN = 32
_MAX_RESPONSES_SHOWN = 64
_MAX_NESTING_SHOWN = 3


def _term(network: Network, number: int, depth: int = 0) -> Counterfactual:
    """A node with its minimal label. One that reads two worlds is written nested."""
    vertex, arguments = network.nodes[number]
    passed = network.passed(network.behind([Event(number)]))
    pairs: Iterable[tuple[str, Argument]] = zip(network.dag.parents[vertex], arguments, strict=True)
    if all(len(options) == 1 for options in passed.values()):
        pairs = [(v, value) for v, (value,) in passed.items() if isinstance(value, Value)]
    elif depth >= _MAX_NESTING_SHOWN:
        pairs = [(v, Value("…")) for v, _ in pairs]
    ordered = sorted(pairs, key=lambda pair: network.dag.rank[pair[0]])
    settings = ((v, _term(network, a, depth + 1) if isinstance(a, int) else a) for v, a in ordered)
    return Counterfactual(vertex, tuple(settings))


def _in_world(question: Question, world: World, vertex: str) -> Counterfactual:
    ancestors = an(question.diagram.swig(frozenset(world.settings)), {vertex})
    label = sorted((v for v in world.settings if Fixed(v) in ancestors), key=question.diagram.dag.rank.__getitem__)
    return Counterfactual(vertex, tuple((v, world.settings[v]) for v in label))


def _substitutions(question: Question, world: World | None = None) -> list[str]:
    """How each item of the statement is rewritten. Within one SWIG, only conditions that name a value matter."""
    if question.factual or not (context := question.context):
        return []
    items = [item for side in question.statement for item in side]
    always, in_context, conditions, kept = [], [], [], set(context.events)
    for item, old, new in zip(items, question.network.events, context.network.events, strict=True):
        minimal = _term(question.network, old.node)
        if set(minimal.settings) != set(item.term.settings):
            always.append(f"{item.term} = {minimal}")
        rewritten = _term(context.network, new.node)
        if world and new in kept:
            rewritten = _in_world(question, world, minimal.vertex)
        if minimal != rewritten:
            in_context.append(f"{minimal} = {rewritten}")
    for item, event in zip(question.statement.given, context.network.given, strict=True):
        named = item.value is not None or world
        conditions.append(item if named else Item(item.term, context.known[event.node]))
    steps = [f"by recursive substitution, {'; '.join(always)}"] if always else []
    return steps + ([f"by consistency, given {listed(conditions)}: {'; '.join(in_context)}"] if in_context else [])


def _names(vertices: Iterable[str]) -> str:
    return listed(map(quoted, sorted(vertices)))


def _in_swig(question: Question) -> tuple[list[str], str]:
    """The steps that lead to one SWIG, and its name."""
    world = question.world
    assert world
    settings = listed(f"{quoted(v)}={value}" for v, value in sorted(world.settings.items()))
    return _substitutions(question, world), f"the SWIG G({settings})" if settings else "the graph"


def path_steps(question: Question, path: Path) -> list[str]:
    steps, graph = _in_swig(question)
    return [*steps, f"in {graph} this path is open: {path}"]


def proof_steps(question: Question, derivation: Derivation) -> list[str]:
    if derivation.rule == "impossible":
        events = "one side, with the condition," if question.context else "the condition"
        return [f"by consistency {events} gives one counterfactual two values, so it never happens"]
    if derivation.rule == "swig":
        assert question.world
        steps, graph = _in_swig(question)
        left, right, given = map(_names, (question.world.left, question.world.right, question.world.given))
        return [*steps, f"in {graph} no path is open between {left} and {right}{f' given {given}' if given else ''}"]
    steps = _substitutions(question)
    if derivation.rule == "settled":
        return [*steps, "the condition fixes one side, and a constant is independent of anything"]
    return steps + _error_steps(question, set(derivation.with_left))


def _error_steps(question: Question, with_left: Collection[str]) -> list[str]:
    context = question.context
    assert context
    network, steps, groups = context.network, [], []
    for side, inside in ((network.left, True), (network.right, False)):
        conditions = [e for e in context.conditions if (network.nodes[e.node].vertex in with_left) == inside]
        events = context.open(side) + conditions
        groups.append(listed(dict.fromkeys(_term(network, n) for event in events for n in event.nodes)))
        errors = _names(network.by_vertex(network.behind(events)))
        steps.append(f"{{{groups[-1]}}} is a function of the errors of {errors} alone")
    ending = ", and weak union gives the statement" if network.given else ""
    return [*steps, f"the errors are independent, so {groups[0]} _||_ {groups[1]}{ending}"]


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def _unit_lines(dag: Dag, states: Mapping[str, int], units: Sequence[Unit]) -> list[str]:
    """A row for each response that is not always 0, and a column for each unit."""
    rows = [
        [str(term), *map(str, values)]
        for v in units[0].responses
        if any(any(unit.responses[v]) for unit in units)
        for term, *values in zip(one_step(dag, states, v), *(unit.responses[v] for unit in units), strict=True)
        if any(values)
    ]
    if len(units) > _MAX_UNITS_SHOWN or len(rows) > _MAX_RESPONSES_SHOWN:
        return [f"{len(units):,} kinds of unit, too large to show here; --json lists them"]
    return aligned([["probability", *(unit.p for unit in units)], *rows]) if rows else []


def dependence_lines(dag: Dag, dependence: Dependence) -> list[str]:
    model = dependence.model
    parts = ", in independent parts" if model.factors else ""
    lines = [f"a population that breaks it{parts}, with a column for each kind of unit; other responses are 0:"]
    for units in model.factors or [model.units]:
        lines += [f"  {line}" for line in _unit_lines(dag, model.states, units)]
    lines += [f"  {cause} is the hidden cause behind {u} <-> {v}" for cause, (u, v) in list(dag.hidden.items())[:20]]
    return [*lines, breach_text(dependence.breach)]


def breach_text(breach: Breach) -> str:
    left, right, given = breach.events
    bar = f" | {given}" if given else ""
    at = f"at {listed(f'{symbol}={state}' for symbol, state in breach.symbols.items())}: " if breach.symbols else ""
    product = f"P({left}{bar}) P({right}{bar}) = {breach.left} * {breach.right}"
    return f"{at}P({left}, {right}{bar}) = {breach.both}, but {product}"
