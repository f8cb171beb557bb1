"""Tetrad's text format: `Graph Nodes:`, with latent ones in parentheses, then `Graph Edges:`, one to a line."""

import re

from swigsat.common.errors import nearest
from swigsat.graphs.draft import Draft, shown

HEADER = re.compile(r"^[^\S\n]*+Graph Nodes:", re.IGNORECASE | re.MULTILINE)
_SECTION = re.compile(r"(Graph [A-Za-z ]+|[A-Za-z ]*(?:triples|lines)[^:]*):(.*)", re.IGNORECASE)
_ARROW = re.compile(r"\s([-<o]-[->o]|->|<-)\s")


def read(text: str, draft: Draft) -> None:
    section, seen = "", set()
    for draft.line, raw in enumerate(text.split("\n"), 1):
        line = raw.strip()
        if heading := _SECTION.fullmatch(line[:200]):
            section, line = heading[1].lower(), line[heading.start(2) :].strip()
            if section == "graph nodes" and section in seen:
                draft.refuse("there is a second graph; a file holds one")
            seen.add(section)
        if not line or line.startswith(("#", "//")):
            continue
        if section == "graph nodes":
            _read_nodes(line, draft)
        elif section == "graph edges":
            _read_edge(line, draft)
    if "graph edges" not in seen:
        draft.line = 0
        draft.refuse("`Graph Nodes:` is not followed by `Graph Edges:`")


def _read_nodes(line: str, draft: Draft) -> None:
    for word in filter(None, map(str.strip, line.split(next((sign for sign in ";," if sign in line), None)))):
        latent = word[0] == "(" and word[-1] == ")"
        name = word[1:-1] if latent else word
        draft.vertex(name)
        if latent:
            draft.marks["latent"].add(name)


def _read_edge(line: str, draft: Draft) -> None:
    parts = _ARROW.split(re.sub(r"^\d+\.\s+", "", line), maxsplit=1)
    if len(parts) != 3:
        draft.refuse(f"expected an edge such as `1. X --> Y`, but found {shown(line)}")
    tail, arrow, rest = (part.strip() for part in parts)
    # An edge may be followed by its properties, such as `dd nl`, and by bootstrap frequencies in brackets.
    head = rest if rest in draft.vertices else re.sub(r"(\s+(dd|nl|pd|pl)\b)*(\s+\[.*)?$", "", rest[:2000], count=1)
    for name in (tail, head):
        if name not in draft.vertices:
            draft.refuse(f"{shown(name)} is not among the Graph Nodes{nearest(name, draft.vertices)}")
    draft.edge(tail, arrow, head)
