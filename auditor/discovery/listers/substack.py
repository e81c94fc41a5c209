"""A Substack's archive, through the unofficial API that its own pages use. A paid post gives only its preview."""

from collections.abc import AsyncIterator
from functools import partial
from urllib.parse import quote

from auditor.discovery.listers.lister import Content, Entry, Lister, NotOfferedError, page_numbers, records, text_field
from auditor.discovery.site import Site

_PER_REPLY = 15  # It may give fewer than it is asked for, so only an empty reply is the end.
# A home page has none of the marks by which a post's page is recognised.
_ASSETS = "link[href*='substackcdn.com'], script[src*='substackcdn.com']"


async def _entries(site: Site) -> AsyncIterator[Entry]:
    if not site.runs_on("substack") and not site.markup.select_one(_ASSETS):
        raise NotOfferedError
    offset = 0
    for number in page_numbers("Substack's archive"):
        data = await site.json(f"{site.origin}/api/v1/archive?sort=new&offset={offset}&limit={_PER_REPLY}")
        if not (posts := records(data, "Substack's archive", "slug", is_first=number == 1)):
            return
        offset += len(posts)
        for post in posts:
            slug = quote(text_field(post, "slug"), safe="")
            yield Entry(f"{site.origin}/p/{slug}", load=partial(_load, site, f"{site.origin}/api/v1/posts/{slug}"))


async def _load(site: Site, address: str) -> Content | None:
    post = await site.post_json(address)
    return Content(text_field(post, "body_html"), text_field(post, "title")) if post else None


LISTER = Lister(_entries, is_exclusive=True)
