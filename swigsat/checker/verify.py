"""Read certificate files, and hand each to the checker of its kind."""

import pkgutil
from collections.abc import Iterable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

import msgspec

from swigsat.checker import kinds
from swigsat.checker.envelope import MAX_BYTES, SUFFIX, VERSION, Header
from swigsat.common.budget import checked_timeout, deep_recursion, time_limit
from swigsat.common.errors import Exhausted, InputError, OutOfTime, Rejected
from swigsat.common.files import MEGABYTE, PathLike, read_bytes

DEFAULT_TIMEOUT = 600.0


@dataclass(frozen=True)
class Verification:
    """What `verify` found of one file. `claim` and `verdict` are what the file says; believe them only if `valid`."""

    path: Path
    claim: str | None
    verdict: str | None
    valid: bool
    reason: str = ""
    notes: tuple[str, ...] = ()
    finished: bool = True  # false if time ran out, which says nothing against the certificate

    def __str__(self) -> str:
        fault = f"NOT {'VALID' if self.finished else 'CHECKED'}: {self.reason}"
        heading = f"valid: {self.claim}: {self.verdict}" if self.valid else fault
        return "\n  note: ".join([f"{self.path}: {heading}", *self.notes])

    __repr__ = __str__


def _decode(data: bytes, record: type) -> Any:
    try:
        return msgspec.json.decode(data, type=record)
    except RecursionError:
        raise Rejected("the file is nested too deeply to be a certificate") from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Rejected(f"the file is cut off or is not a certificate: {error}") from None


def _read(path: Path) -> bytes:
    if path.is_file() and path.stat().st_size > MAX_BYTES:
        raise Rejected(f"the file is larger than the limit of {MAX_BYTES // MEGABYTE} MB")
    return read_bytes(path, MAX_BYTES)


def _kind(header: Header) -> ModuleType:
    if header.version != VERSION:
        raise Rejected(f"the file has format version {header.version}, and this swigsat reads version {VERSION}")
    if header.kind not in [module.name for module in pkgutil.iter_modules(kinds.__path__)]:
        raise Rejected(f"there is no kind of certificate called {header.kind!r}")
    return import_module(f"{kinds.__name__}.{header.kind}")


def load(path: PathLike) -> Any:
    """The record of its kind, not yet checked."""
    data = _read(Path(path))
    return _decode(data, _kind(_decode(data, Header)).Certificate)


def verify_file(path: Path, timeout: float | None = DEFAULT_TIMEOUT) -> Verification:
    checked_timeout(timeout)
    claim = verdict = None
    try:
        data = _read(path)
        header: Header = _decode(data, Header)
        claim, verdict = header.claim, header.verdict
        kind = _kind(header)
        certificate = _decode(data, kind.Certificate)
        with deep_recursion(), time_limit(timeout):
            return Verification(path, claim, verdict, True, notes=tuple(kind.check(certificate)))
    except (Rejected, InputError, Exhausted) as error:
        return Verification(path, claim, verdict, False, str(error), finished=not isinstance(error, OutOfTime))
    except RecursionError:
        return Verification(path, claim, verdict, False, "the certificate is nested too deeply")


def certificate_files(paths: Iterable[PathLike]) -> list[Path]:
    """The files named, and the certificates in and below the folders named."""
    files: list[Path] = []
    for path in map(Path, paths):
        if not path.exists():
            raise InputError(f"{path}: no such file or folder")
        found = sorted(path.rglob(f"*{SUFFIX}")) if path.is_dir() else [path]
        if not found:
            raise InputError(f"{path}: holds no certificate (*{SUFFIX})")
        files += found
    return files


def verify(*paths: PathLike, timeout: float | None = DEFAULT_TIMEOUT) -> list[Verification]:
    """Check certificates, or folders of them, each within `timeout` seconds."""
    return [verify_file(path, timeout) for path in certificate_files(paths)]
