"""A user's definitions together with the standard ones in encodings/."""

import ast
from dataclasses import dataclass
from functools import cache

from swigsat.common.errors import InputError, nearest
from swigsat.common.files import PathLike, bundled, read_text
from swigsat.kernel.syntax import MAX_SOURCE_BYTES, Definition, Source, parse, reachable_from


@cache
def library() -> dict[str, Definition]:
    """The standard definitions. A name that starts with `_` is visible only to the others."""
    definitions: dict[str, Definition] = {}
    for path in sorted(bundled("encodings").glob("*.py")):
        source = Source(path.read_text("utf-8"), f"encodings/{path.name}")
        for node in source.parse().body:
            if isinstance(node, ast.FunctionDef):
                definitions[node.name] = Definition(node, source, path.stem)
    return definitions


def standard_names() -> list[str]:
    return [name for name in library() if not name.startswith("_")]


@dataclass(frozen=True)
class Program:
    """A parsed claims file. Its own definitions hide standard ones, but only from each other."""

    source: Source
    definitions: dict[str, Definition]

    @classmethod
    def parse(cls, source: Source) -> "Program":
        return cls(source, parse(source, standard_names()))

    @classmethod
    def read(cls, path: PathLike) -> "Program":
        # Text pasted from a web page has no-break spaces.
        return cls.parse(Source(read_text(path, MAX_SOURCE_BYTES).replace("\xa0", " "), str(path)))

    @property
    def claims(self) -> list[str]:
        return [name for name, definition in self.definitions.items() if definition.is_claim]

    def own(self, name: str) -> Definition:
        if name not in self.definitions:
            raise InputError(f"{self.source.name}: nothing is named {name!r}{nearest(name, self.definitions)}")
        return self.definitions[name]

    def resolve(self, name: str, user: Definition) -> Definition | None:
        """What a global name means inside a definition; None for one of Python's built-in names."""
        return (user.topic is None and self.definitions.get(name)) or library().get(name)

    def own_used_by(self, name: str) -> list[Definition]:
        return reachable_from([name], self.definitions)

    def standard_used_by(self, name: str) -> list[Definition]:
        names = [used for own in self.own_used_by(name) for used in own.names_used() if used not in self.definitions]
        return reachable_from(names, library())

    def redefined_by(self, name: str) -> list[str]:
        """The standard names to which this definition, or one that it uses, gives a meaning of its own."""
        nodes = (node for own in self.own_used_by(name) for node in ast.walk(own.node))
        defined = {node.name for node in nodes if isinstance(node, ast.FunctionDef) and node is not self.own(name).node}
        return [standard for standard in standard_names() if standard in defined]
