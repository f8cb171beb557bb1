"""Whatever a user passes as a graph, as a `CausalGraph`. The content decides the format."""

import os
import re
import warnings
from collections.abc import Callable
from unicodedata import normalize

import networkx as nx

from swigsat.common.errors import InputError
from swigsat.common.files import MEGABYTE, PathLike, read_text
from swigsat.graphs import GraphWarning
from swigsat.graphs.conversion import from_networkx
from swigsat.graphs.draft import Draft, shown
from swigsat.graphs.model import CausalGraph
from swigsat.graphs.readers import bnlearn, dagitty, dot, gml, legacy, table, tetrad, tokens

GraphLike = CausalGraph | nx.DiGraph | PathLike  # type: ignore[type-arg]

MAX_TABLE = 32 * MEGABYTE  # a matrix spends most of its size on zeros
MAX_TEXT = 4 * MEGABYTE

_ARROW = re.compile(r"->|<-|[→←↔]")
_GRAPH_TEXT = re.compile(r"[\n;{]|--|@-|\so-o\s|\]\[")
_FILE_NAME = re.compile(r"[^\n]*(\.(txt|dag|dagitty|dot|gv|gml|csv|tsv)|/[^\s\]}]*)", re.IGNORECASE)
_INVISIBLE = re.compile("[\ufeff\u200b]")


def load_graph(source: GraphLike) -> CausalGraph:
    """Read a graph from a file, from text such as `A->M; M->Y; A<->Y`, or from a networkx graph.

    Files and text may be dagitty (current or legacy), DOT, GML, Tetrad text, a bnlearn model string, or a CSV edge
    list or adjacency matrix. Anything doubtful that did not stop the reading is issued as a `GraphWarning`,
    and kept in the result's `warnings`.
    """
    if isinstance(source, CausalGraph):
        return source
    graph = _read(source)
    for message in graph.warnings:
        warnings.warn(message, GraphWarning, stacklevel=2)
    return graph


def _read(source: object) -> CausalGraph:
    if isinstance(source, nx.Graph):
        return from_networkx(source)
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"a graph is a path, text such as 'A->Y', or a networkx DiGraph, not {type(source).__name__}")
    path = os.fspath(source)
    if os.path.exists(path):
        return parse_graph(read_text(path, MAX_TABLE), path)
    if isinstance(source, str) and (_ARROW.search(path) or _looks_like_text(path)):
        return parse_graph(path.replace("\r\n", "\n").replace("\r", "\n"))
    hint = "" if _FILE_NAME.fullmatch(path) else '; a graph given as text has edges, as in "A->Y"'
    raise InputError(f"{path[:300] or shown(path)}: no such file{hint}")


def _looks_like_text(source: str) -> bool:
    return len(source) > 4096 or (bool(_GRAPH_TEXT.search(source)) and not _FILE_NAME.fullmatch(source))


def _tidied(text: str) -> str:
    """Without the differences that nobody can see, and the code fence of text that was pasted."""
    if not text.isascii():
        text = normalize("NFC", _INVISIBLE.sub("", text)).replace("\xa0", " ")
    return re.sub(r"(?m)^ *```[\w{} ]*$", "", text) if "```" in text else text


def _reader(text: str, origin: str) -> Callable[[str, Draft], None]:
    # A test for one character, before each pattern, spares a large matrix most of the searches.
    if ":" in text and tetrad.HEADER.search(text):
        return tetrad.read
    braces, brackets = "{" in text and tokens.HEADER.search(text), "[" in text and gml.HEADER.search(text)
    if braces and not (brackets and brackets.start() < braces.start()):
        return dot.read if braces["type"].lower().endswith("graph") else dagitty.read
    if brackets:
        return gml.read
    if "[" in text and bnlearn.HEADER.search(text) and "->" not in text and "@" not in text:
        return bnlearn.read
    directed = any(sign in text for sign in "<>→←↔") and _ARROW.search(text)
    arrows = directed or ("-" in text and re.search(r"--|@-[-@]| o-o ", text))
    if table.has_edge_header(text) or (origin.lower().endswith((".csv", ".tsv")) and not arrows):
        return table.read
    if arrows and re.search(r"""[,\t]["' ]*<?-+>["' ]*([,\t]|$)""", text, re.MULTILINE) and "[" not in text:
        return table.read
    if not directed and legacy.recognizes(text):
        return legacy.read
    if arrows or ("[" in text and re.search(r"\w\s*\[[a-z]", text)) or (not origin and "\n" not in text):
        return dagitty.read
    return table.read


def parse_graph(text: str, origin: str = "") -> CausalGraph:
    """`origin` is the name of the file that the text came from."""
    draft = Draft(origin)
    text = _tidied(text)
    if not text.strip():
        draft.refuse("the graph is empty")
    if "\0" in text:
        draft.refuse("this is not text; save the graph as text in the UTF-8 encoding")
    if re.match(r'\s*(<\?xml|<graphml|<!DOCTYPE|<html|\{\s*"[^"]*"\s*:|\[\s*[\[{])', text):
        draft.refuse("XML, HTML and JSON are not read; save the graph as dagitty, DOT, GML, Tetrad text or CSV")
    read = _reader(text, origin)
    if len(text) > (limit := MAX_TABLE if read is table.read else MAX_TEXT):
        draft.refuse(f"larger than the limit of {limit // MEGABYTE} MB for this format")
    try:
        read(text, draft)
    except dot.NotDot as complaint:  # dagitty also takes `digraph { ... }`, with its own edges and marks
        draft = Draft(origin)
        try:
            dagitty.read(text, draft)
        except InputError as error:
            raise InputError(f"{error} (Graphviz says: {complaint})") from None
    return draft.finish()
