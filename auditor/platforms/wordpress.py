"""Lists, reads and imports posts through WordPress's REST API.

A stranger gets posts as the plugins render them, and an editor as they are stored.
"""

import base64
import os
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from dataclasses import dataclass, field, replace
from html import unescape
from urllib.parse import parse_qsl, quote, unquote, urlencode, urljoin, urlsplit

from bs4 import BeautifulSoup

from auditor.errors import InputError
from auditor.fetch.api import ApiClient, Shape, not_a_post_address, parsed_or_none, unexpected_reply
from auditor.fetch.failures import refuse_by_status
from auditor.fetch.http import Reply
from auditor.fetch.request import PageRequest
from auditor.fetch.stored_posts import StoredPost, not_in_api, with_header_links
from auditor.listing.lister import (
    Content,
    Entry,
    Lister,
    NotOfferedError,
    NotWholeError,
    Tally,
    ask_api,
    page_numbers,
    part_in,
)
from auditor.listing.page_kinds import resolve
from auditor.listing.site import Site
from auditor.model.snapshot import Sign
from auditor.platform_files import Rules
from auditor.platforms.client import Client, PublicCopy
from auditor.platforms.export import Earlier, Export, ExportedPost, refuse_plain_http
from auditor.platforms.wordpress_posts import Post, exported, read_export_file
from auditor.urls import host_key, is_in_domain, origin_of, path_key

_HOSTED_API = "https://public-api.wordpress.com"
_USER, _PASSWORD = "AUDITOR_WORDPRESS_USER", "AUDITOR_WORDPRESS_PASSWORD"
_SIGN_IN = f"{_USER} and {_PASSWORD}"
_FIELDS = "id,slug,link,status,date_gmt,modified_gmt,title,content,password,meta"
_PER_REPLY = 100  # The most that it allows. A plugin may allow fewer, so a short part is not the end.
_STATUS_OF_POST = {"rest_forbidden": 401, "rest_post_invalid_id": 404}  # Other codes mean that the API is closed.
_REFUSALS = (400, 401, 403, 404)  # It answers 400 to a `status` that the user may not ask for.
_EDITORS_VIEW = {"context": "edit", "status": "publish,private,future"}
_EDITORS_RIGHTS = ("edit_others_posts", "edit_private_posts", "edit_others_pages", "edit_private_pages")


class _User(Shape):
    capabilities: dict[str, object]


class _Error(Shape):
    code: str


class _RefusedError(NotWholeError):
    """The site does not show this reader a list at all."""

    def __init__(self, kind: str, status: int) -> None:
        super().__init__(f"WordPress did not give its list of {kind} (status {status}). Check what its API allows.")
        self.kind, self.status = kind, status


def _find_api(url: str, head: BeautifulSoup, home: str) -> list[str]:
    """Returns the addresses at which the API of the page at `url` may be, the likeliest first."""
    named = [resolve(url, str(link["href"])) for link in head.select("link[href][rel~='https://api.w.org/']")]
    own = [root for root in named if root and host_key(root) != host_key(_HOSTED_API)]
    is_hosted = any(named) or head.select_one("meta[name=generator][content='WordPress.com']")
    # On WordPress.com's cheaper plans a blog has no API of its own, even on its own domain.
    if is_in_domain(urlsplit(url).hostname or "", "wordpress.com") or (is_hosted and not own):
        return [f"{_HOSTED_API}/wp/v2/sites/{quote(urlsplit(url).netloc)}"]
    roots = own[:1] or [f"{home}/wp-json/", f"{home}/?rest_route=/"]
    return [root.removesuffix("%2F").rstrip("/") + "/wp/v2" for root in roots]


def _address(api: str, route: str, query: Mapping[str, object]) -> str:
    return f"{api}/{route}{'&' if '?' in api else '?'}{urlencode(query)}".rstrip("?&")


