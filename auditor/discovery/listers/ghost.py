"""Ghost's Content API. A site with members puts the API's public key in its pages; any other has its sitemap."""

import re
from collections.abc import AsyncIterator
from urllib.parse import urlencode

from auditor.discovery.addresses import resolve
from auditor.discovery.listers.lister import (
    Content,
    Entry,
    Lister,
    NotOfferedError,
    field,
    page_numbers,
    records,
    text_field,
)
from auditor.discovery.site import Site

_PER_REPLY = 100  # The most that it allows.


async def _entries(site: Site) -> AsyncIterator[Entry]:
    script = site.markup.select_one("script[data-key]") if site.runs_on("ghost") else None
    if not script:
        raise NotOfferedError
    api = site.on_own_origin(resolve(site.url, str(script.get("data-api", "/ghost/api/content/"))) or site.url)
    query = {"key": str(script["data-key"]), "limit": _PER_REPLY}
    if author := re.search(r"/author/([\w-]+)/?$", site.path):
        query["filter"] = f"author:{author[1]}"
    for number in page_numbers("Ghost's list of posts"):
        data = await site.json(f"{api.rstrip('/')}/posts/?{urlencode(query | {'page': number})}")
        for post in records(field(data, "posts"), "Ghost's list of posts", "url", is_first=number == 1):
            if url := resolve(site.url, text_field(post, "url")):
                content = Content(text_field(post, "html"), text_field(post, "title"))
                yield Entry(site.on_own_origin(url), text_field(post, "updated_at"), content=content)
        if not field(data, "meta", "pagination", "next"):
            return


LISTER = Lister(_entries)
