"""Finds a site's feed and lists its posts. The list is whole only if the feed says so, or its last part is read."""

import re
from collections.abc import AsyncIterator
from dataclasses import replace

from auditor.fetch.http import Reply
from auditor.listing.feed_formats import Feed, read_feed
from auditor.listing.lister import (
    Entry,
    LatestOnlyError,
    Lister,
    NotOfferedError,
    NotWholeError,
    onto_site,
    page_numbers,
)
from auditor.listing.page_kinds import resolve
from auditor.listing.site import OffSiteError, Site, html_of
from auditor.markup.parser import parse_html
from auditor.urls import page_key, path_key

USUAL_NAMES = ("feed", "feed.xml", "rss.xml", "atom.xml", "index.xml", "feed.json", "feed/feed.xml")
_MOST_IDLE_PARTS = 3  # In a row, with no new entry. Some feeds link to a further part for ever.
_LINK_TAG = re.compile(r"<!--.*?(?:-->|$)|<link\b[^<>]*>", re.IGNORECASE | re.DOTALL)


async def _entries(site: Site) -> AsyncIterator[Entry]:
    async for entry in entries_of_feed(site, *await find_feed(site)):
        yield entry


async def entries_of_feed(site: Site, url: str, feed: Feed) -> AsyncIterator[Entry]:
    """Yields the entries of a feed's first part, which is `feed`, and of each older part."""
    seen: set[str] = set()
    parts = {page_key(url)}
    idle, has_empty_part, has_gap = 0, False, False
    for number in page_numbers(f"The feed {url}"):
        addresses = onto_site(site, [entry.url for entry in feed.entries])
        is_new = not seen.issuperset(addresses)
        seen.update(addresses)
        for entry, address in zip(feed.entries, addresses, strict=True):
            yield replace(entry, url=address, content=None)  # A feed's text is often a summary, so the page is read.
        idle = 0 if is_new else idle + 1
        has_gap |= not feed.is_sound or (has_empty_part and is_new)
        has_empty_part |= not addresses
        if feed.is_complete or idle == _MOST_IDLE_PARTS or (number > 1 and not feed.older and not feed.is_wordpress):
            if addresses and not is_new:
                raise LatestOnlyError(f"The feed {url} gives its latest posts again in place of older ones.")
            break
        older = feed.older and site.on_own_origin(feed.older)
        if not older and feed.is_wordpress and is_new:
            older = f"{url}{'&' if '?' in url else '?'}paged={number + 1}"
        if not older or page_key(older) in parts:
            raise LatestOnlyError(f"The feed {url} may hold only the latest posts. Give the site a sitemap.")
        parts.add(page_key(older))
        reply = await site.client.get(older)
        if reply.status == 404 and not feed.older and number > 1:  # WordPress answers so past its last part.
            break
        if not (following := read_feed(reply)):
            problem = NotWholeError if feed.older else LatestOnlyError
            raise problem(f"The feed {url} may hold only the latest posts, since {older} is not a feed.")
        feed = following
    if has_gap:
        raise NotWholeError(f"The feed {url} has an empty or damaged part before its end. Try again later.")


async def find_feed(site: Site) -> tuple[str, Feed]:
    """Returns the address and the first part of the site's feed, or raises `NotOfferedError`."""
    if site.reply and not site.starts_at_page and (feed := read_feed(site.reply)):
        return site.url, feed
    # An author's page names the whole site's feed too, so one under its own path comes first.
    announced = feeds_announced_in(site.reply) if site.reply and site.starts_at_page else []
    named = sorted(map(site.on_own_origin, announced), key=lambda url: not site.contains(url))
    site.client.forget_cookies()
    folder = site.origin + path_key(site.home)
    for url in named or [f"{folder}/{name}" for name in USUAL_NAMES]:
        try:
            site.feeds[url] = await site.client.get(url)
            if feed := read_feed(site.feeds[url]):
                return url, feed
        except OffSiteError:  # A feed service, such as FeedBurner.
            continue
    raise NotOfferedError


def feeds_announced_in(page: Reply) -> list[str]:
    links = parse_html("".join(_LINK_TAG.findall(html_of(page)))).metadata.feeds
    return [url for link in links if (url := resolve(str(page.response.url), link))]


LISTER = Lister(_entries, is_newest_first=True)
