"""`identify`: check the question, solve it, and have the answer confirmed."""

from dataclasses import replace

from swigsat.common.errors import InputError
from swigsat.common.files import PathLike
from swigsat.graphs.load import GraphLike, load_graph
from swigsat.identification.answer import Identification
from swigsat.identification.effects import Hedge, solve
from swigsat.identification.explanation import explained
from swigsat.identification.questions import Vertices, allowed, observed, projection
from swigsat.reference.calculus import refuse_outside
from swigsat.reference.kernels import Effect


def identify(
    graph: GraphLike,
    do: Vertices | None = None,
    outcome: Vertices | None = None,
    given: Vertices = (),
    *,
    intervenable: Vertices | None = None,
    explain: bool = False,
    check: bool = True,
    certify: PathLike | None = None,
) -> Identification:
    """The formula for p(outcome(a) | given(a)), where a sets `do`, or the reason that there is none.

    `do` and `outcome` default to the graph's marks. `check=False` skips the comparison with exact models, the proof
    and the two models, and the result says so.
    """
    graph = load_graph(graph)
    A = observed(graph, graph.marked("exposure", do), "set")
    Y = observed(graph, graph.marked("outcome", outcome), "an outcome")
    W = observed(graph, given, "given")
    if twice := (A & Y) | (W & (A | Y)):
        raise InputError(f"{min(twice)} can be only one of a treatment, an outcome and a given variable")
    if certify and not check:
        raise InputError("a certificate needs the checks; leave out check=False")
    effect, permitted, G = Effect(A, Y, W), allowed(graph, intervenable), projection(graph)
    if permitted is not None:
        refuse_outside(permitted, A, str(effect))
    found, notes = solve(G, effect), graph.selection_notes
    if isinstance(found, Hedge):
        answer = Identification(effect, False, hedge=found, notes=notes)
    else:
        steps = explained(G, effect, found.formula, found.adjustment) if explain and found.formula else ()
        notes += (found.limit,) * bool(found.limit)
        answer = Identification(effect, True, "unknown", found.formula, found.arbitrary, derivation=steps, notes=notes)
    if not check:
        return replace(answer, notes=(*notes, "nothing was checked"))
    from swigsat.identification.confirmation import confirmed  # it brings in NumPy

    return confirmed(graph, G, permitted, answer, certify)
