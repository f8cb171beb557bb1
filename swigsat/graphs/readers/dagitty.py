"""dagitty's current format, of which text such as `A->M; M->Y; A<->Y` is the part inside the braces.

Comments, commas, `-->` and names beyond ASCII are read too, though dagitty refuses them.
"""

from itertools import pairwise, product
from typing import NoReturn

from swigsat.graphs.attributes import ENCODED_NAME, MARK_WORDS, read_encoded_name, truth, warn_of_typo
from swigsat.graphs.draft import Draft, point, shown
from swigsat.graphs.readers.tokens import HEADER, NAMES, Token, check_spaces, tokenize

_ROLES = {
    **dict.fromkeys(("exposure", "source", "e"), "exposure"),
    **dict.fromkeys(("outcome", "target", "o"), "outcome"),
    **dict.fromkeys(("latent", "unobserved", "l", "u"), "latent"),
    **dict.fromkeys(("adjusted", "a"), "adjusted"),
    **dict.fromkeys(("selected", "s"), "selected"),
}
_ANY_ROLE = _ROLES | MARK_WORDS


def read(text: str, draft: Draft) -> None:
    header = HEADER.search(text)
    tokens = tokenize(text, header, draft)
    _Parser(tokens, draft).statements(grouped=False)
    check_spaces(tokens, draft)
    if header and (kind := header["type"].lower()) in ("mag", "pag"):
        draft.line = 0
        draft.warn(f"this {kind} is read as a DAG, in which A -> B alone rules out a hidden cause of both")


