"""Writes and reads a recording: the run's report, a file for each post, the sources, and an index of checksums."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import Annotated, Any
from urllib.parse import urlsplit

from pydantic import BaseModel, Field

from auditor.errors import InputError, place_of
from auditor.inputs.files import read_bytes, write_file
from auditor.inputs.validation import list_adapter
from auditor.model.evidence import RecordedPost
from auditor.model.publication import Via
from auditor.model.results import COPIES, Report, Result, Verdict, recording_of
from auditor.reports import json as json_report

VERSION = 1
_INDEX, _REPORT = "recording.json", "report.json"
_MAX_BYTES = 500_000_000  # Of one file. A page may have 50 MB in each of two views.
_MAX_SOURCE_BYTES = 200_000_000  # Of one post's source with all that it includes, which are held in memory together.
_MAX_TOTAL_BYTES = 5_000_000_000  # Half a megabyte for each of ten thousand posts.
_FOLDERS = ("posts", "sources")
_STORED_NAME = r"^(report\.json|posts/[0-9]{1,9}\.json|sources/[0-9a-f]{64})$"
_UNSTORED = {"__all__": {"views": {"__all__": {"screenshot": {"legible_words"}}}}}
_RECORD_AGAIN = "Copy the whole folder again, or make a new recording with --record."


class _Index(BaseModel):
    recording: int  # The format's version.
    strict: bool
    checksums: dict[Annotated[str, Field(pattern=_STORED_NAME)], str]


def check_target(folder: Path) -> None:
    """Checks before the audit that the folder can be written, and holds nothing but an earlier recording."""
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        other = next(_not_recorded(folder), None) if folder.exists() else None
    except OSError as error:
        raise InputError(_unwritable(folder, error)) from None
    if other:
        remedy = "Move that away, or name a new or an empty folder."
        raise InputError(
            f"--record {folder}: holds {other.relative_to(folder)}, which is not part of a recording. {remedy}"
        )


def _not_recorded(folder: Path) -> Iterator[Path]:
    """Yields the folder's files that its index does not list, which replacing the recording would delete."""
    try:
        listed = {_INDEX, *_read_index(folder).checksums}
    except InputError:
        listed = set()
    for path in sorted(folder.iterdir()):
        is_own_folder = listed and path.name in _FOLDERS and path.is_dir() and not path.is_symlink()
        for each in path.iterdir() if is_own_folder else [path]:
            if each.relative_to(folder).as_posix() not in listed or each.is_symlink() or not each.is_file():
                yield each


def _read_index(folder: Path) -> _Index:
    path = folder / _INDEX
    if not path.is_file():
        raise InputError(f"{folder}: is not a recording, since it has no {_INDEX}. Name a folder that --record wrote.")
    try:
        stored = json.loads(read_bytes(path))
        if stored["recording"] > VERSION:
            raise InputError(f"{path}: was written by a newer version of the auditor. Upgrade to replay it.")
        return _Index.model_validate(stored)
    except (ValueError, LookupError, TypeError, RecursionError):
        raise _damaged(path) from None


def write_recording(folder: Path, report: Report, *, strict: bool) -> None:
    """Writes a recording that only its owner can read. An earlier one stays until the new one is whole."""
    target = folder.resolve()
    try:
        with tempfile.TemporaryDirectory(prefix=".auditor-", dir=target.parent) as scratch:
            draft, checksums = Path(scratch, "new"), {}
            for path in (draft, *(draft / name for name in _FOLDERS)):
                path.mkdir(mode=0o700)
            for name, data in _files_of(report):
                if name not in checksums:
                    checksums[name] = sha256(data).hexdigest()
                    write_file(draft / name, data, private=True)
            index = _Index(recording=VERSION, strict=strict, checksums=checksums)
            write_file(draft / _INDEX, index.model_dump_json(indent=2), private=True)
            check_target(folder)  # The user may have put a file there during the audit.
            _refuse_if_too_large(draft, index, f"--record {folder}")
            old = Path(scratch, "old")
            try:
                if target.exists():
                    target.rename(old)
                draft.rename(target)
            finally:
                if old.exists() and not target.exists():
                    old.rename(target)
    except OSError as error:
        raise InputError(_unwritable(folder, error)) from None


def _refuse_if_too_large(folder: Path, index: _Index, place: str) -> None:
    paths = (folder / name for name in index.checksums)
    if sum(path.stat().st_size for path in paths if path.is_file()) > _MAX_TOTAL_BYTES:
        limit = f"{_MAX_TOTAL_BYTES // 10**9} GB"
        raise InputError(f"{place}: is larger than the limit of {limit}. Record fewer posts, with --only or --shard.")


