"""A site as the listers see it: the address that the user gave, what answered there, and what belongs to it."""

import re
from dataclasses import dataclass
from functools import cached_property
from http import HTTPStatus
from urllib.parse import urlsplit

from bs4 import BeautifulSoup, UnicodeDammit
from protego import Protego

from auditor.fetch.http import Reply
from auditor.fetch.locked_sites import locked
from auditor.inputs.validation import compile_selector
from auditor.listing.client import OffSiteError, SiteClient, content_type
from auditor.listing.page_kinds import resolve
from auditor.markers import Platforms
from auditor.model.snapshot import FetchError, FetchFailure
from auditor.urls import host_key, origin_of, page_key, path_key

_ROBOT = "publication-auditor"
# Once a blog has a domain of its own, its address on these platforms leads there.
_REDIRECT_TO_OWN_DOMAINS = ("substack", "hashnode", "wordpress", "ghost")
# The end of a sitemap's or a feed's path. What stands before it is the part of the host that it lists.
_LISTING_NAME = re.compile(r"(?:/(?:feeds?|rss|atom)(?:/.*)?|/[^/]*\.\w+|/[^/]*sitemap[^/]*/?)$")


@dataclass
class Site:
    url: str  # After the redirects of the address that was given.
    client: SiteClient
    platforms: Platforms
    reply: Reply | None  # What answered at `url`.
    failure: FetchFailure | None  # Why nothing did, or why it let nobody in.
    moved_from: str = ""  # The address on a platform's host that was given, if it leads to the blog's own domain.
    _robots: Protego | None = None

    @property
    def origin(self) -> str:
        return origin_of(self.url)

    @property
    def path(self) -> str:
        return urlsplit(self.url).path

    @cached_property
    def starts_at_page(self) -> bool:
        """False if the user named a sitemap or a feed."""
        if self.reply and self.reply.status == 200:
            return is_html(self.reply)
        return not _LISTING_NAME.search(self.path)

    @cached_property
    def home(self) -> str:
        """The page at which a crawl starts."""
        return self.url if self.starts_at_page else self.origin + _LISTING_NAME.sub("", self.path).rstrip("/") + "/"

    @cached_property
    def markup(self) -> BeautifulSoup:
        """The page that was given. It is empty for a sitemap or a feed."""
        return BeautifulSoup(html_of(self.reply) if self.reply and self.starts_at_page else "", "lxml")

    def is_on_host(self, url: str) -> bool:
        return host_key(url) == host_key(self.url)

    def contains(self, url: str) -> bool:
        """Whether a page is under the site's path. One host may carry several sites, as GitHub Pages does."""
        return self.is_on_host(url) and f"{path_key(url)}/".startswith(f"{path_key(self.home)}/")

    def is_home(self, url: str) -> bool:
        return page_key(url) in (page_key(self.home), host_key(self.url))

    def on_own_origin(self, url: str) -> str:
        """The same path on this site. A preview names the live site's addresses in its sitemap and feeds."""
        return self.origin + url[len(origin_of(url)) :]

    def runs_on(self, platform: str) -> bool:
        """Whether the host is the platform's, or the page has the platform's marks."""
        known = self.platforms.by_name[platform]
        is_hosted = known.owns(self.url) or known.owns(self.moved_from)
        return is_hosted or any(compile_selector(each).select_one(self.markup) for each in known.recognise)

    def api_origin(self, platform: str, official: str) -> str:
        """A name on another host means nothing to the platform's own API, so that host is asked."""
        if not self.platforms.by_name[platform].owns(self.url):
            return self.origin
        self.client.allow(official)
        return official

    def linked(self, selector: str) -> list[str]:
        """Where the given page's <link> elements of one kind lead."""
        base = str(self.reply.response.url) if self.reply else self.url
        written = (str(link.get("href", "")) for link in compile_selector(selector).select(self.markup))
        return [url for href in written if href and (url := resolve(base, href))]

    async def robots(self) -> Protego:
        """Raises `FetchError` if the file cannot be had, since nothing may then be crawled (RFC 9309)."""
        if self._robots is None:
            reply = await self.client.get(f"{self.origin}/robots.txt")
            self._robots = Protego.parse(reply.body.decode("utf-8-sig", "replace") if reply.status == 200 else "")
        return self._robots

    async def may_crawl(self, url: str) -> bool:
        return bool((await self.robots()).can_fetch(url, _ROBOT))

    async def crawl_delay(self) -> float:
        return float((await self.robots()).crawl_delay(_ROBOT) or 0)


async def open_site(url: str, client: SiteClient, platforms: Platforms, moved_from: str = "") -> Site:
    try:
        reply = await client.get(url)
    except FetchError as error:  # A platform may challenge a request for its pages, and still offer its API.
        is_hosted = any(platforms.by_name[name].owns(url) for name in _REDIRECT_TO_OWN_DOMAINS)
        if isinstance(error, OffSiteError) and is_hosted and not moved_from and await client.may_name(error.url):
            client.allow(error.url)
            return await open_site(error.url, client, platforms, moved_from=url)
        site = Site(url, client, platforms, None, error.failure, moved_from)
    else:
        lock = locked(str(reply.response.url), client.credentials) if reply.status == HTTPStatus.UNAUTHORIZED else None
        site = Site(_reached(url, reply), client, platforms, reply, lock, moved_from)
    client.settle_at(site.url)
    return site


def _reached(url: str, reply: Reply) -> str:
    """A home page may redirect to one language or to a first chapter, while the site is still all of its path."""
    reached = str(reply.response.url)
    is_below = f"{path_key(reached)}/".startswith(f"{path_key(url)}/") and is_html(reply)
    return origin_of(reached) + (url[len(origin_of(url)) :] or "/") if is_below else reached


def is_html(reply: Reply) -> bool:
    """Servers often give a feed or a sitemap the type text/html, so its first element counts too."""
    is_listing = re.match(
        rb"(?:\xef\xbb\xbf)?\s*(?:<\?.*?\?>\s*)*<(?:urlset|sitemapindex|rss|feed)\b", reply.body[:500]
    )
    return content_type(reply.response.headers) in ("text/html", "application/xhtml+xml", "") and not is_listing


def html_of(reply: Reply) -> str:
    declared = [reply.response.charset_encoding] if reply.response.charset_encoding else []
    return UnicodeDammit(reply.body, declared, is_html=True).unicode_markup or ""
