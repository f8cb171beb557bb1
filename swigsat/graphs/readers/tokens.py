"""The words of dagitty and DOT text, and the slips in it that those programs pass over in silence."""

import re
from collections import Counter
from typing import NamedTuple

from swigsat.graphs.draft import MAX_NESTING, Draft, shown

HEADER = re.compile(
    r"""(?:^|(?<=['"(]))[^\S\n]*+(?P<header>(?:strict\s++)?(?P<type>dag|mag|pdag|pag|graph|digraph)\b"""
    r"""\s*+(?:[\w.-]++|"[^"\n]*+")?\s*+(?://[^\n]*+\s*+)?)\{""",
    re.IGNORECASE | re.MULTILINE,
)
_TOKEN = re.compile(
    r"""[^\S\n]*+(?:
      (?P<arrow><--?>|-?->|@-[->@]|[-<]-@|(?<=[\w"}][ \t])(?:o-[->o]|[-<]-o)(?=[ \t]+[\w"{])|<--?|---?|[→←↔])
    | (?P<bare>-?[\w.\u0300-\u036f]++(?:-[\w.]++)*+)
    | (?P<newline>\n)
    | (?P<quoted>"(?:[^"\\]|\\.)*+"|(?<!\w)'[^'\n]*+'|“[^“”\n]*+”)
    | (?P<comment>(?:(?<![\w.])\#|//)[^\n]*+|/\*.*?(?:\*/|\Z))
    | (?P<html>=\s*+<(?:[^<>]|<[^<>]*+>)*+>)
    | (?P<sign>.)
    | \Z)""",
    re.VERBOSE | re.DOTALL,
)
_COMMENT = re.compile(r"(?:#|//).*|(?s:/\*.*?(?:\*/|\Z))")
_EDGE = re.compile(r"->|<-(?!\s*[\w.:]+\s*\()")  # the exception is R's assignment
_SYMBOL = re.compile(r"(?!o$)[A-Za-z][0-9]*")  # not a word, nor the circle of an edge
NAMES = ("bare", "quoted")


class Token(NamedTuple):
    """`kind` is `bare`, `quoted`, `arrow`, `html`, `end`, or the sign itself."""

    kind: str
    text: str
    line: int
    end: int


def _skip(draft: Draft, text: str, line: int) -> None:
    """Text around the graph, such as a title or the R call that holds it, unless it could be part of one."""
    plain = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    for found, cause in ((HEADER.search(plain), "a second graph"), (_EDGE.search(plain), "an edge outside the graph")):
        if found:
            draft.line = line + plain.count("\n", 0, found.start())
            draft.refuse(f"there is {cause}; a file holds one graph, within one pair of braces")
    if word := re.search(r"\w.*", plain):
        draft.line = line + plain.count("\n", 0, word.start())
        ignored = text.split("\n")[draft.line - line]
        draft.warn(f"text outside the graph is ignored: {shown(ignored.strip())}")


def tokenize(text: str, header: re.Match[str] | None, draft: Draft) -> list[Token]:
    """The tokens between the header's braces, or of all the text. The last is `end`."""
    draft.expect_edges(text.count("->"))
    start = header.end() if header else 0
    if header:
        _skip(draft, text[: header.start("header")], 1)
    line = 1 + text.count("\n", 0, start)
    opened = [line] if header else []
    tokens: list[Token] = []
    for match in _TOKEN.finditer(text, start):
        kind = match.lastgroup
        if kind == "newline":
            line += 1
            continue
        if kind is None:
            break
        word = match[kind]
        draft.line = line
        if kind == "sign":
            kind = word
            if word == "{":
                opened.append(line)
                if len(opened) > MAX_NESTING:
                    draft.refuse(f"braces are nested past the limit of {MAX_NESTING}")
            elif word == "}":
                if not opened:
                    draft.refuse("this } closes nothing")
                opened.pop()
                if header and not opened:
                    _skip(draft, text[match.end() :], line)
                    return [*tokens, Token("end", "", line, match.end())]
        if kind != "comment":
            tokens.append(Token(kind, word, line, match.end()))
        elif word[0] == "#" and tokens and tokens[-1].kind == "arrow":
            draft.refuse(f"{shown(word)} is a comment; a name that starts with # needs double quotes")
        line += word.count("\n")
    if opened:
        draft.line = opened[-1]
        draft.refuse("this { is never closed")
    return [*tokens, Token("end", "", line, len(text))]


def check_spaces(tokens: list[Token], draft: Draft) -> None:
    """`Body mass -> y` is legal, and declares `Body` beside `mass -> y`. Few authors mean that."""
    pairs: list[int] = []
    uses: Counter[str] = Counter()
    depth = 0
    for i, token in enumerate(tokens):
        depth += (token.kind in ("{", "[")) - (token.kind in ("}", "]"))
        if token.kind == "bare":
            uses[token.text] += 1
            if not depth and i > 0 and tokens[i - 1].kind == "bare" and tokens[i - 1].line == token.line:
                pairs.append(i)
    paired = Counter(tokens[j].text for j in {j for i in pairs for j in (i - 1, i)})
    repeats = Counter((tokens[i - 1].text, tokens[i].text) for i in pairs)
    for i in pairs:
        first, second = tokens[i - 1].text, tokens[i].text
        before, after = tokens[i - 2].kind, tokens[i + 1].kind  # index -1 is `end`
        if "=" in (before, after) or first in (second, "subgraph") or second == "subgraph":
            continue
        draft.line = tokens[i].line
        advice = f'write "{first} {second}" in double quotes if it is one name, or put ; between two'
        symbols = all(_SYMBOL.fullmatch(word) for word in (first, second))
        if (before == "arrow") == (after in ("arrow", "[")):
            # As in `a -> b c -> d`, or in a list of vertices: suspect only if the words never part.
            doubtful = uses[first] == uses[second] == repeats[first, second] and not symbols
        else:
            stray = second if before == "arrow" else first
            if uses[stray] == paired[stray] and not symbols:
                draft.refuse(f"{first} {second} is ambiguous; {advice}")
            doubtful = uses[stray] == 1 or not symbols
        if doubtful:
            draft.warn(f"{first} {second} is read as two vertices; {advice}")
