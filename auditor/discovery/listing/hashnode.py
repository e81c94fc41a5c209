"""A blog on Hashnode, through its feed's parts. Its sitemap stops near 1,000 posts, and its API needs a paid plan."""

from collections.abc import AsyncIterator
from dataclasses import replace

from auditor.discovery.listing.feed import entries_of_feed, read_feed
from auditor.discovery.listing.lister import Entry, Lister, NotOfferedError, NotWholeError
from auditor.discovery.site import Site

_PER_PART = 20
# A home page has none of the marks by which a post's page is recognised.
_ASSETS = "[href*='cdn.hashnode.com'], [src*='cdn.hashnode.com'], [content*='cdn.hashnode.com']"


async def _entries(site: Site) -> AsyncIterator[Entry]:
    is_certain = site.runs_on("hashnode")
    if not is_certain and not site.markup.select_one(f"head :is({_ASSETS})"):
        raise NotOfferedError
    if site.path.startswith("/@"):
        raise NotWholeError("This is a profile on Hashnode. Name the blog, such as https://NAME.hashnode.dev.")
    url = f"{site.home.rstrip('/')}/rss.xml"
    if not (feed := read_feed(await site.client.get(url))):
        raise NotOfferedError
    if not is_certain and not feed.older:  # A blog that has moved away may have kept its pictures, and has any feed.
        raise NotOfferedError
    # Hashnode links to a further part whenever there is one, so a short feed with no such link is whole.
    feed = replace(feed, is_complete=not feed.older and len(feed.entries) < _PER_PART)
    async for entry in entries_of_feed(site, url, feed):
        yield entry


LISTER = Lister(_entries, is_exclusive=True)
