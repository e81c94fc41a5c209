"""Reading the user's text files within limits, and writing ours without ever leaving half of one."""

import os
import tempfile
from pathlib import Path

from auditor.errors import InputError

MAX_FILE_BYTES = 20_000_000


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise InputError(f"{path}: there is no such file. Check the path.") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}). Name a file that you may read.") from None
    if len(data) > limit:
        raise InputError(f"{path}: is larger than the limit of {limit // 10**6} MB. Split it.")
    return data


def decode(data: bytes, path: Path, remedy: str = "Save the file as UTF-8.") -> str:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}:{line}: the text is not UTF-8. {remedy}") from None
    if "\0" in text:
        raise InputError(f"{path}: holds NUL bytes, so it is not UTF-8 text. {remedy}")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path)


def write_private(path: Path, text: str) -> None:
    """Replace the file in one step. It is readable by its owner only from the moment it exists."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
