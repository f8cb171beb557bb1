"""The base of the typed data that results and certificates hold."""

from typing import Annotated

import msgspec

FractionText = Annotated[str, msgspec.Meta(pattern=r"^[0-9]{1,400}(/[1-9][0-9]{0,399})?\Z")]


class Record(msgspec.Struct, forbid_unknown_fields=True):
    """Typed data that is read from and written to JSON."""
