"""Lists a Substack's archive through the unofficial API that its own pages use. A paid post gives only a preview."""

from collections.abc import AsyncIterator
from functools import partial
from urllib.parse import quote

from auditor.fetch.api import Shape
from auditor.listing.lister import Content, Entry, Lister, NotOfferedError, ask_api, load_post, part_in, until_empty
from auditor.listing.site import Site
from auditor.platforms.client import Client

_PER_REPLY = 15  # It may give fewer than it is asked for, so only an empty reply is the end.
# A home page has none of the marks by which a post's page is recognised.
_ASSETS = "link[href*='substackcdn.com'], script[src*='substackcdn.com']"


class _Listed(Shape):
    slug: str


class _Post(Shape):
    title: str = ""
    body_html: str = ""


async def _entries(site: Site) -> AsyncIterator[Entry]:
    if not site.runs_on("substack") and not site.markup.select_one(_ASSETS):
        raise NotOfferedError

    async def ask(number: int, offset: int) -> list[_Listed]:
        reply = await ask_api(site, f"{site.origin}/api/v1/archive?sort=new&offset={offset}&limit={_PER_REPLY}")
        return part_in(reply, list[_Listed], "Substack's archive", is_first=number == 1)

    async for post in until_empty("Substack's archive", ask):
        slug = quote(post.slug, safe="")
        yield Entry(f"{site.origin}/p/{slug}", load=partial(_load, site, f"{site.origin}/api/v1/posts/{slug}"))


async def _load(site: Site, address: str) -> Content | None:
    post = await load_post(site, address, _Post)
    return Content(post.body_html, post.title) if post else None


CLIENT = Client(lister=Lister(_entries, is_exclusive=True))
