"""Chooses the posts to audit: by id, by date or by shard."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime

from auditor.calendar.loader import Calendar
from auditor.errors import InputError
from auditor.inputs.validation import near_miss
from auditor.model.faults import name_of
from auditor.model.publication import Publication
from auditor.model.results import Shard


def only(calendar: Calendar, ids: Sequence[str]) -> Calendar:
    """Keeps the posts with these ids, and refuses an id that no post has."""
    where = calendar.path or calendar.folder
    known = {each.id for each in calendar.publications} | {each.id for each in calendar.skipped}
    known |= set(map(name_of, calendar.publications))
    if unknown := [each for each in ids if each not in known]:
        hints = [
            f"Perhaps you mean {meant!r}." if (meant := near_miss(each, known)) else "Use a post's `id`."
            for each in unknown
        ]
        raise InputError(*(f"{where}: no post has the id {a!r}. {b}" for a, b in zip(unknown, hints, strict=True)))
    chosen = replace(
        _keep(calendar, lambda each: each.id in ids or name_of(each) in ids),
        skipped=tuple(s for s in calendar.skipped if s.id in ids),
    )
    if not chosen.publications and all(each.reason == "no_url" for each in chosen.skipped):
        raise InputError(f"{where}: {', '.join(ids)} has no URL, so there is nothing to audit. Give it a `url:`.")
    return chosen


def since(calendar: Calendar, moment: datetime) -> Calendar:
    """Keeps the posts dated from that moment on, and those with no date, since nothing says that they are old."""

    def is_recent(publication: Publication) -> bool:
        date = publication.date
        if date and datetime.min.time() in (date.time(), moment.time()):  # One of them is a whole day.
            return date.date() >= moment.date()
        return not date or date >= moment

    return _keep(calendar, is_recent)


def shard(calendar: Calendar, part: Shard) -> Calendar:
    """Keeps one shard's posts. They are chosen by a hash, so that adding a post moves no other."""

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
