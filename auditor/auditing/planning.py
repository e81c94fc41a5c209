"""Decides, from what a search has found, where each post is audited, or why it is missing or skipped."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from auditor.calendar.format import Fields
from auditor.calendar.loader import Calendar
from auditor.discovery.search_result import PostPages, SearchResult, SiteSurvey
from auditor.discovery.sought_posts import SoughtPost, SourceKey, source_key
from auditor.model.publication import Publication, Via
from auditor.model.results import Skipped
from auditor.model.snapshot import FetchFailure, Reason
from auditor.urls import host_key, page_key, path_key

_NAMED_CANDIDATES = 5
_STORY_ID = re.compile(r"(?<=[-/])[\da-f]{10,12}$")  # On Medium it stays, when a story's slug or domain changes.
_NAMED_BY_POST = "The post's own `sites` names this site."
_HOW_TO_OVERRULE = "If the post is not meant for it, give the post its own `sites`."
# What an entry says of one address does not hold for a copy on another site.
_KEYS_OF_AN_ADDRESS: Fields = {"platform": None, "profile": None, "views": None, "selector": None, "via": Via.BROWSER}

_LEAST_POSTS = 3
_LEAST_SHARE = 0.75


@dataclass(frozen=True)
class MissingPost:
    """A post that is due and has no address to audit. Its `publication` has the first site's address."""

    publication: Publication
    sites: tuple[str, ...]
    failure: FetchFailure | None = None  # Why it may have been overlooked. Without one, it is `not_published`.
    why_expected: str = ""  # Why this one site should have it, in sentences.
    is_by_address: bool = False  # A site was not searched completely, but has no page where its rule puts the post.


Outcome = Publication | MissingPost | Skipped


