"""What the attributes of a vertex or an edge mean, in dagitty, DOT, GML and networkx."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache
from urllib.parse import unquote

from swigsat.graphs.draft import ARROWS, Draft, point, shown

# The writers put a vertex's name here, percent-encoded, if the format cannot spell it.
ENCODED_NAME = "encoded_name"

MARK_WORDS = {
    **dict.fromkeys(("latent", "unobserved", "hidden", "unmeasured"), "latent"),
    **dict.fromkeys(("exposure", "treatment"), "exposure"),
    **{mark: mark for mark in ("outcome", "adjusted", "selected")},
}
_OBSERVED = ("observed", "measured", "observable")
_KIND_KEYS = ("role", "type", "kind", "status", "node_type", "edge_type")
_TRUTH = {
    **dict.fromkeys(("1", "1.0", "true", "t", "yes", "y"), True),
    **dict.fromkeys(("0", "0.0", "false", "f", "no", "n"), False),
}
_EDGE_WORDS = {
    **{arrow: arrow for arrow in ARROWS},
    **dict.fromkeys(("bidirected", "bidirectional", "bi-directed", "confounded", "confounding"), "<->"),
    "directed": "->",
    "undirected": "--",
}


def truth(value: object) -> bool | None:
    return _TRUTH.get(str(value).strip().lower())


def arrow_named(word: object) -> str | None:
    return _EDGE_WORDS.get(str(word).strip().lower())


@lru_cache(maxsize=1024)
def _resembled(word: str, known: tuple[str, ...]) -> str | None:
    return next(iter(get_close_matches(word.lower(), known, n=1, cutoff=0.8)), None)


def warn_of_typo(draft: Draft, owner: str, word: str, known: Iterable[str] = (*MARK_WORDS, *_OBSERVED)) -> None:
    if meant := _resembled(word[:40], tuple(known)):
        draft.warn(f"the mark {shown(word)} on {owner} is ignored; did you mean {meant!r}?")


def read_encoded_name(draft: Draft, name: str, value: object) -> None:
    draft.renamed[name] = unquote(str(value))


def _flag(draft: Draft, owner: str, key: str, value: object) -> bool:
    answer = truth(value)
    if answer is None:
        draft.refuse(f"{key}={shown(str(value))} on {owner} is neither true nor false")
    return answer


def _given(attributes: Mapping[str, object]) -> dict[str, object]:
    """Graphviz gives an unset attribute as empty text, and pandas as NaN."""
    return {
        str(key).lower().removeprefix("is_"): value
        for key, value in attributes.items()
        if str(value) not in ("", "None", "nan")
    }


def read_vertex(draft: Draft, name: str, attributes: Mapping[str, object]) -> None:
    """Add a vertex whose marks have values: `latent=true`, `observed="no"` or `role="exposure"`."""
    draft.vertex(name)
    for key, value in _given(attributes).items():
        word = str(value).lower()
        if key in MARK_WORDS:
            if word == key or _flag(draft, name, key, value):
                draft.marks[MARK_WORDS[key]].add(name)
        elif key in _OBSERVED:
            if not _flag(draft, name, key, value):
                draft.marks["latent"].add(name)
        elif key in _KIND_KEYS:
            if word in MARK_WORDS:
                draft.marks[MARK_WORDS[word]].add(name)
            elif word not in _OBSERVED:
                warn_of_typo(draft, name, word)
        elif key == "pos" and isinstance(value, Iterable) and (place := point(value)):
            draft.positions[name] = (place[0], 0.0 - place[1])  # y runs up in Graphviz and matplotlib
        elif key == "bidirected" and truth(value):
            draft.stand_ins.add(name)
        elif key == ENCODED_NAME:
            read_encoded_name(draft, name, value)
        else:
            warn_of_typo(draft, name, key)


def _drawn_arrow(direction: str, tail: str, head: str) -> str:
    """The ends that Graphviz draws: `dir` says which are drawn at all, and the shapes say how."""
    ends = []
    for shape, drawn, tip in ((tail, ("back", "both"), "<"), (head, ("forward", "both"), ">")):
        ends.append("-" if direction not in drawn or shape == "none" else "o" if shape == "odot" else tip)
    return "-".join(ends).replace("---", "--")


def read_edge(draft: Draft, u: str, v: str, attributes: Mapping[str, object], direction: str = "forward") -> None:
    """Add an edge, which is `u -> v` unless its attributes say otherwise."""
    given, owner = _given(attributes), f"the edge from {u} to {v}"
    direction = str(given.get("dir", direction)).lower()
    if direction not in ("forward", "back", "both", "none"):
        draft.refuse(f"dir={shown(direction)} on {owner} is not forward, back, both or none")
    arrow = _drawn_arrow(direction, str(given.get("arrowtail")), str(given.get("arrowhead")))
    for key, value in given.items():
        if arrow_named(key) == "<->":
            arrow = "<->" if _flag(draft, owner, key, value) else arrow
        elif key in (*_KIND_KEYS, "arrow", "key") and (named := arrow_named(value)):
            arrow = named
        elif MARK_WORDS.get(key) == "latent" and truth(value):
            draft.warn(f"{owner} is marked {key} but is read as {arrow}; a hidden cause needs bidirected=True")
        else:
            warn_of_typo(draft, owner, str(value) if key in _KIND_KEYS else key, ["bidirected"])
    draft.edge(u, arrow, v)
