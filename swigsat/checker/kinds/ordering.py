"""Certificates of `swigsat gformula` and `swigsat regime`: an ordering that meets the criterion, or that none does.

One ordering is judged by the reference. That none works is shown by obstacles, each confirmed by one separation
query, and by a proof that every ordering runs into one of them.
"""

from swigsat.checker.envelope import Envelope
from swigsat.checker.orderings import Obstacle, Orderings, Problem, Question
from swigsat.common.budget import check_time
from swigsat.common.errors import Rejected
from swigsat.common.formulas import as_text
from swigsat.kernel.circuit import Clause
from swigsat.kernel.lrat import check_refutation


class Certificate(Envelope, kw_only=True):
    question: Question
    sequence: list[str] | None  # the ordering that was found or checked
    formula: str | None  # the g-formula, if the ordering meets `g_criterion`
    identified: bool | None  # by any formula; not decided for a regime
    obstacles: list[Obstacle]
    lrat: list[str]


def obligation(problem: Problem, obstacles: list[Obstacle]) -> list[Clause]:
    """Clauses that any ordering which meets the criterion would satisfy. Obstacles are confirmed on the way."""
    for number, obstacle in enumerate(obstacles, 1):
        check_time()
        a, holding, lacking = obstacle.treatment, set(obstacle.holding), set(obstacle.lacking)
        if a not in problem.A or not holding | lacking <= problem.graph.vertices - problem.latent:
            raise Rejected(f"obstacle {number} is not about a treatment and measured vertices of the graph")
        if not problem.unblockable(a, holding, lacking):
            raise Rejected(f"obstacle {number} is no obstacle: such a past can separate {a} from the outcomes")
    orderings = Orderings(problem, (v for obstacle in obstacles for v in obstacle.holding + obstacle.lacking))
    for obstacle in obstacles:
        orderings.require(*orderings.avoiding(obstacle))
    return orderings.circuit.cnf(orderings.clauses)


def check(certificate: Certificate) -> list[str]:
    question, sequence = certificate.question, certificate.sequence
    problem, static = Problem(question), question.rules is None
    if certificate.claim != str(question):
        raise Rejected("its claim is not its question")
    if question.sequence not in (None, sequence):
        raise Rejected("it is not about the ordering that its question names")
    formula, holds = None, False
    if sequence is None:
        check_refutation(obligation(problem, certificate.obstacles), certificate.lrat, "the obstacles")
    elif certificate.obstacles or certificate.lrat:
        raise Rejected("it has both an ordering and a proof that there is none")
    else:
        problem.whole_order(sequence)
        holds = problem.meets_criterion(sequence)
        if not holds and question.sequence is None:
            raise Rejected("its ordering does not meet the criterion")
        if holds and static:
            formula = as_text(problem.g_formula(sequence))
    if certificate.verdict != ("proved" if holds else "refuted"):
        raise Rejected(f"it does not show the verdict {certificate.verdict!r}")
    if certificate.formula != formula:
        raise Rejected("its formula is not that of its ordering")
    if certificate.identified != ((holds or problem.is_identified()) if static else None):
        raise Rejected("it is wrong about whether the effect is identified")
    return []
