"""The primitives. The kernel gives them their meaning, and every other notion is written with them."""

from swigsat.logic import *


def vertices(G: Graph) -> Set:
    """The random vertices of G."""


def nodes(G: Graph) -> Set:
    """The random vertices of G and the fixed halves that it has. Start from these to build a graph from G."""


def pa(G: Graph, S: Set) -> Set:
    """The parents of S: each u with u → v for some v in S. They can be fixed halves."""


def ch(G: Graph, S: Set) -> Set:
    """The children of S: each v with u → v for some u in S."""


def sib(G: Graph, S: Set) -> Set:
    """The siblings of S: each u with u ↔ v for some v in S."""


def with_sib(G: Graph, S: Set) -> Set:
    """`S | sib(G, S)`.

    Prefer this form inside a fixed point. It need not tell a sibling of v from v itself, which lets induction
    see through a latent projection.
    """


def fixed(A: Set) -> Set:
    """The fixed halves of A: in `swig(G, A)`, the lower-case nodes that carry the values set."""


def graph(V: Set, directed, bidirected) -> Graph:
    """The graph on V with u → v where `directed(u, v)`, and u ↔ v where `bidirected` holds either way round.

    Both are lambdas. V may hold fixed halves. Loops are left out; longer cycles are not.
    """


def least(equation):
    """The smallest set R with `R == equation(R)`, as in `least(lambda R: S | pa(G, R))` for the ancestors of S.

    With several arguments the lambda returns a tuple, and so does `least`. R may occur only positively.
    """


def greatest(equation):
    """The largest set R with `R == equation(R)`, found by shrinking from the claim's random vertices.

    It holds only those fixed halves that the equation forces into it. R may occur only positively.
    """


def disjoint(*sets: Set) -> bool:
    """Whether no two of the sets share a member."""


def before(order: Order, v: Vertex) -> Set:
    """The vertices strictly before v in the order."""


def subsets(S: Set):
    """Every subset of S, to loop over in a comprehension."""


def orders(G: Graph):
    """Every topological order of G, to loop over in a comprehension. An order ranks all of the claim's vertices."""


def P(G: Graph, Y: Variables, given: Variables = set(), do: Variables = set(), fix: Variables = set()) -> Probability:
    """p(Y(a) | given(a)) in the claim's graph, where a is the value of `do`.

    A variable has one value throughout an expression, and the probability of no variables is 1. With `fix`, it
    is taken in the kernel that results from fixing that set in `swig(G, do)`. If the set is not fixable there,
    an identity that uses the kernel is false.
    """


def other(S: Set) -> Variables:
    """The same variables at a second value: `P(G, y, given=other(a), do=a)` is p(Y(a) | A = a′)."""


def Sum(S: Variables, e: Probability) -> Probability:
    """The sum of e over the values of S, which it binds inside e."""


def Product(factors) -> Probability:
    """The product of a comprehension, as in `Product(P(G, v, given=pa(G, v)) for v in S)`."""


def at(S: Set, A: Variables) -> Counterfactuals:
    """The counterfactuals S(a). `at(S, other(A))` is S(a′), in a second world.

    Join them with `|`, to each other and to sets. A vertex that is set to both values takes the first.
    """


def independent(G: Graph, model: Model, X: Counterfactuals, Y: Counterfactuals, Z: Counterfactuals = set()) -> bool:
    """Whether the model, `FFRCISTG` or `NPSEM_IE`, of the claim's graph implies that X and Y are independent given Z.

    It must hold at all values. Those of X, Y and Z vary freely, apart from the values that `at` sets.
    """
