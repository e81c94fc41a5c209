"""An author's or an organisation's posts on dev.to, or on any other Forem. The list has no text, so pages are read."""

import re
from collections.abc import AsyncIterator
from typing import TypeVar
from urllib.parse import urlencode, urlsplit

from auditor.discovery.listing.lister import (
    Entry,
    Lister,
    NotOfferedError,
    NotWholeError,
    ask_api,
    part_in,
    until_empty,
)
from auditor.discovery.page_kinds import resolve
from auditor.discovery.site import Site
from auditor.fetch.api.replies import Shape

_Listed = TypeVar("_Listed", bound=Shape)
_PER_REPLY = 1000  # The most that dev.to allows. Another Forem may allow fewer, so only an empty reply is the end.
_WHAT = "The list of articles"


class _Article(Shape):
    url: str  # `canonical_url` may be the author's own blog.
    edited_at: str = ""


def articles_of(site: Site, shape: type[_Listed]) -> AsyncIterator[_Listed]:
    async def ask(number: int, _: int) -> list[_Listed]:
        query = urlencode({"username": _author(site).lower(), "per_page": _PER_REPLY, "page": number})
        reply = await ask_api(site, f"{site.origin}/api/articles?{query}")
        return part_in(reply, list[shape], _WHAT, is_first=False)  # type: ignore[valid-type]

    return until_empty(_WHAT, ask)


def _author(site: Site) -> str:
    if not (author := re.fullmatch(r"(?:/feed)?/([\w-]+)/?", site.path)):
        raise NotWholeError("This site holds many people's posts. Name your own page, such as https://dev.to/NAME.")
    if site.reply and site.reply.status == 404:  # The API would answer an unknown name with an empty list.
        raise NotWholeError("There is no such author. Check the name in the address.")
    return author[1]


async def _entries(site: Site) -> AsyncIterator[Entry]:
    if not site.runs_on("devto"):
        raise NotOfferedError
    async for article in articles_of(site, _Article):
        if url := resolve(site.url, article.url):
            yield Entry(site.on_own_origin(url), article.edited_at)
    # The list is cached for up to a day, so the author's page may link to a post that it lacks.
    own_post = re.compile(rf"/{re.escape(_author(site))}/(?!(?:comments|series|members)$)[^/]+", re.IGNORECASE)
    for url in site.linked("a[href]"):
        if site.is_on_host(url) and own_post.fullmatch(urlsplit(url).path):
            yield Entry(url.partition("?")[0])


LISTER = Lister(_entries, is_exclusive=True)
