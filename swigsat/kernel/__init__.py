"""What a verdict trusts: parsing, the normal form, the plain translation to clauses, and the proof rules.

Certificates refer to the kernel's terms by digest and to its clauses by position. A change to either
is a new certificate format.
"""
