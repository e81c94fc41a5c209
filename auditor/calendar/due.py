"""Tells whether a post is due, from its date and from the marks of a draft."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import PurePath

from auditor.generators.registry import DRAFTS_FOLDER, project_of
from auditor.inputs.dates import parse_date
from auditor.model.publication import Publication

_DATE_KEYS = ("date", "published_at", "publishdate", "pubdate", "datepublished")
_DRAFT_MARKS = {
    "draft": ("true", "yes"),
    "published": ("false", "no"),  # Jekyll, Hexo and dev.to.
    "status": ("draft",),  # Pelican.
}


def written_date(front_matter: Mapping[str, str], source: PurePath) -> str | None:
    """Returns the date as the front matter or the file's name spells it."""
    in_name = re.match(r"\d{4}-\d\d-\d\d", source.name)  # As Jekyll has it.
    return next((front_matter[key] for key in _DATE_KEYS if key in front_matter), in_name[0] if in_name else None)


def date_of(front_matter: Mapping[str, str], source: PurePath) -> datetime | None:
    """Reads the source's date, if it has one that can be understood. Hugo's `publishDate` overrides its `date`."""
    published = front_matter.get("published", "")  # To Hugo it is a date, and to others it is true or false.
    dates = (front_matter.get("publishdate"), front_matter.get("pubdate"), published[:4].isdigit() and published)
    with suppress(ValueError):
        if written := next(filter(None, dates), None) or written_date(front_matter, source):
            return parse_date(written)
    return None


def draft_mark(front_matter: Mapping[str, str], source: PurePath) -> str | None:
    """Says what makes the source a draft, in words that follow "The source"."""
    for key, values in _DRAFT_MARKS.items():
        if (value := front_matter.get(key, "").lower()) in values:
            return f"says `{key}: {value}`"
    return f"is in {DRAFTS_FOLDER}/" if DRAFTS_FOLDER in source.parts else None


def held_back_as(publication: Publication, front_matter: Mapping[str, str]) -> str | None:
    """Says why the post is not due: "draft" or "future". The calendar's date overrules the source's.

    A generator that is set to publish drafts or future posts makes them due.
    """
    source = PurePath(publication.source or "")
    own_date = date_of(front_matter, source)
    is_draft, date = draft_mark(front_matter, source), publication.date or own_date
    if not (is_draft or is_future(date)):
        return None
    project = project_of(publication.path)
    if is_draft and not (project and project.publishes_drafts()):
        return "draft"
    is_sources_date = own_date and date and own_date.date() == date.date()
    return "future" if is_future(date) and not (is_sources_date and project and project.publishes_future()) else None


def is_future(date: datetime | None) -> bool:
    return date is not None and date > datetime.now().astimezone()
