"""The state spaces on which identities are tested."""

HIDDEN_STATES = 3  # two could conceal a dependence
LARGEST_MIXED = 4


def state_spaces(size: int) -> list[list[int]]:
    """For each test, the number of states of each vertex. On small graphs each vertex has two, then three."""
    if size > LARGEST_MIXED:
        return [[2] * size]
    return [[2 + (v + shift) % 2 for v in range(size)] for shift in (0, 1)]


def describe_state_spaces(size: int) -> str:
    beyond = f" (2 only, above {LARGEST_MIXED} vertices)" if size > LARGEST_MIXED else ""
    return f"variables with 2 and 3 states{beyond} and hidden causes with {HIDDEN_STATES}"
