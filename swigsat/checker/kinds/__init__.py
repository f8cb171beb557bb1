"""One module for each `kind` of certificate.

Each has a `Certificate` record, and `check(certificate)`, which raises `Rejected` or returns notes for the reader.
"""
