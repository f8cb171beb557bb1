"""Clauses in the standard formats of other solvers and checkers."""

from collections.abc import Iterable, Sequence

from swigsat.kernel.circuit import Clause


def _variables(clauses: Sequence[Clause]) -> list[int]:
    return sorted({abs(literal) for clause in clauses for literal in clause})


def _commented(marker: str, comments: Iterable[str]) -> str:
    return "".join(f"{marker} {line}\n" for comment in comments for line in comment.splitlines())


def dimacs(clauses: Sequence[Clause], comments: Iterable[str] = ()) -> str:
    header = f"p cnf {max(_variables(clauses), default=0)} {len(clauses)}\n"
    return _commented("c", comments) + header + "".join(" ".join(map(str, [*c, 0])) + "\n" for c in clauses)


def smtlib_assertions(variables: Iterable[int], clauses: Iterable[Clause]) -> str:
    lines = [f"(declare-const x{v} Bool)\n" for v in variables]
    for clause in clauses:
        literals = " ".join(f"x{literal}" if literal > 0 else f"(not x{-literal})" for literal in clause)
        lines.append(f"(assert (or {literals}))\n" if len(clause) > 1 else f"(assert {literals or 'false'})\n")
    return "".join(lines)


def smtlib(clauses: Sequence[Clause], comments: Iterable[str] = ()) -> str:
    body = smtlib_assertions(_variables(clauses), clauses)
    return f"{_commented(';', comments)}(set-logic QF_UF)\n{body}(check-sat)\n"


def drup(lrat: Iterable[str]) -> str:
    """An LRAT proof without its numbers and hints."""
    return "".join(" ".join(words[1 : words.index("0") + 1]) + "\n" for words in map(str.split, lrat))
