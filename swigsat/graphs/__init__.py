"""Users' own graphs: the model of one, and reading and writing it."""


class GraphWarning(UserWarning):
    """A graph was read, but perhaps not as its author meant."""
