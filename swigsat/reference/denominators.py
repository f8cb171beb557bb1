"""A bound on exact arithmetic, since a file can hold fractions whose sum would take hours."""

import math
from collections.abc import Iterable
from fractions import Fraction

from swigsat.common.errors import Exhausted

MAX_BITS = 10_000


def common_denominator(fractions: Iterable[Fraction]) -> int:
    whole = 1
    for denominator in {fraction.denominator for fraction in fractions}:
        whole = math.lcm(whole, denominator)
        if whole.bit_length() > MAX_BITS:
            raise Exhausted(f"a table's common denominator is past the limit of {MAX_BITS:,} bits")
    return whole
