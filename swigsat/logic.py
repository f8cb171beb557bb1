"""The names of the claims language, so that a file or notebook that holds claims can be imported.

swigsat reads a claim's text and never calls it, so these only carry their docstrings. Editors read logic.pyi.
"""

from collections.abc import Callable
from typing import Any, NoReturn

from swigsat.common.counterfactuals import MODEL_CONSTANTS
from swigsat.kernel.program import library, standard_names
from swigsat.kernel.syntax import TYPES


def _placeholder(name: str, doc: str) -> Callable[..., NoReturn]:
    def not_callable(*_: Any, **__: Any) -> NoReturn:
        raise TypeError(
            f"{name} has a meaning only inside a claim; pass the claim to swigsat.check, and do not call it"
        )

    not_callable.__name__ = not_callable.__qualname__ = name
    not_callable.__doc__ = doc
    return not_callable


def claim(function: Callable[..., Any]) -> Callable[..., Any]:
    """Mark a claim: for every value of its parameters that meets its `assume` lines, every `assert` holds."""
    return function


assume = _placeholder("assume", "Restrict a claim to the cases in which the condition holds.")
globals().update({name: type(name, (), {"__doc__": doc}) for name, doc in TYPES.items() if name != "bool"})
globals().update({name: _placeholder(name, library()[name].doc) for name in standard_names()})
globals().update(MODEL_CONSTANTS)
__all__ = ["assume", "claim"]
__all__ += [name for name in (*TYPES, *MODEL_CONSTANTS, *standard_names()) if name != "bool"]
