"""Test a Python function against a definition on every small graph."""
