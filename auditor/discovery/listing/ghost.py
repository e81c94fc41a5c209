"""Ghost's Content API. A site with members puts the API's public key in its pages; any other has its sitemap."""

import re
from collections.abc import AsyncIterator
from urllib.parse import urlencode

from auditor.discovery.client import OffSiteError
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
from auditor.fetch.api.replies import Shape

_PER_REPLY = 100  # The most that it allows.
_WHAT = "Ghost's list of posts"


class _Post(Shape):
    url: str
    html: str = ""
    title: str = ""
    updated_at: str = ""


class _Pagination(Shape):
    next: int | None = None
    total: int | None = None


class _Meta(Shape):
    pagination: _Pagination


class _Part(Shape):
    posts: list[_Post]
    meta: _Meta


async def _entries(site: Site) -> AsyncIterator[Entry]:
    script = site.markup.select_one("script[data-key]") if site.runs_on("ghost") else None
    if not script:
        raise NotOfferedError
    api = site.on_own_origin(resolve(site.url, str(script.get("data-api", "/ghost/api/content/"))) or site.url)
    query = {"key": str(script["data-key"]), "limit": _PER_REPLY}
    if author := re.search(r"/author/([\w-]+)/?$", site.path):
        query["filter"] = f"author:{author[1]}"
    tally = Tally(_WHAT)
    for number in page_numbers(_WHAT):
        try:
            reply = await ask_api(site, f"{api.rstrip('/')}/posts/?{urlencode(query | {'page': number})}")
        except OffSiteError:  # The API is on a separate admin host, as on Ghost(Pro). The sitemap has every post too.
            raise NotOfferedError from None
        part = part_in(reply, _Part, _WHAT, is_first=number == 1)
        for post in part.posts:
            if url := resolve(site.url, post.url):
                yield Entry(site.on_own_origin(url), post.updated_at, content=Content(post.html, post.title))
        paging = part.meta.pagination
        tally.add((post.url for post in part.posts), has_more=bool(paging.next), total=paging.total)
        if not paging.next:
            return


LISTER = Lister(_entries)