class AuditPlanner:
    """Says of each publication where it is audited, or that it is missing or skipped."""

    def __init__(self, calendar: Calendar, found: SearchResult) -> None:
        self._found, self._publications = found, calendar.publications
        self._expected = _ExpectedSites(calendar.publications, found)
        self._defaults: Fields = {key: calendar.defaults.get(key, plain) for key, plain in _KEYS_OF_AN_ADDRESS.items()}
        self._entries: defaultdict[SourceKey, list[Publication]] = defaultdict(list)
        for publication in calendar.publications:
            self._entries[source_key(publication)].append(publication)

    def plan(self, chosen: Sequence[Publication], only_addresses: bool) -> tuple[list[Outcome], list[Publication]]:
        """Returns the outcomes of the `chosen` posts, and every post of the calendar that has an address."""
        # Positions are counted over the whole calendar, so that the shards of one run agree on them.
        planned = [(each.position, outcome) for each in self._publications for outcome in self.outcomes_of(each)]
        all_posts = [outcome for _, outcome in planned if isinstance(outcome, Publication)]
        if only_addresses:
            return list(map(self._at_its_address, chosen)), all_posts
        wanted = {each.position for each in chosen}
        return [_numbered(outcome, at) for at, (origin, outcome) in enumerate(planned) if origin in wanted], all_posts

    def outcomes_of(self, publication: Publication) -> list[Outcome]:
        """Lists the publication's outcome on each site. Only a source's first entry searches the remaining sites."""
        post, entries = self._found.posts[source_key(publication)], self._entries[source_key(publication)]
        sites = [site for site in self._found.sites if site.is_for(publication)]
        if not publication.url and not sites:
            return [Skipped(publication.id, "no_url", publication.source)]
        if not publication.url:
            return self._search(publication, post, sites)
        stated = [entry.url for entry in entries if entry.url]
        has_address = [self._found.site_of(url) for url in stated]
        is_first = publication.position == entries[0].position and all(entry.url for entry in entries)
        others = [site for site in sites if is_first and not any(site is each for each in has_address)]
        reached = (site.leads_to(url) for url in stated for site in self._found.sites)
        copy = replace(publication, part_urls=(), **self._defaults)
        return [
            self._at_its_address(publication),
            *self._on_sites(copy, post, others, [*stated, *filter(None, reached)]),
        ]

    def own_sites(self) -> dict[Path, list[str]]:
        """Returns the `sites` that `init` gives each source which is missing from a site that has most others."""
        own_sites = {}
        for key, (first, *_) in self._entries.items():
            post, sites = self._found.posts[key], [site for site in self._found.sites if site.is_general]
            having = [site for site in sites if self._expected.has(site, post)]
            expected = [site for site in sites if site in having or self._expected.why_expected(site, post)]
            meant = [site for site in expected if site in having or _may_have(site, first, post)]
            if first.path and not first.sites and having and len(meant) < len(expected):
                own_sites[first.path] = [site.listed.site for site in meant]
        return own_sites

    def _search(self, publication: Publication, post: SoughtPost, sites: Sequence[SiteSurvey]) -> list[Outcome]:
        if includer := self._found.includers.get(post):
            why = f"{includer.source} includes it, and it is audited there"
            return [Skipped(publication.id, "not_built", publication.source, why)]
        if not self._found.is_post(post):
            return [post.skipped_as(publication.id)]
        if outcomes := list[Outcome](self._on_sites(publication, post, sites, [])):
            return outcomes
        if post.held_back:
            return [Skipped(publication.id, post.held_back, publication.source)]
        return [_missing(publication, post, sites)]

    def _at_its_address(self, publication: Publication) -> Publication:
        """Keeps the calendar's address, and adds from the site whether the post has copies or has moved."""
        if not (site := self._found.site_of(publication.url)):
            return publication
        post = self._found.posts[source_key(publication)]
        copies, reached = site.of_post[post].copies, site.leads_to(publication.url)
        if reached in copies or not copies:
            others = tuple(url for url in copies if url != reached)
            return replace(publication, copies=others, shares_page=site.of_post[post].is_shared)
        if not reached and (others := _other_stories(publication.url, copies)):
            # The address is older than the listing, so only its audit shows whether the post is there too.
            return replace(publication, copies=others, notes=(f"The site shows this post at {others[0]}.",))
        note = f"The site shows this post at {copies[0]}." if reached else f"The post has moved to {copies[0]}."
        return replace(publication, notes=(note,))

    def _on_sites(
        self, publication: Publication, post: SoughtPost, sites: Sequence[SiteSurvey], audited: Sequence[str]
    ) -> Iterator[Publication | MissingPost]:
        """Yields each site's outcome. A site that was named twice, as by its sitemap and by its feed, counts once."""
        taken = set(map(page_key, audited))
        answered = {site.home for site in sites if site.of_post[post].last_url or self._expected.has(site, post)}
        most_copies_first = sorted(sites, key=lambda site: -max(len(site.of_post[post].copies), 1))
        for site in most_copies_first:
            pages = site.of_post[post]
            if pages.last_url and page_key(pages.last_url) not in taken:
                taken.add(page_key(pages.last_url))
                yield _at_page(publication, pages, pages.last_url)
            elif site.home not in answered and (missing := self._missing_from(site, publication, post)):
                answered.add(site.home)
                yield missing

    def _missing_from(self, site: SiteSurvey, publication: Publication, post: SoughtPost) -> MissingPost | None:
        """Returns the outcome on a site that was not seen to have the post, or None if it need not have it."""
        if post.held_back:
            return None
        if publication.sites:
            is_named = site.listed.site in publication.sites
            return _missing(publication, post, [site], _NAMED_BY_POST) if is_named else None
        if why := self._expected.why_expected(site, post):
            is_elsewhere = publication.url or any(self._expected.has(each, post) for each in self._found.sites)
            return _missing(publication, post, [site], f"{why} {_HOW_TO_OVERRULE}" if is_elsewhere else "")
        return _missing(publication, post, [site]) if site.may_show(post) else None


def _numbered(outcome: Outcome, position: int) -> Outcome:
    if isinstance(outcome, MissingPost):
        return replace(outcome, publication=replace(outcome.publication, position=position))
    return outcome if isinstance(outcome, Skipped) else replace(outcome, position=position)


def _other_stories(url: str, copies: Sequence[str]) -> tuple[str, ...]:
    """Returns the copies whose ids show that they are not the story at `url`."""
    own, *ids = (_STORY_ID.search(path_key(each)) for each in (url, *copies))
    return tuple(copy for copy, id_ in zip(copies, ids, strict=True) if own and id_ and id_[0] != own[0])


def _may_have(site: SiteSurvey, publication: Publication, post: SoughtPost) -> bool:
    """Whether a post that was not found may still be on the site. A dated one would have been in its listing."""
    return site.has_failed or site.may_show(post) or (site.may_hide(post) and not publication.date)


