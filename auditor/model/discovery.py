"""What looking for sources on sites returns. The JSON of `auditor discover` is these classes, field for field."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from auditor.model.results import ExitCode


class DiscoveryState(StrEnum):
    """What a search found out about a post. The worst state comes first, as in the text output."""

    DUPLICATE = auto()  # One site shows it at two addresses.
    AMBIGUOUS = auto()  # A page may show it, and a wrong pair is worse than none.
    NOT_FOUND = auto()  # Every site was listed whole, and none shows it.
    UNOBSERVED = auto()  # It was not found, but a site was not listed whole, or the source cannot be read.
    FOUND = auto()


_MOST_TELLING_FIRST = ("duplicate", "found", "ambiguous", "unobserved", "not_found")


@dataclass(frozen=True, slots=True)
class PostOnSite:
    site: str  # As the user gave it.
    state: DiscoveryState
    urls: tuple[str, ...] = ()
    candidates: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class DiscoveredPost:
    source: str | None  # Relative to the current folder. None for a post that was given as text.
    state: DiscoveryState
    urls: tuple[str, ...] = ()  # Each site's first copy stands before its duplicates.
    candidates: tuple[str, ...] = ()  # The pages that may show an ambiguous post.
    sites: tuple[PostOnSite, ...] = ()

    @classmethod
    def on(cls, source: str | None, sites: Sequence[PostOnSite]) -> "DiscoveredPost":
        """Combines a post's states on several sites, of which the most telling one counts for the post."""
        state = min((site.state for site in sites), key=_MOST_TELLING_FIRST.index)
        urls = tuple(dict.fromkeys(url for site in sites for url in site.urls))
        candidates = tuple(dict.fromkeys(url for site in sites for url in site.candidates if not urls))
        return cls(source, state, urls, candidates, tuple(sites))


@dataclass(frozen=True, slots=True)
class ListedSite:
    site: str  # As the user gave it.
    listed: int
    whole: bool
    problem: str | None = None  # Why the listing is not whole, and what to do.


@dataclass(frozen=True, slots=True)
class Discovery:
    """Where each source is published."""

    posts: tuple[DiscoveredPost, ...]
    unlisted: tuple[str, ...]  # The addresses of posts that are live and have no source.
    sites: tuple[ListedSite, ...]
    warnings: tuple[str, ...] = ()

    @property
    def exit_code(self) -> int:
        if any(post.state is DiscoveryState.DUPLICATE for post in self.posts):
            return ExitCode.FAILED
        return ExitCode.OK if all(site.whole for site in self.sites) else ExitCode.UNOBSERVED
