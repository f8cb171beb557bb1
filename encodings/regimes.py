"""Dynamic regimes: treatments that are assigned by rules, which may read the natural value of treatment."""

from swigsat.logic import *


def dynamic_swig(G: Graph, A: Set, inputs: Set) -> Graph:
    """The dynamic SWIG G(g) in which a rule that reads `inputs` assigns each treatment in A.

    `fixed(a)` stands for the assigned value A⁺, and gains an arrow from each input. Among the inputs, `b` is the
    natural value of a treatment and `fixed(b)` its assigned value. For rules with different inputs, apply this to
    one treatment after another, earliest first.

    Source: Richardson and Robins, Single World Intervention Graphs, Definition 24.
    """
    S = swig(G, A)
    assigned = fixed(A & vertices(G))
    return graph(nodes(S), lambda u, v: u in pa(S, v) or (u in inputs and v in assigned), lambda u, v: u in sib(S, v))


def dynamic_dsep(D: Graph, X: Set, Y: Set, Z: Set) -> bool:
    """Separation in a dynamic SWIG. An assigned value is random, so a path may pass through it, and Z may hold it.

    `dsep` on the same graph passes through no assigned value, and so is separation in the static SWIG.

    Source: Richardson and Robins, Single World Intervention Graphs, Proposition 26.
    """
    return not _connected(D, X, Z, nodes(D)) & Y


def regime_criterion(D: Graph, order: Order, A: Set, L: Set, Y: Set) -> bool:
    """Whether, in the static SWIG, each treatment is separated by its past from Y's later ancestors in D.

    D is a dynamic SWIG whose rules read only what is in A, L and Y, and only those ancestors count. They include
    what the rules read, so this asks more than `g_criterion`. The dynamic extended g-formula then gives p(Y(g)).

    Source: Richardson and Robins, Single World Intervention Graphs, Theorem 31, as checked by d-separation.
    """
    observed = A | L | Y
    return all(dsep(D, a, (an(D, Y) & observed) - a, before(order, a) & observed) for a in A)


def perturbed_criterion(D: Graph, order: Order, A: Set, L: Set, Y: Set) -> bool:
    """Whether each treatment's past blocks its back-door paths to Y in the dynamic SWIG D.

    The past holds the earlier covariates, and both values of the earlier treatments. Cutting the arrows out of
    a treatment gives the graph of the perturbed regime, whose rules do not read that natural value.

    Source: Richardson and Robins, Single World Intervention Graphs, Lemma 33(ii) as its proof in B.4 has it.
    """

    def past(a):
        return (before(order, a) & (A | L | Y)) | fixed(before(order, a) & A)

    return all(dynamic_dsep(cut_out(D, a), a, Y, past(a)) for a in A)
