"""Users' names as LaTeX that prints them and does nothing else."""

import re

_SPECIAL = {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    **{character: "\\" + character for character in "#$%&_{}"},
}


def escaped(text: str) -> str:
    """For text mode."""
    return "".join(_SPECIAL.get(c, c if c.isprintable() else " ") for c in text)


def math_name(name: str) -> str:
    """For math mode. A letter and a number, such as L2, get the papers' subscript."""
    if match := re.fullmatch(r"([A-Za-z])([0-9]*)", name):
        return f"{match[1]}_{{{match[2]}}}" if match[2] else name
    return rf"\textit{{{escaped(name)}}}"
