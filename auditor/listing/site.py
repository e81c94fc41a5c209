"""Opens a site for listing. `SiteClient` makes requests that stay on it, and `Site` holds its first page."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import cached_property
from http import HTTPStatus
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import httpx
from protego import Protego

from auditor.fetch.credentials import Credential, locked_site
from auditor.fetch.failures import announces_challenge, refuse_by_status
from auditor.fetch.http import Reply, fetch, new_client, refuse_cookies
from auditor.fetch.pacing import HostLimiter, Limit, Pace, with_retries
from auditor.fetch.private_addresses import PrivateAddressError, is_private_site, new_public_client
from auditor.inputs.validation import compile_selector
from auditor.listing.page_kinds import resolve
from auditor.model.snapshot import CHALLENGED, TRY_ANOTHER_BROWSER, FetchError, FetchFailure, Reason
from auditor.platform_files import Marker, Platforms, is_challenge
from auditor.urls import host_key, is_same_site, is_under, on_origin, origin_of, page_key, path_key

if TYPE_CHECKING:
    from bs4 import BeautifulSoup  # It is slow to load, and fetching a feed does not need it.

_FAULTS_IN_A_ROW = 20  # After so many the site is down, and asking for thousands of pages would not help it.
_CHALLENGED = CHALLENGED.detail.replace(
    TRY_ANOTHER_BROWSER,
    "The auditor looks for posts without a browser, so put the addresses in a calendar, or import an export.",
)
_ROBOT = "publication-auditor"
# Once a blog has a domain of its own, its address on these platforms leads there.
_REDIRECT_TO_OWN_DOMAINS = ("substack", "hashnode", "wordpress", "ghost")
# The end of a sitemap's or a feed's path. What stands before it is the part of the host that it lists.
_LISTING_NAME = re.compile(r"(?:/(?:feeds?|rss|atom)(?:/.*)?|/[^/]*\.\w+|/[^/]*sitemap[^/]*/?)$")


class OffSiteError(FetchError):
    """A request was not sent, because it would have left the site."""

    def __init__(self, url: str) -> None:
        address = url.partition("?")[0][:200]  # A query may hold an API's key.
        detail = f"It leads to {address}, which is another site or a private address, and was not followed."
        super().__init__(Reason.REFUSED, f"{detail} If the site has moved there, name that address as the site.")
        self.url = url


class SiteClient:
    def __init__(
        self,
        url: str,
        limiter: HostLimiter,
        timeout: float,
        *,
        is_private: bool,
        credentials: Sequence[Credential] = (),
        challenge_markers: Sequence[Marker] = (),
        is_preview: bool = False,
        keeps_cookies: bool = True,
    ) -> None:
        self._hosts = {_host_as_sent(url)}
        self._first_url: str | None = url
        self._limiter, self._timeout, self._is_private = limiter, timeout, is_private
        self.credentials, self._challenge_markers = credentials, challenge_markers
        self._http = new_client(credentials) if is_private else new_public_client(credentials)
        self._http.event_hooks["request"].insert(0, self._refuse_other_hosts)
        self._faults: list[FetchError] = []
        self._is_preview = is_preview
        if not keeps_cookies:
            refuse_cookies(self._http)

    async def close(self) -> None:
        await self._http.aclose()

    def allow(self, url: str) -> None:
        """Lets requests go to one more host: that of the platform's own API."""
        self._hosts.add(_host_as_sent(url))

    def reachable(self, url: str, page: str) -> str:
        """Returns where to ask for an address that a page names, and lets requests go there.

        A preview or a site on this machine names the live site's addresses, and has its own at the same paths.
        """
        if (self._is_private or self._is_preview) and urlsplit(url).hostname != urlsplit(page).hostname:
            url = on_origin(url, origin_of(page))
        self.allow(url)
        return url

    def forget_cookies(self) -> None:
        self._http.cookies.clear()

    async def may_name(self, url: str) -> bool:
        """Whether the site may say that a post is at this address. A public site may not name a private one."""
        return self._is_private or not await is_private_site(url)

    def settle_at(self, url: str) -> None:
        """Keeps requests to this host. Only the first address may redirect within its domain, as to `blog.`."""
        self._first_url = None
        self.allow(url)

    async def get(
        self,
        url: str,
        *,
        accept: str = "*/*",
        headers: Mapping[str, str] | None = None,
        limits: Sequence[Limit] = (),
        heed: Callable[[Reply, Pace], None] = lambda *_: None,
    ) -> Reply:
        """Sends a GET, and raises `FetchError` for a fault that outlasts the retries. A 404 is an ordinary reply.

        `heed` is for an API that names its pauses and faults in the body.
        """

        async def attempt() -> Reply:
            async with slot.pace.turn(limits) if limits else nullcontext():
                reply = await fetch(self._http, url, self._timeout, accept=accept, headers=headers)
                heed(reply, slot.pace)
            is_page = content_type(reply.response.headers) == "text/html"
            if announces_challenge(reply.status, reply.response.headers) or (
                is_page and is_challenge(reply.body, self._challenge_markers)
            ):
                raise FetchError(Reason.CHALLENGE, _CHALLENGED)
            refuse_by_status(reply.status, reply.response.headers)
            return reply

        async with self._limiter.take(host_key(url)) as slot:
            if len(self._faults) >= _FAULTS_IN_A_ROW:
                raise self._faults[-1]
            try:
                reply = await with_retries(attempt, slot)
            except PrivateAddressError:
                raise OffSiteError(url) from None
            except FetchError as error:
                self._faults += [] if isinstance(error, OffSiteError) else [error]
                raise
        self._faults.clear()
        return reply

    async def _refuse_other_hosts(self, request: httpx.Request) -> None:
        # httpx calls this for each step of a redirect too.
        url = str(request.url)
        if host_key(url) not in self._hosts and not (self._first_url and is_same_site(url, self._first_url)):
            raise OffSiteError(url)


