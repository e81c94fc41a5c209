"""A recording's folder: the run's report, a file for each post, the sources, and an index with their checksums."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import Any

from pydantic import BaseModel, ConfigDict, TypeAdapter

from auditor.errors import InputError
from auditor.inputs.files import read_bytes, write_file
from auditor.model.recording import RecordedPost
from auditor.model.results import Report, recording_of
from auditor.reports import json as json_report

VERSION = 1
_INDEX, _REPORT = "recording.json", "report.json"
_MAX_BYTES = 500_000_000  # Of one file. A page may have 50 MB in each of two views.
_UNSTORED = {"__all__": {"views": {"__all__": {"screenshot": {"legible_words"}}}}}
_RECORD_AGAIN = "Copy the whole folder again, or make a new recording with --record."


class _Index(BaseModel):
    recording: int  # The format's version.
    strict: bool
    checksums: dict[str, str]


@cache
def _posts() -> TypeAdapter[list[RecordedPost]]:
    # Pydantic takes a configuration for a list of dataclasses, and none for a bare one.
    return TypeAdapter(list[RecordedPost], config=ConfigDict(ser_json_bytes="base64", val_json_bytes="base64"))


def check_target(folder: Path) -> None:
    """Refuses before the audit what could not be written after it. Only an earlier recording is ever replaced."""
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        names = {path.name for path in folder.iterdir()} if folder.exists() else set()
    except OSError as error:
        raise InputError(_unwritable(folder, error)) from None
    if names and not (_INDEX in names and names <= {_INDEX, _REPORT, "posts", "sources"}):
        raise InputError(f"--record {folder}: holds files that are no recording's. Name a new or an empty folder.")


def write_recording(folder: Path, report: Report, *, strict: bool) -> None:
    """Only its owner can read it, and an earlier recording stays until the new one is whole."""
    check_target(folder)
    target = folder.resolve()
    try:
        with tempfile.TemporaryDirectory(prefix=".auditor-", dir=target.parent) as scratch:
            draft, checksums = Path(scratch, "new"), {}
            for path in (draft, draft / "posts", draft / "sources"):
                path.mkdir(mode=0o700)
            for name, data in _files_of(report):
                if name not in checksums:
                    checksums[name] = sha256(data).hexdigest()
                    write_file(draft / name, data, private=True)
            index = _Index(recording=VERSION, strict=strict, checksums=checksums)
            write_file(draft / _INDEX, index.model_dump_json(indent=2), private=True)
            if target.exists():
                shutil.move(target, Path(scratch, "old"))
            draft.rename(target)
    except OSError as error:
        raise InputError(_unwritable(folder, error)) from None


def _unwritable(folder: Path, error: OSError) -> str:
    return f"--record {folder}: cannot be written ({error.strerror}). Choose another place."


def _files_of(report: Report) -> Iterator[tuple[str, bytes]]:
    """A source is kept under its checksum, with no suffix, so that a later audit cannot take it for a post."""
    yield _REPORT, json_report.render(report).encode()
    for result in report.results:
        if post := recording_of(result):
            names = {path: f"sources/{sha256(data).hexdigest()}" for path, data in post.files.items()}
            yield from ((names[path], data) for path, data in post.files.items())
            [stored] = _posts().dump_python(
                [replace(post, files={})], mode="json", exclude_defaults=True, exclude=_UNSTORED
            )
            text = json.dumps(stored | {"files": names}, ensure_ascii=False)
            yield f"posts/{result.position}.json", text.encode(errors="replace")


@dataclass(frozen=True)
class Recording:
    folder: Path
    _index: _Index

    @classmethod
    def open(cls, folder: Path) -> "Recording":
        path = folder / _INDEX
        if not path.is_file():
            raise InputError(f"{folder}: is no recording, since it has no {_INDEX}. Name a folder that --record wrote.")
        try:
            stored = json.loads(read_bytes(path))
            if stored["recording"] > VERSION:
                raise InputError(f"{path}: was written by a newer version of the auditor. Upgrade to replay it.")
            return cls(folder, _Index.model_validate(stored))
        except (ValueError, LookupError, TypeError, RecursionError):
            raise _damaged(path) from None

    @property
    def strict(self) -> bool:
        return self._index.strict

    def report(self) -> Report:
        try:
            return json_report.parse(self._read(_REPORT).decode())
        except ValueError:
            raise _damaged(self.folder / _REPORT) from None

    def post(self, position: int) -> RecordedPost | None:
        """None for a result that rests on no page, such as that of a post which was never published."""
        name = f"posts/{position}.json"
        if name not in self._index.checksums and not (self.folder / name).exists():
            return None
        try:
            stored: dict[str, Any] = json.loads(self._read(name))
            [post] = _posts().validate_json(json.dumps([stored | {"files": {}}]))
            files = {path: self._read(kept_as) for path, kept_as in stored["files"].items()}
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise _damaged(self.folder / name) from None
        source = post.publication.path
        if not all(map(_stays_inside, files)) or (source and source.as_posix() not in files):
            raise _damaged(self.folder / name)
        return replace(post, files=files)

    def _read(self, name: str) -> bytes:
        path = self.folder / name
        if not _stays_inside(name) or not path.is_file():
            raise InputError(f"{path}: is missing from the recording. {_RECORD_AGAIN}")
        data = read_bytes(path, _MAX_BYTES)
        if sha256(data).hexdigest() != self._index.checksums.get(name):
            raise _damaged(path)
        return data


def _stays_inside(name: str) -> bool:
    """A recording may come from someone else, and its files are written out to be read."""
    return not Path(name).anchor and ".." not in (*PurePosixPath(name).parts, *Path(name).parts)


def _damaged(path: Path) -> InputError:
    return InputError(f"{path}: is damaged, or was changed after it was recorded. {_RECORD_AGAIN}")
