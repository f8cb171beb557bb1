"""bnlearn's model strings, such as `[A][B][C|A:B]`, alone or as R prints and quotes them."""

import re

from swigsat.common.errors import nearest
from swigsat.graphs.draft import Draft, shown

HEADER = re.compile(r"""(?:^|["'])[^\S\n]*+\[[^\[\]]++\]\s*+(?:\[|["']|\Z)""", re.MULTILINE)
_FAMILY = re.compile(r"\[([^\[\]]*+)\]")
_R_INDEX = re.compile(r'^ *+\[\d+\](?= +")', re.MULTILINE)


def read(text: str, draft: Draft) -> None:
    pieces = _FAMILY.split(_R_INDEX.sub("", re.sub(r"(?m)^ *+#.*", "", text)))
    families: dict[str, tuple[int, list[str]]] = {}
    draft.line = 1
    for i, piece in enumerate(pieces):
        if i % 2:
            child, bar, parents = (part.strip() for part in piece.replace("\n", "").partition("|"))
            if child in families:
                draft.refuse(f"the model string lists {shown(child)} twice")
            draft.vertex(child)
            families[child] = (draft.line, [parent.strip() for parent in parents.split(":")] if bar else [])
        elif re.search(r"[\[\]|]" if i in (0, len(pieces) - 1) else r"[\[\]|\w]", piece):
            draft.refuse(f"expected [vertex] or [vertex|parent:parent], but found {shown(piece.strip())}")
        elif re.search(r"\w", piece):
            draft.warn(f"text outside the model string is ignored: {shown(piece.strip())}")
        draft.line += piece.count("\n")
    for child, (draft.line, listed) in families.items():
        for parent in listed:
            if parent not in families:
                draft.refuse(
                    f"{shown(parent)}, a parent of {child}, has no [...] of its own{nearest(parent, families)}"
                )
            draft.edge(parent, "->", child)
