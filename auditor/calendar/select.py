"""Choosing what to audit: by id, by date, by what git says has changed, and by shard."""

import hashlib
import os
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from auditor.calendar.loader import Calendar, load_calendar
from auditor.errors import InputError
from auditor.inputs.validation import near_miss
from auditor.model.publication import Publication
from auditor.model.results import Shard


def only(calendar: Calendar, ids: Sequence[str]) -> Calendar:
    known = {each.id for each in calendar.publications} | {each.id for each in calendar.skipped}
    if unknown := [each for each in ids if each not in known]:
        hints = [
            f"Perhaps you mean {meant!r}." if (meant := near_miss(each, known)) else "Use a post's `id`."
            for each in unknown
        ]
        raise InputError(
            *(f"{calendar.path}: no post has the id {a!r}. {b}" for a, b in zip(unknown, hints, strict=True))
        )
    chosen = replace(
        _keep(calendar, lambda each: each.id in ids), skipped=tuple(s for s in calendar.skipped if s.id in ids)
    )
    if not chosen.publications and all(each.reason == "no_url" for each in chosen.skipped):
        raise InputError(
            f"{calendar.path}: {', '.join(ids)} has no URL, so there is nothing to audit. Give it a `url:`."
        )
    return chosen


def since(calendar: Calendar, moment: datetime) -> Calendar:
    """A post with no date stays, since nothing says that it is old."""

    def is_recent(publication: Publication) -> bool:
        date = publication.date
        if date and datetime.min.time() in (date.time(), moment.time()):  # One of them is a whole day.
            return date.date() >= moment.date()
        return not date or date >= moment

    return _keep(calendar, is_recent)


def changed_since(calendar: Calendar, ref: str) -> Calendar:
    """Publications whose source or whose entry differs from that at `ref`, committed or not."""
    assert calendar.path
    top = _git(calendar.folder, "rev-parse", "--show-toplevel")
    if top is None:
        raise InputError(f"{calendar.path}: --changed-since needs git, and the calendar in a git repository.")
    root = Path(top.rstrip("\n"))
    commit = (_git(root, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}") or "").strip()
    edited = _git(root, "diff", "--name-only", "--no-renames", "-z", commit, "--") if commit else None
    if edited is None:
        raise InputError(f"--changed-since: git knows no commit {ref!r}. Check the name; in CI, fetch the history too.")
    untracked = _git(root, "ls-files", "--others", "--exclude-standard", "-z") or ""
    changed = {(root / name).resolve() for name in f"{edited}\0{untracked}".split("\0") if name}
    try:
        data = _git_bytes(calendar.folder, "show", f"{commit}:./{calendar.path.name}") or b""
        entries = {
            replace(each, position=0) for each in load_calendar(calendar.path, calendar.options, data).publications
        }
    except InputError:  # There was no usable calendar then, so every entry is new.
        entries = set()

    def has_changed(publication: Publication) -> bool:
        is_edited = publication.path is not None and publication.path.resolve() in changed
        return is_edited or replace(publication, position=0) not in entries

    return _keep(calendar, has_changed)


def shard(calendar: Calendar, part: Shard) -> Calendar:
    """By a hash, so that adding a post moves no other."""

    def is_in_shard(*key: str) -> bool:
        digest = hashlib.sha256("\n".join(key).encode()).digest()
        return int.from_bytes(digest[:8]) % part.count == part.index - 1

    # The first shard lists all that is skipped, which keeps it in calendar order.
    return replace(
        _keep(calendar, lambda each: is_in_shard(each.id, each.url)),
        skipped=calendar.skipped if part.index == 1 else (),
    )


def _keep(calendar: Calendar, wanted: Callable[[Publication], bool]) -> Calendar:
    return replace(calendar, publications=tuple(filter(wanted, calendar.publications)))


def _git(folder: Path, *arguments: str) -> str | None:
    output = _git_bytes(folder, *arguments)
    return None if output is None else os.fsdecode(output)


def _git_bytes(folder: Path, *arguments: str) -> bytes | None:
    try:
        return subprocess.run(["git", *arguments], cwd=folder, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        return None
