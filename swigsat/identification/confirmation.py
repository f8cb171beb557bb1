"""Put an answer of `identify` to exact models and to the checker. A disagreement is an error, never an answer."""

from dataclasses import replace

from msgspec.structs import replace as amended

from swigsat.checker.envelope import FORMAT, VERSION, save
from swigsat.checker.kinds.identification import Certificate, Countermodels, HedgeSets, check, claim_text
from swigsat.checker.settings import Setting
from swigsat.common.errors import InputError, InternalError, Rejected
from swigsat.common.files import PathLike
from swigsat.common.formulas import Formula, Identity
from swigsat.graphs.model import CausalGraph
from swigsat.identification.answer import Identification
from swigsat.identification.countermodels import countermodels
from swigsat.identification.effects import Hedge
from swigsat.reference.equations import Underived, agrees, disagreement, within_effort
from swigsat.reference.graph import Graph
from swigsat.reference.kernels import Names
from swigsat.reference.notation import MAX_LENGTH

_Confirmed = tuple[Identification, Certificate]


def setting_of(graph: CausalGraph, intervenable: Names | None) -> Setting:
    return Setting(graph.mixed, list(graph.latent), None if intervenable is None else sorted(intervenable))


def _noted(answer: Identification, note: str) -> Identification:
    return replace(answer, notes=(*answer.notes, note))


def _with_formula(answer: Identification, formula: Formula, bare: Certificate) -> _Confirmed:
    identity = Identity(answer.effect.term, formula)
    compared = agrees(bare.setting.graph, identity)
    if compared is False:
        raise Rejected(f"{identity} fails in an exact model")
    if compared:
        answer = replace(answer, compared=True, verdict="tested")
    else:
        answer = _noted(answer, "the graph is too large to compare the formula with the effect in an exact model")
    if len(text := str(identity)) > MAX_LENGTH:
        return _noted(answer, "the formula is too long for the checker"), bare
    full = amended(bare, claim=claim_text(bare.setting, answer.effect, by_criterion=False), equation=text)
    try:
        check(full)
    except Underived:
        answer = _noted(answer, "no proof of the formula for all state spaces was found within the limit of effort")
        return answer, amended(full, verdict="tested") if compared else bare
    return replace(answer, verdict="proved"), full


def _with_models(answer: Identification, hedge: Hedge, G: Graph, bare: Certificate) -> _Confirmed:
    def built() -> Countermodels:
        support, (first, second) = countermodels(G, answer.effect, hedge)
        return Countermodels(support, (first, second), disagreement(support, answer.effect, [first, second]))

    if (pair := within_effort(built)) is None:
        return _noted(answer, "the hedge is too large for two exact models, so the answer rests on Theorem 2"), bare
    full = amended(bare, claim=claim_text(bare.setting, answer.effect, by_criterion=False), countermodels=pair)
    return replace(answer, verdict="refuted", countermodels=pair), full


def confirmed(
    graph: CausalGraph, G: Graph, intervenable: Names | None, answer: Identification, folder: PathLike | None
) -> Identification:
    setting, effect, hedge = setting_of(graph, intervenable), answer.effect, answer.hedge
    certificate = Certificate(
        format=FORMAT,
        version=VERSION,
        kind="identification",
        claim=claim_text(setting, effect, by_criterion=True),
        verdict="refuted" if hedge else "proved",
        setting=setting,
        do=sorted(effect.do),
        outcome=sorted(effect.outcome),
        given=sorted(effect.given),
        equation=None,
        hedge=HedgeSets(sorted(hedge.district), sorted(hedge.hull)) if hedge else None,
        countermodels=None,
    )
    try:
        if hedge:
            answer, certificate = _with_models(answer, hedge, G, certificate)
        elif answer.formula:
            answer, certificate = _with_formula(answer, answer.formula, certificate)
        if answer.verdict != "proved":  # which has been through the checker
            check(certificate)
    except (Rejected, InputError) as error:
        raise InternalError(f"the checker rejects the answer for {effect}: {error}") from None
    return replace(answer, certificate=save(certificate, folder)) if folder else answer
