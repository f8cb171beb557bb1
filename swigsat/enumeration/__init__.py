"""Find, list, count and compare the small graphs that meet definitions."""
