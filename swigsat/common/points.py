"""The state spaces on which identities are tested. Two states could conceal a dependence, but more cost more."""

HIDDEN_STATES = 3
_LARGEST_MIXED = 4
_LARGEST_TERNARY = 5


def state_spaces(size: int) -> list[list[int]]:
    """For each test, the number of states of each vertex. On small graphs each vertex has two, then three."""
    if size > _LARGEST_MIXED:
        return [[2] * size]
    return [[2 + (v + shift) % 2 for v in range(size)] for shift in (0, 1)]


def hidden_states(size: int) -> int:
    return HIDDEN_STATES if size <= _LARGEST_TERNARY else 2


def describe_state_spaces(size: int, smallest: int = 1) -> str:
    def described(noun: str, small: str, largest: int) -> str:
        if smallest > largest:
            return f"{noun} with 2 states"
        return f"{noun} with {small} states" + (f" (2 above {largest} vertices)" if size > largest else "")

    variables = described("variables", "2 and 3", _LARGEST_MIXED)
    return f"{variables} and {described('hidden causes', str(HIDDEN_STATES), _LARGEST_TERNARY)}"
