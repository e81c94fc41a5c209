"""Reads a WordPress post. Its page names its place in the API; where the page cannot be had, its slug does."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import parse_qs, quote, unquote, urljoin, urlsplit

from bs4 import BeautifulSoup

from auditor.fetch.api.client import ApiClient, StoredPost, not_a_post_address, not_in_api
from auditor.fetch.api.replies import Shape, parsed_or_none, unexpected_reply
from auditor.fetch.failures import refuse_by_status
from auditor.fetch.http import Reply
from auditor.fetch.request import PageRequest
from auditor.model.snapshot import Sign
from auditor.platforms.rules import Rules
from auditor.urls import origin_of

_ROOT_RELATION = "https://api.w.org/"
HOSTED_API = "https://public-api.wordpress.com"
_STATUS_OF_POST = {"rest_forbidden": 401, "rest_post_invalid_id": 404}  # Other codes mean that the API is closed.
_HEADER_LINK = re.compile(r"<([^>]*)>([^<]*)")


class _Rendered(Shape):
    rendered: str = ""
    protected: bool = False


class Post(Shape):
    """A type of post need not have a title."""

    content: _Rendered
    title: _Rendered = _Rendered()
    link: str = ""
    modified_gmt: str = ""


class _Error(Shape):
    code: str


@dataclass(frozen=True)
class Pointers:
    """What a page says about the API."""

    post: str | None = None
    root: str | None = None
    is_hosted: bool = False  # WordPress.com serves its blogs' API from a host of its own.


async def read(client: ApiClient, request: PageRequest, rules: Rules) -> StoredPost:
    url = request.url
    page = await client.get(url, accept="text/html")
    paths = {_path(url), _path(str(page.response.url))}
    is_listed_nowhere = False
    for address in api_addresses(url, pointers_of(page)):
        reply = await client.get(address)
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


def pointers_of(page: Reply) -> Pointers:
    """WordPress writes each link in a header and in the page's head. A cache may drop one, and a plugin add others."""
    url, head = str(page.response.url), BeautifulSoup(page.body.partition(b"</head>")[0], "lxml")
    links = _HEADER_LINK.findall(page.response.headers.get("link", ""))
    links += [(str(link["href"]), f"{link.get('rel')} {link.get('type')}") for link in head.select("link[href]")]
    # Themes and plugins offer JSON feeds under the same type.
    posts = (
        address
        for address, about in links
        if "alternate" in about and "application/json" in about and re.search(r"/\d+$", address)
    )
    roots = (address for address, about in links if _ROOT_RELATION in about)
    post, root = (urljoin(url, address) if (address := next(found, None)) else None for found in (posts, roots))
    is_hosted = bool(head.select_one('meta[name="generator"][content="WordPress.com"]'))
    return Pointers(post, root, is_hosted)


def api_addresses(url: str, pointers: Pointers) -> Iterator[str]:
    if pointers.post:
        yield pointers.post
        return
    parts = urlsplit(url)
    query = parse_qs(parts.query)
    slug = quote(unquote(parts.path.rstrip("/").rpartition("/")[2].removesuffix(".html")), safe="")
    numbered = (("posts", query.get("p", [""])[0]), ("pages", query.get("page_id", [""])[0]))
    routes = [f"{kind}/{number}" for kind, number in numbered if number.isdecimal()]
    if not (routes or slug):
        raise not_a_post_address("https://example.org/SLUG/")
    if pointers.root:
        bases = [f"{pointers.root}wp/v2/"]
    elif pointers.is_hosted or f".{parts.hostname}".endswith(".wordpress.com"):
        bases = [f"{HOSTED_API}/wp/v2/sites/{parts.hostname}/"]
    else:
        bases = [f"{origin_of(url)}/wp-json/wp/v2/", f"{origin_of(url)}/?rest_route=/wp/v2/"]
    for base in bases:
        for route in routes or [f"posts?slug={slug}", f"pages?slug={slug}"]:
            yield base + (route.replace("?", "&") if "?" in base else route)


def _path(address: str) -> str:
    return unquote(urlsplit(address).path).rstrip("/").lower()