def _unwritable(folder: Path, error: OSError) -> str:
    return f"--record {folder}: cannot be written ({error.strerror}). Choose another place."


def _files_of(report: Report) -> Iterator[tuple[str, bytes]]:
    """Yields each file's name and bytes. A source is named by its checksum, so no audit takes it for a post."""
    yield _REPORT, json_report.render(report).encode()
    for result in report.results:
        if post := recording_of(result):
            names = {path: f"sources/{sha256(data).hexdigest()}" for path, data in post.files.items()}
            yield from ((names[path], data) for path, data in post.files.items())
            [stored] = list_adapter(RecordedPost).dump_python(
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
        index = _read_index(folder)
        _refuse_if_too_large(folder, index, str(folder))
        return cls(folder, index)

    @property
    def strict(self) -> bool:
        return self._index.strict

    def report(self) -> Report:
        try:
            report = json_report.parse(self._read(_REPORT).decode())
            is_sound = all(map(_could_be_recorded, report.results))
        except (ValueError, TypeError, OverflowError, RecursionError):
            is_sound = False
        if not is_sound:
            raise _damaged(self.folder / _REPORT)
        return report

    @contextmanager
    def errors_as_damage(self, position: int) -> Iterator[None]:
        """Reports an unexpected error as damage to the post's file, whose values may be valid and yet not agree."""
        try:
            yield
        except InputError:
            raise
        except Exception as error:
            [problem] = _damaged(self.folder / f"posts/{position}.json").problems
            raise InputError(f"{problem} If a new one fails too, report the {place_of(error)}.") from None

    def post(self, position: int) -> RecordedPost | None:
        """Reads one post, or returns None for a result that rests on no page, such as an unpublished post's."""
        name = f"posts/{position}.json"
        if name not in self._index.checksums and not (self.folder / name).exists():
            return None
        try:
            stored: dict[str, Any] = json.loads(self._read(name))
            post: RecordedPost = list_adapter(RecordedPost).validate_json(json.dumps([stored | {"files": {}}]))[0]
            files = self._read_sources(stored["files"], name)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise _damaged(self.folder / name) from None
        source = post.publication.path
        if not all(map(_stays_inside, files)) or (source and source.as_posix() not in files):
            raise _damaged(self.folder / name)
        return replace(post, files=files)

    def _read_sources(self, kept_as: dict[str, str], post_name: str) -> dict[str, bytes]:
        """Reads a post's sources within a limit of their own, since many paths may name one stored file."""
        files, size = {}, 0
        for path, name in kept_as.items():
            files[path] = self._read(name)
            if (size := size + len(files[path])) > _MAX_SOURCE_BYTES:
                limit = f"the limit of {_MAX_SOURCE_BYTES // 10**6} MB"
                raise InputError(f"{self.folder / post_name}: has sources larger than {limit}. {_RECORD_AGAIN}")
        return files

    def _read(self, name: str) -> bytes:
        path = self.folder / name
        if name not in self._index.checksums:
            raise _damaged(self.folder / _INDEX)
        if not path.is_file():
            raise InputError(f"{path}: is missing from the recording. {_RECORD_AGAIN}")
        data = read_bytes(path, _MAX_BYTES)
        if sha256(data).hexdigest() != self._index.checksums[name]:
            raise _damaged(path)
        return data


def _could_be_recorded(result: Result) -> bool:
    """Whether the result has all that reports take for granted."""
    _ = urlsplit(result.url), result.checked_at.astimezone()  # Each raises an error for an impossible value.
    needs_stranger = result.verdict in (Verdict.EXPOSED, Verdict.GATED, Verdict.WITHHELD)
    has_views = bool(result.views) and result.views.keys() <= {"signed_in", "anonymous", *COPIES}
    return has_views and (("feed" if result.via is Via.FEED else "anonymous") in result.views or not needs_stranger)


def _stays_inside(name: str) -> bool:
    """Tells whether a name is safe to write out, since a recording may come from someone else."""
    parts = (*PurePosixPath(name).parts, *Path(name).parts)
    return bool(parts) and "\0" not in name and not Path(name).anchor and ".." not in parts


def _damaged(path: Path) -> InputError:
    return InputError(f"{path}: is damaged, or was changed after it was recorded. {_RECORD_AGAIN}")
