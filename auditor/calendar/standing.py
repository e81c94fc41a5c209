"""What a source's front matter says about when the post goes out."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import PurePath

from auditor.calendar.dates import parse_date
from auditor.model.publication import Publication

_DATE_KEYS = ("date", "published_at", "publishdate", "pubdate", "datepublished")
_DRAFT_MARKS = {
    "draft": ("true", "yes"),
    "published": ("false", "no"),  # Jekyll, Hexo and dev.to.
    "status": ("draft",),  # Pelican.
}


def written_date(front_matter: Mapping[str, str], source: PurePath) -> str | None:
    in_name = re.match(r"\d{4}-\d\d-\d\d", source.name)  # As Jekyll has it.
    return next((front_matter[key] for key in _DATE_KEYS if key in front_matter), in_name[0] if in_name else None)


def date_of(front_matter: Mapping[str, str], source: PurePath) -> datetime | None:
    """None if the source has no date that can be understood. Hugo's `publishDate` overrules its `date`."""
    with suppress(ValueError):
        if written := front_matter.get("publishdate") or written_date(front_matter, source):
            return parse_date(written)
    return None


def draft_mark(front_matter: Mapping[str, str], source: PurePath) -> str | None:
    """What makes the source a draft, in words that follow "The source"."""
    for key, values in _DRAFT_MARKS.items():
        if (value := front_matter.get(key, "").lower()) in values:
            return f"says `{key}: {value}`"
    return "is in _drafts/" if "_drafts" in source.parts else None


def held_back_as(publication: Publication, front_matter: Mapping[str, str]) -> str | None:
    """Why the post is not due: "draft" or "future". The calendar's date overrules the source's."""
    source = PurePath(publication.source or "")
    if draft_mark(front_matter, source):
        return "draft"
    date = publication.date or date_of(front_matter, source)
    return "future" if date and date > datetime.now().astimezone() else None
