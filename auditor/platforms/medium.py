"""Lists an author's or a publication's stories from Medium's feed, which has the latest ten and no older part."""

import re
from collections.abc import AsyncIterator
from http import HTTPStatus

from auditor.listing.feed_formats import Feed, read_feed
from auditor.listing.lister import Entry, LatestOnlyError, Lister, NotOfferedError, NotWholeError
from auditor.listing.site import Site
from auditor.model.snapshot import REFUSALS, FetchError
from auditor.platforms.client import Client


async def _entries(site: Site) -> AsyncIterator[Entry]:
    feed, private = await _feed_of(site), []
    for entry in feed.entries:
        # A story that a publication has accepted is on that publication's own domain, and is still the author's.
        if site.is_on_host(entry.url) or await site.client.may_name(entry.url):
            yield entry
        else:
            private.append(entry.url)
    if private:
        raise NotWholeError(f"Its feed names a private address, which was not opened: {private[0]}")
    problem = "Medium lists only the latest ten stories. Put older ones' addresses in a calendar."
    if teasers := [entry.url for entry in feed.entries if entry.content and entry.content.is_summary]:
        problem += f" The feed has only a teaser, which may be too little to know a story by, of {', '.join(teasers)}"
    raise LatestOnlyError(problem)


async def _feed_of(site: Site) -> Feed:
    name = re.sub(r"^/feed(?=/|$)", "", site.path).rstrip("/")
    url, is_medium = f"{site.origin}/feed{name}", site.runs_on("medium")
    if is_medium or re.fullmatch(r"/@[^/]+", name):
        if feed := read_feed(await site.client.get(url)):
            return feed
        advice = "Medium has no feed for this address. Use one such as https://medium.com/@NAME."
        raise NotWholeError(advice) if is_medium else NotOfferedError
    # A blog on its own domain refuses us its pages, so only its feed can tell that it is Medium's.
    try:
        reply = await site.client.get(url) if _is_refused(site) else site.reply
    except FetchError:
        raise NotOfferedError from None
    if reply and (feed := read_feed(reply)) and feed.is_medium:
        return feed
    raise NotOfferedError


def _is_refused(site: Site) -> bool:
    """Whether the first page was a challenge or a refusal, or sent us to another host for a cookie."""
    if site.reply:
        return site.reply.status == HTTPStatus.FORBIDDEN
    return bool(site.failure and site.failure.reason in REFUSALS)


CLIENT = Client(lister=Lister(_entries, is_exclusive=True))
