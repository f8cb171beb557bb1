"""The kernel of a reachable set, in observed probabilities.

Fixing one vertex at a time would nest a ratio for each. Two larger moves reach the same kernel: fixing all that
is not an ancestor of the set is a sum, and fixing all other districts leaves a product of conditionals.
"""

from collections.abc import Iterator
from itertools import groupby

from swigsat.common.budget import check_time
from swigsat.common.errors import Exhausted
from swigsat.identification.algebra import Algebra, Expression, over, size, times
from swigsat.reference.graph import Graph
from swigsat.reference.kernels import Names, ancestors, district

MAX_TERMS = 20_000


def narrowing(G: Graph, D: Names, within: Names | None = None) -> list[Names]:
    """Ever smaller sets around a connected set D: its district, D's ancestors in that, its district in those, ...

    The last is where fixing stops. It is D itself if D is reachable, and otherwise the larger set of a hedge.
    """
    sets = [district(G, D, within)]
    if sets[0] != D:
        sets = [district(G, D, ancestors(G, D, within))]
    while sets[-1] != D:
        above = ancestors(G, D, sets[-1])
        if above == sets[-1]:
            break
        sets += [above, district(G, D, above)]
    return sets


def bounded(expression: Expression) -> Expression:
    check_time()
    if size(expression) > MAX_TERMS:
        raise Exhausted(f"the formula is past the limit of {MAX_TERMS:,} terms")
    return expression


def conditionals(
    algebra: Algebra, kernel: Expression, S: Names, runs: list[list[str]]
) -> Iterator[tuple[list[str], Expression]]:
    """From the kernel of S, each run of vertices given all before it, last run first. The runs end S, in order."""
    for run in reversed(runs):
        S -= set(run)
        margin = algebra.summed(run, kernel) if S else {}
        yield run, bounded(over(kernel, margin))
        kernel = margin


def district_of_kernel(algebra: Algebra, kernel: Expression, S: Names, D: Names) -> Expression:
    """From the kernel of S, that of one of its districts."""
    runs = [list(run) for _, run in groupby(algebra.ordered(S), D.__contains__)]
    result: Expression = {}
    for run, conditional in conditionals(algebra, kernel, S, runs[runs[0][0] not in D :]):
        if run[0] in D:
            result = times(result, conditional)
    return bounded(result)


def kernel_along(algebra: Algebra, sets: list[Names]) -> Expression:
    """The kernel of the last set of a narrowing."""
    kernel = algebra.district_kernel(sets[0])
    for whole, above, part in zip(sets[::2], sets[1::2], sets[2::2], strict=False):
        kernel = district_of_kernel(algebra, algebra.summed(whole - above, kernel), above, part)
    return kernel
