"""Lists a blog on Hashnode from its feed and its sitemap. Either may fall short, and its API is paid for."""

from collections.abc import AsyncIterator
from dataclasses import replace

from auditor.listing import sitemap
from auditor.listing.feed import entries_of_feed
from auditor.listing.feed_formats import read_feed
from auditor.listing.lister import Entry, Lister, NotOfferedError, NotWholeError
from auditor.listing.site import Site
from auditor.model.snapshot import FetchError
from auditor.platforms.client import Client

_PER_PART = 20
_FULL_SITEMAP = 1_000  # It stops near so many posts.
_TOO_MANY = "Hashnode's feed and sitemap stop before the oldest posts. Put their addresses in a calendar."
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
    feed = replace(feed, is_complete=feed.is_sound and not feed.older and len(feed.entries) < _PER_PART)
    problem: Exception | None = None
    try:
        async for entry in entries_of_feed(site, url, feed):
            yield entry
    except (NotWholeError, FetchError) as error:
        problem = error
    count = 0
    try:
        async for entry in sitemap.LISTER.entries(site):
            count += 1
            yield entry
    except NotOfferedError:
        pass
    except NotWholeError as error:
        problem = problem and error
    else:
        if count < _FULL_SITEMAP:
            return
        problem = problem and NotWholeError(_TOO_MANY)
    if problem:
        raise problem


CLIENT = Client(lister=Lister(_entries, is_exclusive=True))