@dataclass
class _Lists:
    """Reads a site's lists as one user or, with no headers, as a stranger."""

    site: Site
    api: str
    headers: Mapping[str, str] = field(default_factory=dict)
    is_limited: bool = False  # WordPress counts other people's posts for such a user, and then leaves them out.

    @classmethod
    def of(cls, site: Site) -> "_Lists":
        api = _find_api(site.url, site.markup, site.origin + path_key(site.home))[0]
        if not api.startswith(f"{_HOSTED_API}/"):
            return cls(site, site.on_own_origin(api))
        site.client.allow(api)
        return cls(site, api)

    async def ask(self, route: str, query: Mapping[str, object]) -> Reply:
        address = _address(self.api, route, query)
        return await self.site.client.get(address, accept="application/json", headers=self.headers)

    async def walk(self, kind: str, query: Mapping[str, str]) -> AsyncIterator[Post]:
        """Yields a whole list, or raises `NotWholeError`. An author's page stands for that author's part of it."""
        what, body = f"WordPress's list of {kind}", self.site.markup.body
        author = kind != "blocks" and re.search(r"\bauthor-(\d+)\b", str(body and body.get("class")))
        asked = {**query, "per_page": _PER_REPLY, "_fields": _FIELDS} | ({"author": author[1]} if author else {})
        tally = Tally(what)
        for number in page_numbers(what):
            reply = await self.ask(kind, asked | {"page": number})
            if number == 1 and reply.status in _REFUSALS:
                raise _RefusedError(kind, reply.status)
            is_past_end = reply.status == 400 and b"rest_post_invalid_page_number" in reply.body
            part = [] if is_past_end else part_in(reply, list[Post], what, is_first=number == 1)
            if self.headers and any(post.content.raw is None for post in part):
                raise _RefusedError(kind, reply.status)
            for post in part:
                yield post
            last = _count_in(reply, "x-wp-totalpages")  # A cache may drop the headers.
            has_more = bool(part) if last is None else number < last
            if part or not self.is_limited:
                total = None if self.is_limited else _count_in(reply, "x-wp-total")
                tally.add(((post.id, post.link) for post in part), has_more=has_more, total=total)
            if not has_more:
                return

    async def whole(self, kind: str, query: Mapping[str, str], *, must_exist: bool = False) -> list[Post]:
        """Returns a whole list to import. A site may lack or hide any list except that of posts."""
        try:  # In the order of their ids, a post that goes out meanwhile pushes none of them onto another page.
            return [post async for post in self.walk(kind, {**query, "orderby": "id", "order": "asc"})]
        except _RefusedError as error:
            if kind != "posts" and (self.is_limited or (error.status == 404 and not must_exist)):
                return []
            raise


def _count_in(reply: Reply, header: str) -> int | None:
    count = reply.response.headers.get(header, "")
    return int(count[:20]) if count.isdecimal() else None


async def _entries(site: Site) -> AsyncIterator[Entry]:
    if not site.runs_on("wordpress"):
        raise NotOfferedError
    try:
        async for post in _Lists.of(site).walk("posts", {}):
            if post.link and (url := resolve(site.url, post.link)):
                content = Content(post.content.rendered, unescape(post.title.rendered))
                yield Entry(site.on_own_origin(url), post.modified_gmt, content=content)
    except _RefusedError:
        raise NotOfferedError from None


async def _read(client: ApiClient, request: PageRequest, rules: Rules) -> StoredPost:
    return await _stored_post(request.url, await client.get(request.url, accept="text/html"), client.get)


async def _public_copy(site: Site) -> PublicCopy | None:
    asked = []

    async def ask(address: str) -> Reply:
        asked.append(site.client.reachable(address, site.url))
        return await ask_api(site, asked[-1])

    post = await _stored_post(site.url, site.reply, ask) if site.reply else None
    return PublicCopy(asked[-1], post.html) if post and post.html else None


async def _stored_post(url: str, page: Reply, ask: Callable[[str], Awaitable[Reply]]) -> StoredPost:
    paths = {_path(url), _path(str(page.response.url))}
    is_listed_nowhere = False
    for address in _addresses_of_post(url, page):
        reply = await ask(address)
        refuse_by_status(reply.status, reply.response.headers)
        post = parsed_or_none(reply, Post)
        if (namesakes := parsed_or_none(reply, list[Post])) is not None:  # Pages under two parents may share a slug.
            post = next((namesake for namesake in namesakes if _path(namesake.link) in paths), None)
            is_listed_nowhere = True
        if post and post.content.protected:
            return StoredPost(sign=Sign.WALL)
        if post:
            return StoredPost(post.content.rendered, post.title.rendered)
        if (error := parsed_or_none(reply, _Error, 401, 403, 404)) and error.code in _STATUS_OF_POST:
            return StoredPost(status=_STATUS_OF_POST[error.code])
    if not is_listed_nowhere:
        raise unexpected_reply(reply)
    return not_in_api(page)


