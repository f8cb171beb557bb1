"""Certificates of `swigsat derive`: that each equation of a derivation holds, or a model in which one fails."""

from swigsat.checker.envelope import Envelope
from swigsat.checker.settings import Setting, abridged, check_support
from swigsat.common.budget import effort
from swigsat.common.errors import Rejected
from swigsat.common.examples import Difference, Mechanism, MixedGraph
from swigsat.common.formulas import Identity
from swigsat.common.records import Record
from swigsat.reference.calculus import applications, refuse_undefined
from swigsat.reference.equations import EFFORT, TOO_LARGE, agrees, is_derived
from swigsat.reference.graph import Graph
from swigsat.reference.notation import read_equations
from swigsat.reference.probability import Model


class Counterexample(Record):
    """A positive model on `support`, a part of the latent projection, that breaks one step."""

    step: int  # from 1
    support: MixedGraph
    model: dict[str, Mechanism]
    difference: Difference


class Certificate(Envelope, kw_only=True):
    setting: Setting
    steps: list[str]
    counterexample: Counterexample | None


def claim_text(setting: Setting, steps: list[str]) -> str:
    return f"{abridged('; '.join(steps), f'a derivation of {len(steps)} steps')} in {setting}"


def is_proved(setting: Setting, G: Graph, identity: Identity) -> bool:
    uses = applications(G, identity)
    return (bool(uses) and not any(use.path for use in uses)) or is_derived(setting.graph, identity)


def _check_counterexample(G: Graph, steps: list[Identity], found: Counterexample) -> None:
    if not 1 <= found.step <= len(steps):
        raise Rejected(f"there is no step {found.step}")
    identity = steps[found.step - 1]
    check_support(G, found.support)
    if not identity.vertices <= set(found.support.vertices):
        raise Rejected("the model lacks a variable of its step")
    with effort(EFFORT, TOO_LARGE):
        if Model(found.support, found.model).difference(identity) != found.difference:
            raise Rejected("the values that it records are not those of its model")


def check(certificate: Certificate) -> list[str]:
    setting, verdict = certificate.setting, certificate.verdict
    G = setting.projection()
    if certificate.claim != (claim := claim_text(setting, certificate.steps)):
        raise Rejected(f"what it holds is about another claim: {claim}")
    if verdict not in (["refuted"] if certificate.counterexample else ["proved", "tested"]):
        raise Rejected(f"its parts are not those of the verdict {verdict!r}")
    steps = read_equations(G, "\n".join(certificate.steps), "the certificate's steps")
    for identity in steps:
        refuse_undefined(G, identity, setting.allowed(G))
    if certificate.counterexample:
        _check_counterexample(G, steps, certificate.counterexample)
        return []
    for number, identity in enumerate(steps, 1):
        if not (is_proved(setting, G, identity) or (verdict == "tested" and agrees(setting.graph, identity))):
            raise Rejected(f"step {number} is not {verdict}")
    return []
