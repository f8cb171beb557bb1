"""Functions of discrete variables, with exact values."""

import math
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from swigsat.common.budget import spend
from swigsat.common.errors import Exhausted
from swigsat.common.formulas import Variable

MAX_CELLS = 2_000_000
_divide = np.frompyfunc(lambda top, bottom: Fraction(top, bottom) if bottom else 0, 2, 1)


@dataclass(frozen=True)
class Table:
    """Integers or fractions, with one axis for each variable."""

    variables: tuple[Variable, ...]
    values: NDArray[Any]

    @staticmethod
    def of(variables: Iterable[Variable], values: Any) -> "Table":
        return Table(tuple(variables), np.asarray(values, dtype=object))

    @property
    def states(self) -> dict[Variable, int]:
        return dict(zip(self.variables, self.values.shape, strict=True))

    def aligned(self, other: "Table") -> tuple[tuple[Variable, ...], NDArray[Any], NDArray[Any]]:
        """Both tables, spread over the variables of either."""
        states = self.states | other.states
        spend(2 + (cells := math.prod(states.values())) // 8)
        if cells > MAX_CELLS or len(states) > 32:
            raise Exhausted(f"exact evaluation is past the limit of {MAX_CELLS:,} cells in one table")

        def spread(table: Table) -> NDArray[Any]:
            axes = [table.variables.index(v) for v in states if v in table.variables]
            return table.values.transpose(axes).reshape([k if v in table.variables else 1 for v, k in states.items()])

        return tuple(states), spread(self), spread(other)

    def equals(self, other: "Table") -> bool:
        """As functions, at all values."""
        _, mine, theirs = self.aligned(other)
        return bool(np.all(mine == theirs))

    def __mul__(self, other: "Table") -> "Table":
        variables, mine, theirs = self.aligned(other)
        return Table.of(variables, mine * theirs)

    def __truediv__(self, other: "Table") -> "Table":
        variables, mine, theirs = self.aligned(other)
        return Table.of(variables, _divide(mine, theirs))

    def without(self, summed: Collection[Variable]) -> "Table":
        axes = tuple(axis for axis, v in enumerate(self.variables) if v in summed)
        return Table.of((v for v in self.variables if v not in summed), self.values.sum(axis=axes))

    def renamed(self, names: Mapping[Variable, Variable]) -> "Table":
        """Two variables that get one name get one value."""
        named = [names.get(v, v) for v in self.variables]
        distinct = list(dict.fromkeys(named))
        if len(distinct) == len(named):
            return Table(tuple(named), self.values)
        return Table.of(distinct, np.einsum(self.values, [distinct.index(v) for v in named], range(len(distinct))))


UNIT = Table.of((), 1)


def contract(factors: Iterable[Table], keep: Collection[Variable]) -> Table:
    """Multiply, and sum out all other variables, each time the one that needs the smallest table."""
    tables = list(factors)
    summed = sorted({v for table in tables for v in table.variables if v not in keep})

    def cells(variable: Variable) -> int:
        return math.prod({v: k for t in tables if variable in t.variables for v, k in t.states.items()}.values())

    while summed:
        spend(len(summed) * len(tables) // 50)
        variable = min(summed, key=cells)
        summed.remove(variable)
        merged = math.prod((table for table in tables if variable in table.variables), start=UNIT)
        tables = [*(table for table in tables if variable not in table.variables), merged.without([variable])]
    return math.prod(tables, start=UNIT)
