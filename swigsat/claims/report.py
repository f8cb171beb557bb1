"""Results as HTML: a page that needs no other file, or one section of it for a notebook."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import jinja2

from swigsat.claims.result import Result, binding_texts, populations, table_rows
from swigsat.common.files import PathLike, write_whole


def _rendered(**values: Any) -> str:
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    template = environment.from_string(Path(__file__).with_suffix(".html").read_text("utf-8"))
    return template.render(binding_texts=binding_texts, populations=populations, table_rows=table_rows, **values)


def section(result: Result) -> str:
    return _rendered(results=[result], title=None)


def write_report(results: Result | Sequence[Result], path: PathLike, title: str = "claims") -> Path:
    """Write one self-contained page with each claim, its verdict, and any counterexample drawn, with its numbers."""
    return write_whole(path, _rendered(results=[results] if isinstance(results, Result) else results, title=title))
