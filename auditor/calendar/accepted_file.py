"""Reads and writes `accepted.yaml`. It is made to be committed, so it is sorted, and an entry's lines never change."""

import os
import re
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Self

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from auditor.errors import InputError
from auditor.inputs.files import read_text, write_file
from auditor.inputs.tree import Problem
from auditor.inputs.validation import problems_of
from auditor.inputs.yaml_file import read_yaml
from auditor.model.accepted import EVERY_POST, FILE_NAME, NEVER_ACCEPTED, Entry

_HEADER = "# Known faults, which fail no audit. `auditor accept` adds them, and its --prune removes the mended ones.\n"
_MARK = re.compile(r"[0-9a-f]{12}-[0-9]{1,9}-[0-9a-f]{3}-[0-9a-f]{3}")
_ENTRY_START = re.compile(r"^(?:#.*\n\n*)*- ", re.MULTILINE)  # With the comments above it.


class _Written(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    source: str
    site: str | None = None
    kind: str
    quote: str | None = None
    reason: str | None = None
    id: str
    marks: tuple[str, ...] = ()
    signed_in: bool = False
    with_links: bool = False

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.kind in (*NEVER_ACCEPTED, "exposed", "unobserved"):
            raise ValueError(f"has {self.kind}, which cannot be accepted. Remove the entry")
        if self.source != EVERY_POST and not all(map(_MARK.fullmatch, self.marks)):
            raise ValueError("has damaged `marks` here. Remove the entry, and accept the fault again")
        return self


class AcceptedFile:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._text = read_text(self.path) if self.path.exists() else ""
        self.entries = self._read()

    def name_of(self, source: str | None, post_id: str) -> str:
        """A post as an entry names it, the same on every machine."""
        if not source:
            return post_id
        folder = self.path.parent
        return Path(os.path.relpath(folder / source.replace("\\", "/"), folder)).as_posix()

    def write(self, entries: Iterable[Entry]) -> None:
        text = self._text.removeprefix(_HEADER)
        starts = [found.start() for found in _ENTRY_START.finditer(text)]
        pieces = [text[start:end] for start, end in zip(starts, [*starts[1:], None], strict=False)]
        as_written = dict(zip(self.entries, pieces, strict=True)) if len(pieces) == len(self.entries) else {}
        lines = (f"\n{(as_written.get(entry) or _dumped(entry)).strip()}\n" for entry in sorted(set(entries)))
        try:
            write_file(self.path, _HEADER + "".join(lines))
        except OSError as error:
            raise InputError(f"{self.path}: cannot be written ({error.strerror}). Make it writable.") from None

    def _read(self) -> list[Entry]:
        if marker := re.search(r"^<{7} ", self._text, re.MULTILINE):
            line = self._text.count("\n", 0, marker.start()) + 1
            raise InputError(f"{self.path}:{line}: has a merge conflict. Keep the entries of both sides.")
        tree = read_yaml(self.path, self._text)
        if not isinstance(tree.data, list | None):
            raise InputError(f"{self.path}: must be a list of entries. Move it away, and run `auditor accept` again.")
        entries, problems = [], list[Problem]()
        for number, keys in enumerate(tree.data or ()):
            try:
                entries.append(Entry(**_Written.model_validate(keys).model_dump(exclude_none=True)))
            except ValidationError as error:
                problems += problems_of(error, tree, number)
        tree.refuse(problems)
        return entries


def _dumped(entry: Entry) -> str:
    keys = {key: value for key, value in asdict(entry).items() if value}
    return yaml.safe_dump([keys], sort_keys=False, allow_unicode=True, width=10_000)
