"""Defines what a platform's import returns, and keeps its credentials off plain http."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import StrEnum, auto
from urllib.parse import urlsplit

from auditor.errors import InputError
from auditor.model.publication import Access


class Stage(StrEnum):
    DRAFT = auto()
    SCHEDULED = auto()
    PUBLISHED = auto()


@dataclass(frozen=True, kw_only=True)
class ExportedPost:
    id: str  # The platform's own, which outlasts a change of address.
    slug: str
    title: str
    text: str | None  # What a reader should get, or None if the platform did not give it.
    url: str | None
    date: datetime | None
    edited: datetime | None  # When the platform says that it was last saved.
    is_restricted: bool
    is_draft: bool = False
    is_email: bool = False  # It is only mailed, and never gets a page. It counts as a draft too.
    is_page: bool = False  # It is in WordPress's list of pages, which a site may not offer.
    is_rendered: bool = False  # The text has been through the site's plugins, and is not what the author stored.
    markdown_of: str | None = None  # The platform whose Markdown the text is. Otherwise it is HTML.

    @property
    def name(self) -> str:
        return f"“{self.title or self.slug}”"

    @property
    def access(self) -> Access:
        return Access.RESTRICTED if self.is_restricted else Access.PUBLIC

    @property
    def stage(self) -> Stage:
        if self.is_draft:
            return Stage.DRAFT
        return Stage.SCHEDULED if self.date and self.date > datetime.now(UTC) else Stage.PUBLISHED


@dataclass(frozen=True)
class Export:
    platform: str
    site: str | None
    posts: list[ExportedPost]
    warnings: list[str] = field(default_factory=list)
    lists_restricted: bool = True  # If not, a restricted post that it lacks may still be there.
    dates_every_edit: bool = True  # If not, any change to a stored text is somebody's edit.
    has_only_latest: bool = False  # It is a feed, so a post that it lacks may only be old.


@dataclass(frozen=True)
class Earlier:
    """What earlier imports took into the same folder."""

    platform: str | None
    ids: Collection[str]
    has_pages: bool


def in_utc(moment: datetime | None) -> datetime | None:
    return moment and moment.replace(tzinfo=moment.tzinfo or UTC)


def refuse_plain_http(api: str) -> None:
    parts = urlsplit(api)
    is_this_machine = re.fullmatch(r"(?:.+\.)?localhost|127(?:\.\d+){3}|::1", parts.hostname or "")
    if parts.scheme != "https" and not is_this_machine:
        raise InputError(f"{parts.hostname} is reached by plain http, which would show the credentials. Use https.")