def _host_as_sent(url: str) -> str:
    """Returns the host as a request spells it, which differs for a name that is not ASCII."""
    try:
        return host_key(str(httpx.URL(url)))
    except httpx.InvalidURL:  # The request then fails with a reason of its own.
        return host_key(url)


def content_type(headers: Mapping[str, str]) -> str:
    return headers.get("content-type", "").partition(";")[0].strip().lower()


@dataclass
class Site:
    url: str  # After the redirects of the address that was given.
    client: SiteClient
    platforms: Platforms
    reply: Reply | None  # What answered at `url`.
    failure: FetchFailure | None  # Why nothing answered, or why the site let nobody in.
    moved_from: str = ""  # The address on a platform's host that was given, if it leads to the blog's own domain.
    feeds: dict[str, Reply] = field(default_factory=dict)  # The replies of the feeds that were read, by address.
    _robots: Protego | None = None

    @property
    def origin(self) -> str:
        return origin_of(self.url)

    @property
    def path(self) -> str:
        return urlsplit(self.url).path

    @cached_property
    def starts_at_page(self) -> bool:
        """Whether the user named a page, and not a sitemap or a feed."""
        if self.reply and self.reply.status == 200:
            return is_html(self.reply)
        return not _LISTING_NAME.search(self.path)

    @cached_property
    def home(self) -> str:
        """The page at which a crawl starts."""
        return self.url if self.starts_at_page else self.origin + _LISTING_NAME.sub("", self.path).rstrip("/") + "/"

    @cached_property
    def markup(self) -> "BeautifulSoup":
        """The page that was given. It is empty for a sitemap or a feed."""
        from bs4 import BeautifulSoup

        return BeautifulSoup(html_of(self.reply) if self.reply and self.starts_at_page else "", "lxml")

    def is_on_host(self, url: str) -> bool:
        return host_key(url) == host_key(self.url)

    def contains(self, url: str) -> bool:
        """Whether a page is under the site's path. One host may carry several sites, as GitHub Pages does."""
        return is_under(url, self.home)

    def is_home(self, url: str) -> bool:
        return page_key(url) in (page_key(self.home), host_key(self.url))

    def on_own_origin(self, url: str) -> str:
        """Returns the same path on this site. A preview names the live site's addresses in its sitemap and feeds."""
        return on_origin(url, self.origin)

    def runs_on(self, platform: str) -> bool:
        """Whether the host is the platform's, or the page has the platform's marks."""
        known = self.platforms.by_name[platform]
        is_hosted = known.owns(self.url) or known.owns(self.moved_from)
        return is_hosted or any(compile_selector(each).select_one(self.markup) for each in known.recognise)

    def api_origin(self, platform: str, official: str) -> str:
        """Returns the origin of the platform's API for this site, and lets requests go there."""
        self.client.allow(origin := self.platforms.by_name[platform].api_origin(official, self.url))
        return origin

    def linked(self, selector: str) -> list[str]:
        """Returns where the given page's <link> elements of one kind lead."""
        base = str(self.reply.response.url) if self.reply else self.url
        written = (str(link.get("href", "")) for link in compile_selector(selector).select(self.markup))
        return [url for href in written if href and (url := resolve(base, href))]

    async def robots(self) -> Protego:
        """Reads robots.txt. If that fails it raises `FetchError`, since nothing may then be crawled (RFC 9309)."""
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
        is_locked = reply.status == HTTPStatus.UNAUTHORIZED
        lock = locked_site(str(reply.response.url), client.credentials) if is_locked else None
        site = Site(_reached(url, reply), client, platforms, reply, lock, moved_from)
    client.settle_at(site.url)
    return site


def _reached(url: str, reply: Reply) -> str:
    """Returns the site's address after redirects. A redirect further down, as to /en/, keeps the given path."""
    reached = str(reply.response.url)
    is_below = f"{path_key(reached)}/".startswith(f"{path_key(url)}/") and is_html(reply)
    return origin_of(reached) + (url[len(origin_of(url)) :] or "/") if is_below else reached


def is_html(reply: Reply) -> bool:
    """Whether a reply is a page. Feeds and sitemaps often have the type text/html, so the first element counts too."""
    is_listing = re.match(
        rb"(?:\xef\xbb\xbf)?\s*(?:<\?.*?\?>\s*)*<(?:urlset|sitemapindex|rss|feed)\b", reply.body[:500]
    )
    return content_type(reply.response.headers) in ("text/html", "application/xhtml+xml", "") and not is_listing


def html_of(reply: Reply) -> str:
    from bs4 import UnicodeDammit

    declared = [reply.response.charset_encoding] if reply.response.charset_encoding else []
    return UnicodeDammit(reply.body, declared, is_html=True).unicode_markup or ""