class _Parser:
    def __init__(self, tokens: list[Token], draft: Draft) -> None:
        self.tokens, self.at, self.draft = tokens, 0, draft

    def _sees(self, kind: str, ahead: int = 0) -> bool:
        return self.tokens[self.at + ahead].kind == kind

    def _take(self) -> Token:
        token = self.tokens[self.at]
        self.at += 1
        self.draft.line = token.line
        return token

    def _unexpected(self, token: Token, wanted: str) -> NoReturn:
        if token.kind == '"':
            self.draft.refuse("this double quote is never closed")
        found = "the end of the graph" if token.kind == "end" else shown(token.text)
        odd = len(token.kind) == 1 and token.kind not in "{}[];,"
        advice = "; edges are ->, <- and <->, and a name with such a character needs double quotes" if odd else ""
        self.draft.refuse(f"expected {wanted}, but found {found}{advice}")

    def _word(self, wanted: str) -> str:
        token = self._take()
        if token.kind not in NAMES:
            self._unexpected(token, wanted)
        if token.kind == "bare":
            return token.text
        parts = [token.text]
        while self._sees("+") and self._sees("quoted", 1):
            self._take()
            parts.append(self._take().text)
        word = "".join(part[1:-1] for part in parts).replace("\\\n", "").replace('\\"', '"')
        if "\n" in word:
            self.draft.refuse(f"the quote before {shown(word.splitlines()[0])} is not closed on its line")
        return word

    def statements(self, grouped: bool) -> list[str]:
        """Up to the closing brace. Returns every vertex that they name."""
        named: dict[str, None] = {}
        while (token := self.tokens[self.at]).kind not in ("}", "end"):
            if token.kind in (";", ","):
                self._take()
            elif self._sees("=", 1):
                self._word("a name")
                self._take()
                self._word("a value")
            elif token.text in ("graph", "node", "edge") and self._sees("[", 1):
                self._take()
                self._defaults(token.text)
            else:
                named |= dict.fromkeys(self._chain(grouped))
        self._take()
        return list(named)

    def _defaults(self, keyword: str) -> None:
        for key in self._attributes():
            if key.lower() in _ANY_ROLE or key in ("dir", "arrowhead", "observed"):
                self.draft.refuse(f"{keyword} [{key}] is ambiguous; mark each one, or put a vertex's name in quotes")

    def _chain(self, grouped: bool) -> list[str]:
        start = self.at
        ends, arrows = [self._end()], []
        if self._sees("[") and self.tokens[self.at - 1].kind != "}":
            self._marks(ends[0][0])
        while self._sees("arrow"):
            arrows.append(self._take().text)
            ends.append(self._end())
            if self._sees("[") and self._arrow_follows_attributes():
                self._marks(ends[-1][0])
        if not arrows and not grouped:
            self._check_list(start)
        if self._sees("[") and not arrows:
            self._unexpected(self._take(), "an edge or a name (a group takes no marks)")
        attributes = self._attributes()
        for key, value in attributes.items():
            if not value or key.lower() in MARK_WORDS:
                self.draft.warn(f"[{key}] after an edge marks nothing; mark the vertex on its own, as in X [{key}]")
        if attributes.get("dir", "forward") != "forward":
            self.draft.refuse("dir= belongs to DOT, and this is not valid DOT; write the edge with ->, <- or <->")
        bend = point(attributes.get("pos", ""))
        for arrow, (left, right) in zip(arrows, pairwise(ends), strict=True):
            self.draft.expect_edges(len(left) * len(right))
            for u, v in product(left, right):
                self.draft.edge(u, arrow, v, bend)
        return [name for end in ends for name in end]

    def _arrow_follows_attributes(self) -> bool:
        ahead = self.at
        while self.tokens[ahead].kind not in ("]", "end"):
            ahead += 1
        after_name = self.tokens[self.at - 1].kind in NAMES
        return after_name and self.tokens[ahead].kind == "]" and self.tokens[ahead + 1].kind == "arrow"

    def _check_list(self, at: int) -> None:
        """In `a, b -> c` and `a -> b, c` the comma may join names or separate statements."""
        around = [token.kind for token in self.tokens[max(at - 3, 0) : at + 4]]
        if self.at == at + 1 and (around[-3::2] == [",", "arrow"] or around[:3:2] == ["arrow", ","]):
            self.draft.refuse(
                f"the comma beside {self.tokens[at].text} is ambiguous; "
                "write {a b} -> c for several edges, or put ; between statements"
            )

    def _end(self) -> list[str]:
        """A vertex or a group."""
        token = self.tokens[self.at]
        if token.text == "subgraph":
            self._take()
            if not self._sees("{"):
                self._word("a group")
            if not self._sees("{"):
                self._unexpected(self._take(), "{")
        if self._sees("{"):
            self._take()
            return self.statements(grouped=True)
        name = self._word("a name")
        if token.kind == "bare" and "-" in name[1:]:
            self.draft.refuse(
                f'{name} is ambiguous; write "{name}" in double quotes if it is a name, or -> for an edge'
            )
        self.draft.vertex(name)
        return [name]

    def _attributes(self) -> dict[str, str]:
        attributes = {}
        while self._sees("["):
            self._take()
            while not self._sees("]"):
                if self._sees(",") or self._sees(";"):
                    self._take()
                    continue
                key = self._word("a mark or ]")
                attributes[key] = ""
                if self._sees("="):
                    self._take()
                    attributes[key] = self._word("a value")
                elif key[:1].isdigit() and "pos" not in attributes:
                    self.draft.refuse(f"[{key}] is not a mark; a name with brackets needs double quotes")
            self._take()
        return attributes

    def _marks(self, name: str) -> None:
        attributes = self._attributes()
        for key, value in attributes.items():
            if not value and key not in MARK_WORDS and self._sees("arrow"):
                self.draft.refuse(f"{name}[{key}] is ambiguous; a name with brackets needs double quotes")
            if mark := _ANY_ROLE.get(key.lower()):
                self.draft.marks[mark].add(name)
                if key not in _ROLES:
                    self.draft.warn(f"{name} [{key}] is read as {mark}, though dagitty ignores it; write [{mark}]")
                if truth(value) is False:
                    self.draft.warn(f"{name} is read as {mark}, since dagitty ignores the value in {key}={value}")
            elif key == "observed":
                if truth(value) is False:
                    self.draft.marks["latent"].add(name)
            elif key == "pos" and (place := point(value)):
                self.draft.positions[name] = place
            elif key == ENCODED_NAME:
                read_encoded_name(self.draft, name, value)
            else:
                warn_of_typo(self.draft, name, key)
