"""Certificates of `swigsat identify`: an effect's formula, or a hedge and two models that data cannot tell apart."""

from swigsat.checker.envelope import Envelope
from swigsat.checker.settings import Setting, abridged, check_support, observed_set
from swigsat.common.budget import effort
from swigsat.common.errors import Rejected
from swigsat.common.examples import Difference, Mechanism, MixedGraph
from swigsat.common.formulas import Identity, terms
from swigsat.common.records import Record
from swigsat.reference.calculus import refuse_outside
from swigsat.reference.equations import EFFORT, TOO_LARGE, Underived, agrees, disagreement, is_derived
from swigsat.reference.graph import Graph
from swigsat.reference.kernels import Effect, ancestors, district
from swigsat.reference.notation import read_equations


class HedgeSets(Record):
    district: list[str]
    hull: list[str]


class Countermodels(Record):
    """Two positive models on `support`, a part of the latent projection."""

    support: MixedGraph
    models: tuple[dict[str, Mechanism], dict[str, Mechanism]]
    difference: Difference


class Certificate(Envelope, kw_only=True):
    setting: Setting
    do: list[str]
    outcome: list[str]
    given: list[str]
    equation: str | None  # the effect and its formula
    hedge: HedgeSets | None
    countermodels: Countermodels | None


def claim_text(setting: Setting, effect: Effect, by_criterion: bool) -> str:
    predicate = "meets the criterion of identification" if by_criterion else "is identified"
    return f"{abridged(str(effect), 'an effect')} {predicate} in {setting}"


def _check_hedge(G: Graph, effect: Effect, hedge: HedgeSets) -> None:
    D, hull = observed_set(G, hedge.district), observed_set(G, hedge.hull)
    if D not in effect.factors(G):
        raise Rejected("the hedge's district is not one that the effect depends on")
    if not (D < hull and district(G, D, hull) == hull == ancestors(G, D, hull)):
        raise Rejected("the hedge's hull is not a larger district made of ancestors of its district")


def _check_equation(certificate: Certificate, G: Graph, effect: Effect, text: str) -> None:
    identity, *others = read_equations(G, text, "the certificate's equation")
    if others or identity != Identity(effect.term, identity.right):
        raise Rejected("the equation is not one for the effect")
    if any(term.do or term.fix for term in terms(identity.right)):
        raise Rejected("the formula is not in observed probabilities")
    # Latent vertices stay in, so that nothing rests on what a projection preserves.
    if certificate.verdict == "tested":
        if not agrees(certificate.setting.graph, identity):
            raise Rejected("the formula was not found equal to the effect in exact random models")
    elif not is_derived(certificate.setting.graph, identity):
        raise Underived("the formula was not shown to equal the effect for all state spaces")


def check(certificate: Certificate) -> list[str]:
    G, hedge, pair = certificate.setting.projection(), certificate.hedge, certificate.countermodels
    groups = certificate.do, certificate.outcome, certificate.given
    effect = Effect(*(observed_set(G, group) for group in groups))
    if not (effect.do and effect.outcome) or sum(map(len, groups)) > len(set().union(*groups)):
        raise Rejected("an effect needs treatments and outcomes, with no vertex named twice")
    refuse_outside(certificate.setting.allowed(G), effect.do, str(effect))
    by_criterion = certificate.equation is None and pair is None
    if certificate.claim != (claim := claim_text(certificate.setting, effect, by_criterion)):
        raise Rejected(f"what it holds is about another claim: {claim}")
    verdicts = ["refuted"] if hedge else ["proved"] if by_criterion else ["proved", "tested"]
    if certificate.verdict not in verdicts or (certificate.equation if hedge else pair) is not None:
        raise Rejected(f"its parts are not those of the verdict {certificate.verdict!r}")
    if hedge:
        _check_hedge(G, effect, hedge)
    elif (by_criterion or certificate.verdict == "tested") and not effect.is_identified(G):
        raise Rejected("a district that the effect depends on is not reachable")
    if certificate.equation is not None:
        _check_equation(certificate, G, effect, certificate.equation)
    if pair:
        check_support(G, pair.support)
        with effort(EFFORT, TOO_LARGE):
            if disagreement(pair.support, effect, pair.models) != pair.difference:
                raise Rejected("the values that it records are not those of its models")
    missing = "pair of models" if hedge else "formula"
    return [f"it holds no {missing}: it shows only the graphical condition of Theorem 2"] * by_criterion
