"""Reading users' files within a limit, and writing files whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import webencodings

from swigsat.common.errors import InputError

MEGABYTE = 1_000_000
PathLike = str | os.PathLike[str]


def bundled(folder: str) -> Path:
    """A folder of data, which a wheel holds inside the package and a checkout beside it."""
    package = Path(__file__).parent.parent
    return package / folder if (package / folder).is_dir() else package.parent / folder


def read_bytes(path: PathLike, limit: int) -> bytes:
    try:
        with open(path, "rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    if len(data) > limit:
        raise InputError(f"{path}: larger than the limit of {limit / MEGABYTE:g} MB")
    return data


def read_text(path: PathLike, limit: int) -> str:
    """The text of a UTF-8 file, or of a UTF-16 one with its byte order mark, with `\\n` for every line end."""
    try:
        text, _ = webencodings.decode(read_bytes(path, limit), "utf-8", errors="strict")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}:{line}: not UTF-8 text; save the file with the UTF-8 encoding") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = "a file is in the way" if isinstance(error, FileExistsError | NotADirectoryError) else error.strerror
        raise InputError(f"{folder}: cannot be made a folder: {cause}") from None


@contextmanager
def writing(path: PathLike) -> Iterator[None]:
    """Report a failure of the system as one to write this file."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None


@contextmanager
def replacing(target: Path) -> Iterator[BinaryIO]:
    """Write beside the target and rename, so that a failure leaves any earlier file as it was."""
    draft = target.parent / f".{target.name}.{os.getpid()}.tmp"
    try:
        with draft.open("wb") as file:
            yield file
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: PathLike, content: str | bytes) -> Path:
    target = Path(path)
    make_folder(target.parent)
    with writing(target), replacing(target) as file:
        file.write(content.encode() if isinstance(content, str) else content)
    return target
