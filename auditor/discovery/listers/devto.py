"""An author's or an organisation's posts on dev.to, or on any other Forem. The list has no text, so pages are read."""

import re
from collections.abc import AsyncIterator
from urllib.parse import urlencode

from auditor.discovery.addresses import resolve
from auditor.discovery.listers.lister import (
    Entry,
    Lister,
    NotOfferedError,
    NotWholeError,
    page_numbers,
    records,
    text_field,
)
from auditor.discovery.site import Site

_PER_REPLY = 1000  # The most that dev.to allows. Another Forem may allow fewer, so only an empty reply is the end.


async def _entries(site: Site) -> AsyncIterator[Entry]:
    if not site.runs_on("devto"):
        raise NotOfferedError
    if not (author := re.fullmatch(r"(?:/feed)?/([\w-]+)/?", site.path)):
        raise NotWholeError("This site holds many people's posts. Name your own page, such as https://dev.to/NAME.")
    if site.reply and site.reply.status == 404:  # The API would answer an unknown name with an empty list.
        raise NotWholeError("There is no such author. Check the name in the address.")
    for number in page_numbers("The list of articles"):
        query = urlencode({"username": author[1].lower(), "per_page": _PER_REPLY, "page": number})
        data = await site.json(f"{site.origin}/api/articles?{query}")
        if not (articles := records(data, "The list of articles", "url", is_first=False)):
            return
        for article in articles:
            # `canonical_url` may be the author's own blog.
            if url := resolve(site.url, text_field(article, "url")):
                yield Entry(site.on_own_origin(url), text_field(article, "edited_at"))


LISTER = Lister(_entries, is_exclusive=True)
