"""WordPress's REST API, which gives a hundred posts with their text in one reply."""

import re
from collections.abc import AsyncIterator
from html import unescape
from typing import TypeVar
from urllib.parse import quote, urlencode, urlsplit

from auditor.discovery.listing.lister import (
    Content,
    Entry,
    Lister,
    NotOfferedError,
    Tally,
    ask_api,
    page_numbers,
    part_in,
)
from auditor.discovery.page_kinds import resolve
from auditor.discovery.site import Site
from auditor.fetch.api.wordpress import HOSTED_API, Post
from auditor.fetch.http import Reply
from auditor.urls import host_key, path_key

_Item = TypeVar("_Item")
_PER_REPLY = 100  # The most that it allows. A plugin may allow fewer, so a short part is not the end.
_WHAT = "WordPress's list of posts"
_HOSTED_MARK = "meta[name=generator][content='WordPress.com']"


async def _entries(site: Site) -> AsyncIterator[Entry]:
    route = f"{api_route(site)}/posts"
    query: dict[str, object] = {"per_page": _PER_REPLY, "_fields": "link,modified_gmt,title,content"}
    if author := author_of(site):
        query["author"] = author
    tally = Tally(_WHAT)
    for number in page_numbers(_WHAT):
        address = f"{route}{'&' if '?' in route else '?'}{urlencode(query | {'page': number})}"
        reply = await ask_api(site, address)
        posts, has_more, total = read_part(reply, number, Post, _WHAT)
        for post in posts:
            if post.link and (url := resolve(site.url, post.link)):
                content = Content(post.content.rendered, unescape(post.title.rendered))
                yield Entry(site.on_own_origin(url), post.modified_gmt, content=content)
        tally.add((post.link for post in posts), has_more=has_more, total=total)
        if not has_more:
            return


def read_part(reply: Reply, number: int, shape: type[_Item], what: str) -> tuple[list[_Item], bool, int | None]:
    """Returns the items in one part of a list, whether another part may follow, and the total that the API counts."""
    is_past_end = number > 1 and b"rest_post_invalid_page_number" in reply.body and reply.status == 400
    items = [] if is_past_end else part_in(reply, list[shape], what, is_first=number == 1)  # type: ignore[valid-type]
    last = _count_in(reply, "x-wp-totalpages")  # A cache may drop the headers.
    return items, bool(items) if last is None else number < last, _count_in(reply, "x-wp-total")


def _count_in(reply: Reply, header: str) -> int | None:
    count = reply.response.headers.get(header, "")
    return int(count[:20]) if count.isdecimal() else None


def author_of(site: Site) -> str | None:
    """An author's page has the author's number among the classes of its body."""
    found = re.search(r"\bauthor-(\d+)\b", str(site.markup.body and site.markup.body.get("class")))
    return found[1] if found else None


def api_route(site: Site) -> str:
    """The address to which `/posts` and the API's other lists are added."""
    if not site.runs_on("wordpress"):
        raise NotOfferedError
    roots = [url for url in site.linked("link[rel='https://api.w.org/']") if host_key(url) != host_key(HOSTED_API)]
    # On WordPress.com's cheaper plans a blog has no API of its own, even on its own domain.
    if site.platforms.by_name["wordpress"].owns(site.url) or (not roots and site.markup.select_one(_HOSTED_MARK)):
        site.client.allow(HOSTED_API)
        return f"{HOSTED_API}/wp/v2/sites/{quote(urlsplit(site.url).netloc)}"
    root = roots[0] if roots else f"{site.origin}{path_key(site.home)}/wp-json/"
    return site.on_own_origin(root).removesuffix("%2F").rstrip("/") + "/wp/v2"


LISTER = Lister(_entries)
