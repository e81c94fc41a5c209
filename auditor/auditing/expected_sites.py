"""Decides which sites are expected to have a post, from how many of the calendar's other posts each one has."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from datetime import datetime

from auditor.discovery.places import Places, SitePlaces
from auditor.discovery.sought_posts import SoughtPost, source_key
from auditor.model.publication import Publication
from auditor.urls import host_key

_LEAST_POSTS = 3
_LEAST_SHARE = 0.75


@dataclass(frozen=True)
class _Share:
    """How many of the posts that are due one site has: of all of them, or of those dated `since` its earliest."""

    count: int
    total: int
    since: datetime | None = None

    def __str__(self) -> str:
        dated = f" dated since {self.since:%Y-%m-%d}" if self.since else ""
        return f"{self.count} of the {self.total} posts{dated}"


class ExpectedSites:
    """It must be given the whole calendar, so that a run of some posts agrees with a run of them all."""

    def __init__(self, entries: Iterable[Publication], places: Places) -> None:
        self._places = places
        self._stated: defaultdict[SoughtPost, list[str]] = defaultdict(list)
        self._dates: dict[SoughtPost, datetime | None] = {}  # Of each post that is due.
        for entry in entries:
            post = places.posts[source_key(entry)]
            self._stated[post] += filter(None, [entry.url])
            if not post.held_back and not post.if_unseen:
                self._dates.setdefault(post, entry.date)
        homes = {site.home: [each for each in places.sites if each.home == site.home] for site in places.sites}
        self._posts_on = {home: self._posts_of(sites) for home, sites in homes.items()}
        self._shares = {home: _shares(posts, self._dates) for home, posts in self._posts_on.items()}

    def has(self, site: SitePlaces, post: SoughtPost) -> bool:
        """Whether the site shows the post, or the calendar gives it an address there."""
        return post in self._posts_on[site.home]

    def why_expected(self, site: SitePlaces, post: SoughtPost) -> str | None:
        """Why a site that lacks the post should have it, as a sentence. None if it need not have it."""
        if post not in self._dates:
            return None
        of_all, of_dated = self._shares[site.home]
        date = self._dates[post]
        share = of_dated if date and of_dated else of_all
        is_too_early = date and share.since and date < share.since
        if is_too_early or of_all.count < _LEAST_POSTS or share.count < _LEAST_SHARE * share.total:
            return None
        return f"The site has {share}, so it is expected to have this one."

    def _posts_of(self, names: Sequence[SitePlaces]) -> set[SoughtPost]:
        """`names` are all one site, as when it was named by its sitemap and by its feed."""
        shown = {post: place.copies[0] for site in names for post, place in site.of_post.items() if place.copies}
        hosts = set(map(host_key, shown.values()))  # Medium lists at medium.com what it shows at NAME.medium.com.

        def is_here(url: str) -> bool:
            site = self._places.site_of(url)
            return site.home == names[0].home if site else host_key(url) in hosts

        return shown.keys() | {post for post, urls in self._stated.items() if any(map(is_here, urls))}


def _shares(on_site: Set[SoughtPost], dates: Mapping[SoughtPost, datetime | None]) -> tuple[_Share, _Share | None]:
    """A site's share of all posts, and its share of the dated ones if it has any."""
    of_all = _Share(len(on_site & dates.keys()), len(dates))
    if not (own := [date for post in on_site if (date := dates.get(post))]):
        return of_all, None
    earliest = min(own)
    return of_all, _Share(len(own), sum(date >= earliest for date in dates.values() if date), earliest)