def _at_page(publication: Publication, pages: PostPages, url: str) -> Publication:
    earlier = pages.earlier_url
    if not pages.copies:  # The audit tells whether it is gone, damaged beyond recognition, or only out of the listing.
        return replace(
            publication, url=url, notes=("An earlier run or the site's own links put the post at this address.",)
        )
    notes = (f"The post has moved from {earlier} to {url}.",) if earlier and page_key(earlier) != page_key(url) else ()
    return replace(publication, url=url, copies=pages.copies[1:], notes=notes, shares_page=pages.is_shared)


def _missing(publication: Publication, post: SoughtPost, sites: Sequence[SiteSurvey], why: str = "") -> MissingPost:
    names = tuple(site.listed.site for site in sites)
    is_by_address = any(site.listed.problem for site in sites)
    return MissingPost(replace(publication, url=names[0]), names, _why_unseen(post, sites), why, is_by_address)


def _why_unseen(post: SoughtPost, sites: Sequence[SiteSurvey]) -> FetchFailure | None:
    if post.problem:
        return FetchFailure(Reason.SOURCE_UNREADABLE, post.problem)
    if candidates := list(dict.fromkeys(url for site in sites for url in site.of_post[post].candidates)):
        listed = " or ".join(candidates[:_NAMED_CANDIDATES])
        detail = f"It is ambiguous which page is the post: it may be at {listed}. Put its address in a calendar."
        return FetchFailure(Reason.POST_NOT_LOCATED, detail)
    if problem := next((site.problem for site in sites if site.may_hide(post)), None):
        return FetchFailure(Reason.POST_NOT_LOCATED, f"The post was not found, but {problem}")
    return None


@dataclass(frozen=True)
class _Share:
    """How many of the due posts one site has. With `since`, only the posts from that date on are counted."""

    count: int
    total: int
    since: datetime | None = None

    def __str__(self) -> str:
        dated = f" dated since {self.since:%Y-%m-%d}" if self.since else ""
        return f"{self.count} of the {self.total} posts{dated}"


class _ExpectedSites:
    """Decides which sites should have a post, from how many of the whole calendar's other posts each has."""

    def __init__(self, entries: Iterable[Publication], found: SearchResult) -> None:
        self._found = found
        self._stated: defaultdict[SoughtPost, list[str]] = defaultdict(list)
        self._dates: dict[SoughtPost, datetime | None] = {}  # Of each post that is due.
        for entry in entries:
            post = found.posts[source_key(entry)]
            self._stated[post] += filter(None, [entry.url])
            if post.is_due:
                self._dates.setdefault(post, entry.date)
        homes = {site.home: [each for each in found.sites if each.home == site.home] for site in found.sites}
        self._posts_on = {home: self._posts_of(sites) for home, sites in homes.items()}
        self._shares = {home: _shares(posts, self._dates) for home, posts in self._posts_on.items()}

    def has(self, site: SiteSurvey, post: SoughtPost) -> bool:
        """Whether the site shows the post, or the calendar gives it an address there."""
        return post in self._posts_on[site.home]

    def why_expected(self, site: SiteSurvey, post: SoughtPost) -> str | None:
        """Says in a sentence why a site should have the post, or returns None if it need not."""
        if post not in self._dates:
            return None
        of_all, of_dated = self._shares[site.home]
        date = self._dates[post]
        share = of_dated if date and of_dated else of_all
        is_too_early = date and share.since and date < share.since
        if is_too_early or of_all.count < _LEAST_POSTS or share.count < _LEAST_SHARE * share.total:
            return None
        return f"The site has {share}, so it is expected to have this one."

    def _posts_of(self, names: Sequence[SiteSurvey]) -> set[SoughtPost]:
        """Returns the posts on one site. It may have several `names`, such as its sitemap and its feed."""
        shown = {post: pages.copies[0] for site in names for post, pages in site.of_post.items() if pages.copies}
        hosts = set(map(host_key, shown.values()))  # Medium lists at medium.com what it shows at NAME.medium.com.

        def is_here(url: str) -> bool:
            site = self._found.site_of(url)
            return site.home == names[0].home if site else host_key(url) in hosts

        return shown.keys() | {post for post, urls in self._stated.items() if any(map(is_here, urls))}


def _shares(on_site: Set[SoughtPost], dates: Mapping[SoughtPost, datetime | None]) -> tuple[_Share, _Share | None]:
    """Returns a site's share of all posts, and its share of the dated ones if it has any."""
    of_all = _Share(len(on_site & dates.keys()), len(dates))
    if not (own := [date for post in on_site if (date := dates.get(post))]):
        return of_all, None
    earliest = min(own)
    return of_all, _Share(len(own), sum(date >= earliest for date in dates.values() if date), earliest)
