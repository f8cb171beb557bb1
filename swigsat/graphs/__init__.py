"""Users' own graphs: the model of one, and reading and writing it."""
