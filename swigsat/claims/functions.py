"""Read a live Python function, and the helpers that it calls, as a claims file. None of them is called."""

import inspect
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from types import CodeType, FunctionType

from swigsat.common.errors import InputError
from swigsat.kernel.program import Program
from swigsat.kernel.syntax import Source


def _global_names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _global_names(constant)


def _helpers(function: FunctionType) -> Iterator[tuple[str, FunctionType]]:
    visible = {name: function.__globals__.get(name) for name in _global_names(function.__code__)}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # not yet assigned
            visible[name] = cell.cell_contents
    for name, value in visible.items():
        if isinstance(value, FunctionType) and value.__module__ != "swigsat.logic":
            yield name, value


def program_of(function: Callable[..., object]) -> Program:
    if not isinstance(function, FunctionType):
        raise InputError(f"expected a function written in the claims language, not {function!r}")
    gathered = {function.__name__: function}
    pending = [function]
    lines: list[str] = []
    origins: list[tuple[str, int, int]] = []
    for current in pending:
        try:
            text, first = inspect.getsourcelines(current)
        except OSError:
            raise InputError(f"the source of {current.__name__} is not available; put it in a file") from None
        indent = len(text[0]) - len(text[0].lstrip())
        lines += [re.sub(rf"^[ \t]{{0,{indent}}}", "", line.rstrip("\r\n")) for line in text]
        origins += [(current.__code__.co_filename, first + offset, indent) for offset in range(len(text))]
        for name, helper in _helpers(current):
            if name not in gathered:
                pending.append(helper)
            if gathered.setdefault(name, helper) is not helper or helper.__name__ != name:
                raise InputError(f"{current.__name__} uses {name!r}, which must be one def of that very name")
    return Program.parse(Source("\n".join(lines) + "\n", function.__code__.co_filename, origins))
