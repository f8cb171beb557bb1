"""The rules by which an independence of counterfactuals is proved for all state spaces.

1. Consistency. Where the condition gives a node a value, that value can stand for the node as an argument. Going
   through the vertices in order, this keeps the condition the same event, and the two sides the same on it.
2. One world. If each vertex is then passed on as a single argument, the nodes are vertices of one SWIG.
3. Independent errors. Under NPSEM-IE, if the left side with some of the conditions reads one set of vertices, and
   the right side with the rest reads another, the two groups are independent. Weak union gives the statement.

Source: Richardson and Robins, Definitions 1 to 3, Theorem 12, and Appendix D.3.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import count

from swigsat.common.counterfactuals import Value, quoted
from swigsat.kernel.worlds import Argument, Event, Network, Numbering


@dataclass(frozen=True)
class Context:
    """A network in which no node reads one that the condition fixes. It keeps the statement's items in order."""

    network: Network
    known: dict[int, Value]
    invented: frozenset[Value]  # the symbols for the values of conditions that name none

    def open(self, side: Sequence[Event]) -> list[Event]:
        """The events of a side that the condition does not settle."""
        return [e for e in side if e.node != e.value and any(node not in self.known for node in e.nodes)]

    @property
    def conditions(self) -> list[Event]:
        """Without those which say that a node equals itself."""
        return [event for event in self.network.given if event.node != event.value]

    @property
    def events(self) -> list[Event]:
        return [*self.open(self.network.left), *self.open(self.network.right), *self.conditions]


class _Clash(Exception):
    """The condition gives one node two values, so it is impossible unless they are equal."""


def in_context(network: Network) -> Context | None:
    """Apply consistency. None means that the condition is impossible."""
    equal: dict[Value, Value] = {}
    while True:
        try:
            return _rewritten(network, equal)
        except _Clash as clash:
            symbol, other = sorted(clash.args, key=lambda value: isinstance(value.name, int))
            if isinstance(symbol.name, int):
                return None
            equal = {old: other if new == symbol else new for old, new in equal.items()} | {symbol: other}


def impossible(network: Network) -> bool:
    """Whether consistency rules out the values that one side and the condition name. Then the statement is 0 = 0."""
    named = [side for side in (network.left, network.right) if any(event.value is not None for event in side)]
    return any(in_context(replace(network, given=[*network.given, *side])) is None for side in named)


def _rewritten(network: Network, equal: dict[Value, Value]) -> Context:
    number = Numbering()
    moved: dict[int, int] = {}
    known: dict[int, Value] = {}
    taken = {value for _, value in network.values()}
    invented: set[Value] = set()
    conditions: dict[str, list[Event]] = {}
    for event in sorted(network.given, key=lambda event: event.value is None):
        conditions.setdefault(network.nodes[event.node].vertex, []).append(event)

    def renamed(argument: Argument) -> Argument:
        return moved[argument] if isinstance(argument, int) else equal.get(argument, argument)

    def passed(argument: Argument) -> Argument:
        new = renamed(argument)
        return known.get(new, new) if isinstance(new, int) else new

    for vertex, nodes in network.by_vertex(range(len(network.nodes))).items():
        for old in nodes:
            moved[old] = number(vertex, map(passed, network.nodes[old].arguments))
        for old, value in conditions.get(vertex, ()):
            if isinstance(value, Value):
                value = equal.get(value, value)
                if known.setdefault(moved[old], value) != value:
                    raise _Clash(known[moved[old]], value)
            elif value is None and moved[old] not in known:
                names = (Value(quoted(vertex.lower()) + "'" * primes) for primes in count())
                known[moved[old]] = symbol = next(name for name in names if name not in taken)
                taken.add(symbol)
                invented.add(symbol)

    left, right, given = (
        [Event(moved[node], None if value is None else renamed(value)) for node, value in side]
        for side in (network.left, network.right, network.given)
    )
    return Context(Network(network.dag, list(number.numbers), left, right, given), known, frozenset(invented))


@dataclass(frozen=True)
class World:
    """A statement as one about the random vertices of one SWIG.

    It is `faithful` if an open path refutes it. That takes a different vertex for each item of the two sides, so
    that states can be renamed to move a dependence to the values that the statement names.
    """

    settings: dict[str, Value]
    left: frozenset[str]
    right: frozenset[str]
    given: frozenset[str]
    faithful: bool = True


def one_world(context: Context) -> World | None:
    network, events = context.network, context.events
    passed = network.passed(network.behind(events))
    if any(len(arguments) > 1 for arguments in passed.values()) or any(len(event.nodes) > 1 for event in events):
        return None
    settings = {
        v: value for v, (value,) in passed.items() if isinstance(value, Value) and value not in context.invented
    }
    left, right, given = (
        frozenset(network.nodes[event.node].vertex for event in side)
        for side in (context.open(network.left), context.open(network.right), context.conditions)
    )
    sides = [*network.left, *network.right]
    distinct = len(left | right) == len(sides)
    return World(settings, left, right, given, distinct or all(event.value is None for event in sides))


def errors_apart(context: Context, with_left: Collection[str]) -> bool:
    """Whether these vertices hold all that the left side reads, none of the right, and all or none of a condition."""
    network = context.network

    def inside(events: Sequence[Event]) -> set[bool]:
        return {network.nodes[number].vertex in with_left for number in network.behind(events)}

    return (
        False not in inside(context.open(network.left))
        and True not in inside(context.open(network.right))
        and all(len(inside([event])) == 1 for event in context.conditions)
    )
