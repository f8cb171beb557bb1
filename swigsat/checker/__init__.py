"""Confirms certificates with the kernel and the reference. It imports no engine and no solver."""
