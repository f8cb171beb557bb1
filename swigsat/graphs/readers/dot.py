"""DOT, as Graphviz itself reads it."""

import os
import re
import tempfile
from itertools import pairwise
from typing import Any

from swigsat.graphs.attributes import read_edge, read_vertex
from swigsat.graphs.draft import MAX_VERTICES, Draft
from swigsat.graphs.readers.tokens import HEADER, NAMES, Token, check_spaces, tokenize

_STDERR = 2


class NotDot(Exception):
    """Graphviz's complaint."""


def _parse(text: str) -> Any:
    """Graphviz reports only to the C library's standard error, and reads `2x` as two names with just a warning."""
    import pygraphviz

    graph = pygraphviz.AGraph()
    with tempfile.TemporaryFile() as log:
        saved = os.dup(_STDERR)
        os.dup2(log.fileno(), _STDERR)
        try:
            graph.from_string(text)
        except pygraphviz.DotError:
            graph = None
        finally:
            os.dup2(saved, _STDERR)
            os.close(saved)
        log.seek(0)
        complaint = log.read().decode(errors="replace")
    if graph is None or "syntax" in complaint:
        raise NotDot(re.sub(r"^(Error|Warning): ", "", complaint.partition("\n")[0]))
    return graph


def _check_size(tokens: list[Token], draft: Draft) -> None:
    """Graphviz would expand `{...} -> {...}` into all its edges before any could be counted."""
    names, edges, last, depth = 0, 0, 0, 0
    opened: list[tuple[int, int]] = []
    distinct = set()
    for i, token in enumerate(tokens):
        depth += (token.kind == "[") - (token.kind == "]")
        tails = last if tokens[i - 1].kind == "arrow" else 0
        if token.kind == "{":
            opened.append((names, tails))
        elif token.kind == "}":
            before, tails = opened.pop()
            last = names - before
            edges += tails * last
        elif token.kind in NAMES and not depth:
            names, edges, last = names + 1, edges + tails, 1
            distinct.add(token.text.strip('"'))
    draft.line = 0
    draft.expect_edges(edges)
    if len(distinct) > 2 * MAX_VERTICES:
        draft.refuse(f"the graph has more than the limit of {MAX_VERTICES:,} vertices")


def read(text: str, draft: Draft) -> None:
    header = HEADER.search(text)
    assert header
    tokens = tokenize(text, header, draft)
    _check_size(tokens, draft)
    names = (token.text for before, token in pairwise([tokens[-1], *tokens]) if before.kind != "=")
    if any(name.startswith('"%') or name == '""' for name in names):
        raise NotDot("a name cannot be empty or start with %")
    start = header.start("header")
    graph = _parse("\n" * text.count("\n", 0, start) + text[start : tokens[-1].end])
    check_spaces(tokens, draft)
    draft.line = 0
    node_keys, edge_keys = graph.node_attr.keys(), graph.edge_attr.keys()  # an item's own keys omit its defaults
    nodes = {str(node): {key: node.attr[key] or "" for key in node_keys} for node in graph.nodes()}
    edges = [(str(e[0]), str(e[1]), {key: e.attr[key] or "" for key in edge_keys}) for e in graph.edges()]
    edges = [edge for edge in edges if "invis" not in edge[2].get("style", "")]  # these only steer the layout
    touched = {end for edge in edges for end in edge[:2]}
    for name, attributes in nodes.items():
        style = attributes.get("style", "")
        if "invis" not in style or name in touched:
            read_vertex(draft, name, attributes)
        if re.search("dashed|dotted|invis", style) and name in touched and name not in draft.marks["latent"]:
            draft.warn(f"{name} has style={style} but is read as observed; add latent=true if it is hidden")
    for u, v, attributes in edges:
        read_edge(draft, u, v, attributes, "forward" if graph.directed else "none")
    labels = {name: attributes.get("label", "") for name, attributes in nodes.items()}
    numbered = all(name.isdecimal() and label.strip() not in ("", r"\N") for name, label in labels.items())
    if numbered and len(set(labels.values())) == len(labels):
        draft.renamed = labels | draft.renamed
