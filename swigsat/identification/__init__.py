"""Questions about one graph that fixing answers: identification, the po-calculus, and restricted interventions."""
