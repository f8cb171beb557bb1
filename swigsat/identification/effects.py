"""Decide whether an effect is identified, and find its formula or a hedge."""

from dataclasses import dataclass

from swigsat.common.errors import Exhausted
from swigsat.common.formulas import Formula
from swigsat.identification.algebra import Algebra, Expression, free, over, times
from swigsat.identification.kernels import bounded, kernel_along, narrowing
from swigsat.reference.graph import Graph
from swigsat.reference.kernels import Effect, Names, Walks, descendants, parents


@dataclass(frozen=True)
class Hedge:
    """Why a district of the outcome's ancestors is not reachable.

    `hull` holds the district and a treatment. It is one district, and each of its vertices is an ancestor of
    `district` within it, so none of the others can be fixed.
    """

    district: Names
    hull: Names


@dataclass(frozen=True)
class Adjustment:
    """The treatments that matter are separated from the outcomes, in the SWIG, by these covariates and the given."""

    treatments: Names
    covariates: Names


@dataclass(frozen=True)
class Estimand:
    formula: Formula | None  # None if it is too long to write
    arbitrary: Names = frozenset()  # free in the formula, whose value does not depend on them
    adjustment: Adjustment | None = None
    limit: str = ""


def _adjustment(G: Graph, effect: Effect, walks: Walks, within: Names) -> Adjustment | None:
    """A minimal back-door set, if there is one. Where there is, people expect its formula and no other."""
    Y, W = effect.outcome, effect.given
    relevant = effect.relevant(G)
    A = effect.do & parents(G, relevant)
    if not A & walks.blanket(Y, A | W, split=A):
        return Adjustment(A, frozenset())
    affected = descendants(G, A, within)
    near_outcome = walks.blanket(Y, (within - affected - Y) | A | W, split=A)
    if A & near_outcome or W & affected:
        return None
    return Adjustment(A, walks.blanket(A, near_outcome | W, split=A) - W)


def _adjusted(algebra: Algebra, effect: Effect, by: Adjustment) -> Expression:
    given = by.treatments | by.covariates | effect.given
    terms = times(algebra.conditional(effect.outcome, given), algebra.conditional(by.covariates, effect.given))
    return algebra.summed(by.covariates, terms)


def _factorized(algebra: Algebra, effect: Effect, narrowings: list[list[Names]]) -> Expression:
    joint: Expression = {}
    for sets in narrowings:
        joint = times(joint, kernel_along(algebra, sets))
    joint = algebra.summed({v for sets in narrowings for v in sets[-1]} - effect.outcome - effect.given, joint)
    return over(joint, algebra.summed(effect.outcome, joint)) if effect.given else joint


def solve(G: Graph, effect: Effect) -> Estimand | Hedge:
    """For a graph without latent vertices. Nothing here is checked."""
    targets = effect.outcome | effect.given
    algebra = Algebra(G, targets)
    within = frozenset(algebra.rank)
    adjustment, narrowings = _adjustment(G, effect, algebra.walks, within), []
    for D in [] if adjustment else effect.factors(G):
        narrowings.append(narrowing(G, D, within))
        if narrowings[-1][-1] != D:
            return Hedge(D, narrowings[-1][-1])
    try:
        expression = _adjusted(algebra, effect, adjustment) if adjustment else _factorized(algebra, effect, narrowings)
        named = targets | effect.do
        return Estimand(algebra.formula(bounded(expression), named), free(expression) - named, adjustment)
    except Exhausted as limit:
        return Estimand(None, limit=str(limit))
