"""What every certificate file has in common, and how one is written."""

import re
from hashlib import blake2b
from pathlib import Path
from typing import Literal

import msgspec

from swigsat.common.errors import InputError
from swigsat.common.files import MEGABYTE, PathLike, write_whole

FORMAT: Literal["swigsat certificate"] = "swigsat certificate"
VERSION = 1
SUFFIX = ".cert.json"
MAX_BYTES = 100 * MEGABYTE


class Header(msgspec.Struct, kw_only=True):
    """Read first and alone, to learn which kind and version the rest is."""

    format: Literal["swigsat certificate"]
    version: int
    kind: str
    claim: str
    verdict: str


class Envelope(Header, kw_only=True, forbid_unknown_fields=True):
    """The base of each kind's record."""


def file_name(claim: str) -> str:
    """Distinct claims get distinct names, even where file names ignore letter case."""
    plain = re.sub(r"[^a-z0-9_]+", "-", claim.lower()).strip("-")[:80]
    return (plain if plain == claim else f"{plain}-{blake2b(claim.encode(), digest_size=4).hexdigest()}") + SUFFIX


def save(certificate: Envelope, folder: PathLike, about: str = "") -> Path:
    """Write one field on each line. The file is named after `about`, by default the claim."""
    fields = msgspec.structs.asdict(certificate).items()
    data = (
        b"{\n"
        + b",\n".join(b'"%b": %b' % (key.encode(), msgspec.json.encode(value)) for key, value in fields)
        + b"\n}\n"
    )
    if len(data) > MAX_BYTES:
        size = f"{len(data) // MEGABYTE} MB, past the limit of {MAX_BYTES // MEGABYTE} MB"
        raise InputError(f"the certificate of {certificate.claim} would be {size}; certify fewer sizes with --max-n")
    return write_whole(Path(folder) / file_name(about or certificate.claim), data)
