"""Reads a WordPress post. Its page names its place in the API; where the page cannot be had, its slug does."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qs, quote, unquote, urljoin, urlsplit

from bs4 import BeautifulSoup

from auditor.fetch.api.client import ApiClient, StoredPost, not_a_post_address, not_in_api, origin_of
from auditor.fetch.http import Reply, unexpected_reply
from auditor.fetch.statuses import refuse_by_status
from auditor.model.snapshot import Sign
from auditor.platforms.rules import Rules

_ROOT_RELATION = "https://api.w.org/"
_HOSTED_API = "https://public-api.wordpress.com/wp/v2/sites"
_HEADER_LINK = re.compile(r"<([^>]*)>([^<]*)")


@dataclass(frozen=True)
class Pointers:
    """What a page says about the API."""

    post: str | None = None
    root: str | None = None
    is_hosted: bool = False  # WordPress.com serves its blogs' API from a host of its own.


async def read(client: ApiClient, url: str, rules: Rules) -> StoredPost:
    page = await client.get(url, accept="text/html")
    paths = {_path(url), _path(str(page.response.url))}
    is_listed_nowhere = False
    for address in api_addresses(url, pointers_of(page)):
        reply = await client.get(address)
        refuse_by_status(reply.status, reply.response.headers)
        if "json" not in reply.response.headers.get("content-type", ""):
            continue
        answer = reply.json()
        if reply.status == 200 and isinstance(answer, list):  # Pages under different parents may share a slug.
            answer = next(
                (each for each in answer if isinstance(each, dict) and _path(each.get("link")) in paths), None
            )
            is_listed_nowhere = is_listed_nowhere or not answer
        match reply.status, answer:
            case 200, {"content": {"protected": True}}:
                return StoredPost(sign=Sign.WALL)
            case 200, {"content": {"rendered": str(html)}, "title": {"rendered": str(title)}}:
                return StoredPost(html, title)
            case 401 | 403, {
                "code": "rest_forbidden"
            }:  # This post is private. Other codes mean that the API is closed.
                return StoredPost(status=401)
            case 404, {"code": "rest_post_invalid_id"}:
                return StoredPost(status=404)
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
        bases = [f"{_HOSTED_API}/{parts.hostname}/"]
    else:
        bases = [f"{origin_of(url)}/wp-json/wp/v2/", f"{origin_of(url)}/?rest_route=/wp/v2/"]
    for base in bases:
        for route in routes or [f"posts?slug={slug}", f"pages?slug={slug}"]:
            yield base + (route.replace("?", "&") if "?" in base else route)


def _path(address: Any) -> str:
    return unquote(urlsplit(str(address)).path).rstrip("/").lower()
