"""Reads the user's text files within limits, and writes the auditor's own so that none is ever left half written."""

import errno
import fcntl
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex

from auditor.errors import InputError

MAX_FILE_BYTES = 20_000_000


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        # Reading a pipe waits for a writer. One that a shell passes, as /dev/fd/63, has a writer and no suffix.
        if path.suffix and (path.is_fifo() or path.is_char_device()):
            raise InputError(f"{path}: is a pipe or a device, and not a file. Remove it, or name a file.")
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


def written_name(name: str) -> str:
    """Returns a file's name as text. Bytes that are not UTF-8 are written as in an address, such as caf%E9.md."""
    return re.sub("[\udc80-\udcff]", lambda found: f"%{ord(found[0]) - 0xDC00:X}", name)


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path)


def text_if_readable(path: Path) -> str | None:
    try:
        return read_text(path)
    except InputError:
        return None


def write_file(path: Path, content: str | bytes, *, private: bool = False, overwrite: bool = True) -> None:
    """Writes a file so that a full disk or a killed run leaves the old content or the new, and never a part.

    A link is followed, and a file keeps its permissions, except that only its owner can ever read a `private` one.
    Raises `OSError` with `path` as its `filename`, and without `overwrite` that may be a `FileExistsError`.
    """
    data = content.encode(errors="replace") if isinstance(content, str) else content
    try:
        if not overwrite and os.path.lexists(path):
            raise OSError(errno.EEXIST, os.strerror(errno.EEXIST))
        if path.exists() and not path.is_file():  # A pipe or a device must not be replaced.
            path.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data, private=private)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def _replace(target: Path, data: bytes, *, private: bool) -> None:
    keeps_mode = target.exists() and not private
    if keeps_mode and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    draft = target.with_name(f".auditor-{token_hex(8)}.tmp")
    descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600 if private or keeps_mode else 0o666)
    try:
        with os.fdopen(descriptor, "wb") as file:
            with suppress(OSError):  # Some network drives have no locks.
                fcntl.flock(descriptor, fcntl.LOCK_EX)
            file.write(data)
            file.flush()
            os.fsync(descriptor)
            if keeps_mode:
                shutil.copymode(target, draft)
            draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def remove_leftovers(folder: Path) -> None:
    """Deletes the temporary files that killed runs have left in a folder. One that is being written is locked."""
    for draft in filter(Path.is_file, folder.glob(f".auditor-{'[0-9a-f]' * 16}.tmp")):
        with suppress(OSError), draft.open("rb") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            draft.unlink()


def make_ignored_folder(folder: Path, mode: int = 0o777) -> None:
    """Creates a folder that git ignores, unless it exists."""
    if not folder.exists():
        folder.mkdir(mode, parents=True, exist_ok=True)
        write_file(folder / ".gitignore", "*\n")


@contextmanager
def locked(folder: Path, *, wait: bool = True) -> Iterator[None]:
    """Locks the folder itself, so that no file is left behind and a killed run releases it."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        yield
    finally:
        os.close(descriptor)
