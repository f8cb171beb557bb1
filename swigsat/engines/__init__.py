"""The searches. Nothing here is trusted: what an engine finds goes through the checker or the reference."""
