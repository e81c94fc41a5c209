"""WordPress's REST API, which gives a hundred posts with their text in one reply."""

import re
from collections.abc import AsyncIterator
from html import unescape
from urllib.parse import quote, urlencode, urlsplit

from auditor.discovery.listing.lister import Content, Entry, Lister, NotOfferedError, ask_api, page_numbers, part_in
from auditor.discovery.page_kinds import resolve
from auditor.discovery.site import Site
from auditor.fetch.api.wordpress import HOSTED_API, Post
from auditor.urls import path_key

_PER_REPLY = 100  # The most that it allows.


async def _entries(site: Site) -> AsyncIterator[Entry]:
    route = f"{api_route(site)}/posts"
    query: dict[str, object] = {"per_page": _PER_REPLY, "_fields": "link,modified_gmt,title,content"}
    if author := author_of(site):
        query["author"] = author
    for number in page_numbers("WordPress's list of posts"):
        address = f"{route}{'&' if '?' in route else '?'}{urlencode(query | {'page': number})}"
        reply = await ask_api(site, address)
        posts = part_in(reply, list[Post], "WordPress's list of posts", is_first=number == 1)
        for post in posts:
            if post.link and (url := resolve(site.url, post.link)):
                content = Content(post.content.rendered, unescape(post.title.rendered))
                yield Entry(site.on_own_origin(url), post.modified_gmt, content=content)
        last = reply.response.headers.get("x-wp-totalpages", "")
        if not posts or (str(number) == last if last else len(posts) < _PER_REPLY):
            return


def author_of(site: Site) -> str | None:
    """An author's page has the author's number among the classes of its body."""
    found = re.search(r"\bauthor-(\d+)\b", str(site.markup.body and site.markup.body.get("class")))
    return found[1] if found else None


def api_route(site: Site) -> str:
    """The address to which `/posts` and the API's other lists are added."""
    if not site.runs_on("wordpress"):
        raise NotOfferedError
    if site.platforms.by_name["wordpress"].owns(site.url):
        return f"{site.api_origin('wordpress', HOSTED_API)}/wp/v2/sites/{quote(urlsplit(site.url).netloc)}"
    roots = site.linked("link[rel='https://api.w.org/']") or [f"{site.origin}{path_key(site.home)}/wp-json/"]
    return site.on_own_origin(roots[0]).removesuffix("%2F").rstrip("/") + "/wp/v2"


LISTER = Lister(_entries)
