"""What is to be audited."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

API_PLATFORMS = ("devto", "hackernews", "stackexchange", "wordpress")


class Access(StrEnum):
    PUBLIC = auto()
    RESTRICTED = auto()


class Views(StrEnum):
    BOTH = auto()
    SIGNED_IN = auto()
    ANONYMOUS = auto()


class Via(StrEnum):
    BROWSER = auto()
    API = auto()


@dataclass(frozen=True, slots=True, kw_only=True)
class Publication:
    """One post at one address. Its text is the file at `path`, or else `body`."""

    id: str
    url: str
    position: int = 0
    source: str | None = None  # As the user wrote it.
    path: Path | None = None
    body: str = ""
    title: str | Literal[False] | None = None  # None: the source's own.
    date: datetime | None = None
    profile: str | None = None
    access: Access = Access.PUBLIC
    views: Views | None = None
    platform: str | None = None
    selector: str | None = None
    via: Via = Via.BROWSER
    accept: frozenset[str] = frozenset()

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc.lower()
