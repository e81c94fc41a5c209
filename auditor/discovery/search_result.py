"""Holds what a search has found: the pages at which each site shows each post."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from auditor.discovery.sought_posts import SoughtPost, SourceKey
from auditor.inputs.files import written_name
from auditor.model.discovery import DiscoveredPost, Discovery, DiscoveryState, ListedSite, PostOnSite
from auditor.model.publication import Publication
from auditor.sources.posts import posts_among
from auditor.urls import host_key, is_under, page_key

if TYPE_CHECKING:
    from auditor.fetch.http import Reply


@dataclass(frozen=True, slots=True)
class PostPages:
    """The pages at which one site shows one post."""

    copies: tuple[str, ...] = ()  # The post's address comes first. Any other is a duplicate's.
    candidates: tuple[str, ...] = ()
    earlier_url: str | None = None  # Where an earlier run found it, or where the site still links to it.
    is_absent: bool = False  # It is not on the site, even if the site could not be searched completely.
    is_shared: bool = False  # It has no page of its own, and is one part of this one.

    @property
    def last_url(self) -> str | None:
        return self.copies[0] if self.copies else self.earlier_url


@dataclass(frozen=True)
class SiteSurvey:
    """What one site has of every post."""

    listed: ListedSite
    url: str
    home: str  # The `page_key` of its home page. It is the same whether the user named that, a sitemap or a feed.
    of_post: Mapping[SoughtPost, PostPages]
    unlisted: tuple[str, ...]
    reached: Mapping[str, str]  # The page that each address led to, by the address's `page_key`.
    versions: tuple[str, ...] = ()  # Sentences that say which of its versions each folder is paired with.
    has_failed: bool = False  # It gave no answer, or a wrong one, so it may hold a damaged copy of any post.
    replies: Mapping[str, "Reply"] = field(default_factory=dict)  # Of its first page and its feed, by address.
    is_general: bool = True  # Any post is looked for here. Otherwise only those that name it in their own `sites`.

    @property
    def problem(self) -> str | None:
        return self.listed.problem and f"{self.listed.site} could not be searched completely. {self.listed.problem}"

    def may_hide(self, post: SoughtPost) -> bool:
        return bool(self.listed.problem) and not self.of_post[post].is_absent

    def may_show(self, post: SoughtPost) -> bool:
        """Whether the site has a page that may be this post, and that is no other post's."""
        return not self._paired.issuperset(self.of_post[post].candidates)

    @cached_property
    def _paired(self) -> set[str]:
        return {url for pages in self.of_post.values() for url in pages.copies}

    def leads_to(self, url: str) -> str | None:
        return self.reached.get(page_key(url))

    def shows(self, post: SoughtPost) -> PostOnSite:
        pages = self.of_post[post]
        if pages.copies:
            state = DiscoveryState.DUPLICATE if pages.copies[1:] else DiscoveryState.FOUND
        elif pages.candidates:
            state = DiscoveryState.AMBIGUOUS
        else:
            state = DiscoveryState.UNOBSERVED if post.problem or self.may_hide(post) else DiscoveryState.NOT_FOUND
        return PostOnSite(self.listed.site, state, pages.copies, pages.candidates)

    def is_for(self, publication: Publication) -> bool:
        return self.is_general or self.listed.site in publication.sites


@dataclass(frozen=True, repr=False)  # asyncio.run spells out its result as it ends, which would take seconds.
class SearchResult:
    """What every site has of every post."""

    posts: Mapping[SourceKey, SoughtPost]
    sites: tuple[SiteSurvey, ...]
    cache_warnings: tuple[str, ...] = ()
    includers: Mapping[SoughtPost, Publication] = field(default_factory=dict)  # Of the files that have no page.

    def site_of(self, url: str) -> SiteSurvey | None:
        """Finds the site of an address. One host may carry several, and posts may lie outside the site's path."""
        on_host = (site for site in self.sites if host_key(site.url) == host_key(url))
        return max(on_host, key=lambda site: len(site.url) * is_under(url, site.url), default=None)

    def on_each_site(self, post: SoughtPost) -> list[PostPages]:
        """Lists the post's pages by site. A site that was named twice, as by its sitemap and feed, counts once."""
        by_site: dict[object, PostPages] = {}
        for site in self.sites:
            pages = site.of_post[post]
            key = page_key(pages.last_url) if pages.last_url else site.url
            if key not in by_site or len(pages.copies) > len(by_site[key].copies):
                by_site[key] = pages
        return list(by_site.values())

    def is_post(self, post: SoughtPost) -> bool:
        return post in self._real_posts and post not in self.includers

    @cached_property
    def _real_posts(self) -> set[SoughtPost]:
        seen = [(post, pages) for site in self.sites for post, pages in site.of_post.items()]
        shown = {post for post, pages in seen if pages.copies}
        return set(posts_among(self.posts.values(), shown, {post for post, pages in seen if pages.earlier_url}))

    @property
    def problems(self) -> list[str]:
        return [site.problem for site in self.sites if site.problem]

    @property
    def remarks(self) -> tuple[str, ...]:
        """What a report should say of the search as a whole."""
        return (*self.problems, *(each for site in self.sites for each in site.versions), *self.cache_warnings)

    @property
    def unlisted(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(url for site in self.sites for url in site.unlisted))

    def addresses(self) -> dict[Path, list[str]]:
        """Returns each source's address on each site that shows it, without those of duplicates."""
        files = ((path, self.on_each_site(post)) for (path, _), post in self.posts.items() if path)
        return {path: [pages.copies[0] for pages in by_site if pages.copies] for path, by_site in files}

    def new_copies(self, key: SourceKey, earlier: "SearchResult", stated: Iterable[str]) -> list[str]:
        """Lists the addresses that a post has gained since the `earlier` search, on sites that had it already.

        A listing may leave out the `stated` addresses, which count as known.
        """
        known = [*stated, *(url for site in earlier.sites for url in site.of_post[earlier.posts[key]].copies)]
        reached = {page_key(each) for site in self.sites for url in known for each in (url, site.leads_to(url) or url)}
        homes = {site.home for url in known if (site := self.site_of(url))}
        hosts = set(map(host_key, known))
        copies = ((site, url) for site in self.sites for url in site.of_post[self.posts[key]].copies)
        new = (url for site, url in copies if site.home in homes or host_key(url) in hosts)
        return sorted({url for url in new if page_key(url) not in reached})

    def discovery(self, folder: Path = Path()) -> Discovery:
        """Returns the result as `auditor discover` reports it, with sources named from `folder`."""
        named = (
            (written_name(os.path.relpath(path, folder)) if path else None, post)
            for (path, _), post in self.posts.items()
        )
        shown = ((source, [site.shows(post) for site in self.sites]) for source, post in named if self.is_post(post))
        posts = (DiscoveredPost.on(source, on_sites) for source, on_sites in shown)
        unreadable = (post.problem for post in self.posts.values() if post.problem and self.is_post(post))
        sites = tuple(site.listed for site in self.sites)
        return Discovery(tuple(posts), self.unlisted, sites, (*unreadable, *self.remarks))
