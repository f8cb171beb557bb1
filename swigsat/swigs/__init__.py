"""The single-world intervention graph of a user's graph, and what it says about distributions."""