def _addresses_of_post(url: str, page: Reply) -> list[str]:
    """Returns where the API may have a post: where its page says, or else under its number or its slug."""
    head = with_header_links(page, head_only=True)
    for link in head.select("link[href][rel~=alternate][type='application/json']"):
        if re.search(r"/\d+$", str(link["href"])):  # Themes and plugins offer JSON feeds under the same type.
            return [urljoin(str(page.response.url), str(link["href"]))]
    parts = urlsplit(url)
    query = dict(parse_qsl(parts.query))
    slug = unquote(parts.path.rstrip("/").rpartition("/")[2].removesuffix(".html"))
    numbers = {"posts": query.get("p", ""), "pages": query.get("page_id", "")}
    routes = [f"{kind}/{number}" for kind, number in numbers.items() if number.isdecimal()]
    if not (routes or slug):
        raise not_a_post_address("https://example.org/SLUG/")
    apis = _find_api(url, head, origin_of(url))
    return [_address(api, route, {} if routes else {"slug": slug}) for api in apis for route in routes or numbers]


def _path(address: str) -> str:
    return unquote(urlsplit(address).path).rstrip("/").lower()


async def _import_site(site: Site, earlier: Earlier) -> Export:
    stranger = _Lists.of(site)
    is_own_api = origin_of(stranger.api) == site.origin  # WordPress.com's takes no application password.
    user = replace(stranger, headers=_sign_in(stranger.api) if is_own_api else {})
    remedy = f"Set {_SIGN_IN} to an editor's name and application password." if is_own_api else "Import an export."
    stored = await _stored_posts(user, earlier) if user.headers else {}
    rendered: list[ExportedPost] = []
    try:  # An author may edit only some of the posts, so the others are taken as a stranger gets them.
        posts = await stranger.whole("posts", {})
        pages = await stranger.whole("pages", {}, must_exist=earlier.has_pages)
        rendered = [post for id_, post in _by_id(posts, pages, None).items() if id_ not in stored]
    except NotWholeError as error:
        is_closed = isinstance(error, _RefusedError) and error.kind == "posts"
        if is_closed and not user.headers:
            raise InputError(f"{site.url}: its API is closed to strangers. {remedy}") from None
        if not is_closed and (user.is_limited or not user.headers):
            raise NotWholeError(f"{error} {remedy}") from None
    warnings = []
    if rendered:
        whose = "Posts that this user may not edit" if user.headers else "The posts"
        warnings.append(
            f"{whose} were taken as the site's plugins render them, so damage that is there already goes unseen. "
            f"Private ones are left out. {remedy}"
        )
    elif user.is_limited:
        warnings.append(f"Only the posts that this user may edit were taken. {remedy}")
    warnings += [f"{post.name} is restricted, so its text was withheld." for post in rendered if post.text is None]
    return Export("WordPress", site.url, [*stored.values(), *rendered], warnings, lists_restricted=not warnings)


def _sign_in(api: str) -> dict[str, str]:
    """Returns the headers for the user's application password, if the environment has one."""
    user, password = (os.environ.get(name, "").strip() for name in (_USER, _PASSWORD))
    if not user and not password:
        return {}
    if not user or not password:
        raise InputError(f"Only one of {_SIGN_IN} is set. Set both, or neither.")
    refuse_plain_http(api)
    return {"Authorization": f"Basic {base64.b64encode(os.fsencode(f'{user}:{password}')).decode()}"}


async def _stored_posts(user: _Lists, earlier: Earlier) -> dict[str, ExportedPost]:
    rights = parsed_or_none(await user.ask("users/me", {"context": "edit"}), _User)
    user.is_limited = rights is not None and not all(map(rights.capabilities.get, _EDITORS_RIGHTS))
    try:
        posts = await user.whole("posts", _EDITORS_VIEW)
    except _RefusedError as error:
        if error.status == 404:
            raise InputError(f"{user.site.url}: has no API at {user.api}. Import an export.") from None
        raise InputError(
            f"{user.site.url}: WordPress refused {_SIGN_IN}. Make an application password under Users > Profile, "
            "and check that the server passes the Authorization header on."
        ) from None
    pages = await user.whole("pages", _EDITORS_VIEW, must_exist=earlier.has_pages)
    blocks = await user.whole("blocks", {"context": "edit", "status": "any,trash"})
    return _by_id(posts, pages, {pattern.id: pattern for pattern in blocks})


def _by_id(posts: list[Post], pages: list[Post], patterns: Mapping[str, Post] | None) -> dict[str, ExportedPost]:
    taken = [exported(post, patterns) for post in posts] + [exported(page, patterns, is_page=True) for page in pages]
    return {post.id: post for post in taken}


CLIENT = Client(
    lister=Lister(_entries),
    read=_read,
    public_copy=_public_copy,
    import_site=_import_site,
    import_file=read_export_file,
    file_start=b"<",
)
