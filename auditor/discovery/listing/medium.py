"""An author's or a publication's feed on Medium. It has the latest ten stories with their text, and no older part."""

import re
from collections.abc import AsyncIterator

from auditor.discovery.listing.feed import read_feed
from auditor.discovery.listing.lister import Entry, LatestOnlyError, Lister, NotOfferedError, NotWholeError
from auditor.discovery.site import Site


async def _entries(site: Site) -> AsyncIterator[Entry]:
    is_medium = site.runs_on("medium")
    name = re.sub(r"^/feed(?=/|$)", "", site.path).rstrip("/")
    if not is_medium and not re.fullmatch(r"/@[^/]+", name):
        raise NotOfferedError
    if not (feed := read_feed(await site.client.get(f"{site.origin}/feed{name}"))):
        advice = "Medium has no feed for this address. Use one such as https://medium.com/@NAME."
        raise NotWholeError(advice) if is_medium else NotOfferedError
    for entry in feed.entries:
        # A story in a publication may be on that publication's own domain, which is another site.
        if site.is_on_host(entry.url) or (is_medium and site.platforms.by_name["medium"].owns(entry.url)):
            yield entry
    raise LatestOnlyError("Medium lists only the latest ten stories. Put older ones' addresses in a calendar.")


LISTER = Lister(_entries, is_exclusive=True)
