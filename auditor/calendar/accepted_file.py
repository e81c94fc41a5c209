"""Reads and writes `accepted.yaml`. It is made to be committed, so a change leaves all other lines as they are."""

import os
import re
import textwrap
from bisect import bisect
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Self

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from auditor.errors import InputError
from auditor.inputs.files import decode, read_bytes, write_file
from auditor.inputs.tree import Problem
from auditor.inputs.validation import problems_of
from auditor.inputs.yaml_editing import Item, split_list
from auditor.inputs.yaml_file import read_yaml
from auditor.model.accepted import EVERY_POST, FILE_NAME, MARK, NEVER_ACCEPTED, Entry

_HEADER = "# Known faults, which fail no audit. `auditor accept` adds them, and its --prune removes the mended ones.\n"
_LAST_COMMENTS = re.compile(r"^(?:[ \t]*#.*\n)*\Z", re.MULTILINE)


class _Written(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    source: str
    post: str | None = None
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
        if self.source != EVERY_POST and not all(map(MARK.fullmatch, self.marks)):
            raise ValueError("has damaged `marks` here. Remove the entry, and accept the fault again")
        return self


class AcceptedFile:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        data = read_bytes(self.path) if self.path.exists() else b""
        self._text, self._newline = decode(data, self.path), "\r\n" if b"\r\n" in data else "\n"
        self.entries = self._read()

    def name_of(self, source: str | None, post_id: str) -> str:
        """Names a post as an entry does, in the same way on every machine."""
        if not source:
            return post_id
        folder = self.path.parent
        return Path(os.path.relpath(folder / source.replace("\\", "/"), folder)).as_posix()

    def write(self, changed: Mapping[Entry, Entry | None], added: Iterable[Entry]) -> None:
        """Writes the file. `changed` maps an entry to its successor, which keeps its comments, or to None."""
        head, items, tail, indent = split_list(self._text)
        written = list(zip(self.entries, items, strict=True))
        loses_anchor = any(item.has_anchor for entry, item in written if entry in changed)
        kept: list[tuple[Entry, Item]] = []
        left_over = ""
        for entry, item in written:
            if not (successor := changed.get(entry, entry)):
                # The comments that touch an entry are about it. Others may head the entries that follow.
                left_over += others if "#" in (others := _LAST_COMMENTS.sub("", item.above)) else ""
                continue
            above, left_over = left_over + item.above.lstrip("\n") if left_over else item.above, ""
            if successor != entry or not item.text or (loses_anchor and item.has_alias):
                above += "".join(f"{indent}{comment}\n" for comment in item.comments)
                item = item._replace(text=_dumped(successor, indent))
            kept.append((successor, item._replace(above=above)))
        for entry in sorted(set(added).difference(each for each, _ in kept)):
            kept.insert(bisect(kept, entry, key=lambda pair: pair[0]), (entry, Item("\n", _dumped(entry, indent))))
        body = "".join(item.above + item.text for _, item in kept) + left_over
        try:
            write_file(self.path, ((head if self._text else _HEADER) + body + tail).replace("\n", self._newline))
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


def _dumped(entry: Entry, indent: str) -> str:
    keys = {key: value for key, value in asdict(entry).items() if value}
    return textwrap.indent(yaml.safe_dump([keys], sort_keys=False, allow_unicode=True, width=10_000), indent)
