"""RSS, Atom and JSON feeds. A feed is whole only if it says so, or if it has parts and the last was reached."""

from collections.abc import AsyncIterator
from dataclasses import dataclass, replace

from auditor.discovery.client import OffSiteError
from auditor.discovery.listing.lister import (
    Content,
    Entry,
    LatestOnlyError,
    Lister,
    NotOfferedError,
    NotWholeError,
    onto_site,
    page_numbers,
)
from auditor.discovery.listing.xml import Element, child_text, name_of, parse_xml
from auditor.discovery.page_kinds import resolve
from auditor.discovery.site import Site
from auditor.fetch.api.replies import Shape, parsed_or_none
from auditor.fetch.http import Reply
from auditor.urls import page_key, path_key

# WordPress gives its API the type application/json, so a feed of that type must have "feed" in its address.
_LINKS = (
    "link[rel~=alternate]:is([type='application/rss+xml'], [type='application/atom+xml'],"
    " [type='application/feed+json'], [type='application/json'][href*=feed]):not([href*=comments])"
)
_USUAL_NAMES = ("feed", "feed.xml", "rss.xml", "atom.xml", "index.xml", "feed.json", "feed/feed.xml")
_COMPLETE = "{http://purl.org/syndication/history/1.0}complete"  # RFC 5005.


@dataclass(frozen=True)
class Feed:
    """One part of a feed."""

    entries: list[Entry]
    older: str | None = None  # The next part.
    is_complete: bool = False
    is_wordpress: bool = False


class _JsonItem(Shape):
    url: str = ""
    date_modified: str = ""
    title: str = ""
    content_html: str = ""


class _JsonFeed(Shape):
    version: str
    items: tuple[_JsonItem, ...] = ()
    next_url: str = ""


def read_feed(reply: Reply) -> Feed | None:
    url = str(reply.response.url)
    if reply.status != 200:
        return None
    if (data := parsed_or_none(reply, _JsonFeed)) and "jsonfeed.org" in data.version:
        listed = [_entry(url, item.url, item.date_modified, item.title, item.content_html) for item in data.items]
        return Feed(list(filter(None, listed)), resolve(url, data.next_url) if data.next_url else None)
    root, is_sound = parse_xml(reply.body)
    if root is None or name_of(root) not in ("rss", "feed", "RDF"):
        return None
    channel = next(root.iterfind("{*}channel"), root)
    listed = [
        _entry(url, _link_of(item), *(child_text(item, name) for name in ("updated", "title", "encoded")))
        for item in root.iter("{*}item", "{*}entry")
    ]
    older = next(filter(None, (_related(channel, "prev-archive"), _related(channel, "next"))), "")
    return Feed(
        list(filter(None, listed)),
        resolve(url, older) if older else None,
        is_complete=is_sound and channel.find(_COMPLETE) is not None,
        is_wordpress="wordpress" in child_text(channel, "generator").lower(),
    )


def _entry(base: str, link: str, version: str, title: str, html: str) -> Entry | None:
    url = resolve(base, link) if link else None
    return Entry(url, version, content=Content(html, title)) if url else None


def _link_of(item: Element) -> str:
    guid = child_text(item, "guid")
    return child_text(item, "origLink", "link") or _related(item, "alternate") or (guid if "://" in guid else "")


def _related(element: Element, relation: str) -> str:
    links = (link for link in element.iterfind("{*}link") if link.get("rel", "alternate") == relation)
    return next((str(link.get("href")) for link in links if link.get("href")), "")


async def _entries(site: Site) -> AsyncIterator[Entry]:
    async for entry in entries_of_feed(site, *await _first_part(site)):
        yield entry


async def entries_of_feed(site: Site, url: str, feed: Feed) -> AsyncIterator[Entry]:
    """Those of its first part, `feed`, and of each older one."""
    seen: set[str] = set()
    parts = {page_key(url)}
    for number in page_numbers(f"The feed {url}"):
        addresses = onto_site(site, [entry.url for entry in feed.entries])
        is_new = not seen.issuperset(addresses)
        seen.update(addresses)
        for entry, address in zip(feed.entries, addresses, strict=True):
            yield replace(entry, url=address, content=None)  # A feed's text is often a summary, so the page is read.
        if feed.is_complete or (number > 1 and not feed.older and not feed.is_wordpress):
            return
        older = feed.older and site.on_own_origin(feed.older)
        if not older and feed.is_wordpress and is_new:
            older = f"{url}{'&' if '?' in url else '?'}paged={number + 1}"
        if not older or page_key(older) in parts:
            raise LatestOnlyError(f"The feed {url} may hold only the latest posts. Give the site a sitemap.")
        parts.add(page_key(older))
        reply = await site.client.get(older)
        if reply.status == 404 and not feed.older and number > 1:  # WordPress answers so past its last part.
            return
        if not (following := read_feed(reply)):
            problem = NotWholeError if feed.older else LatestOnlyError
            raise problem(f"The feed {url} may hold only the latest posts, since {older} is no feed.")
        feed = following


async def _first_part(site: Site) -> tuple[str, Feed]:
    if site.reply and not site.starts_at_page and (feed := read_feed(site.reply)):
        return site.url, feed
    # An author's page names the whole site's feed too, so one under its own path comes first.
    named = sorted(map(site.on_own_origin, site.linked(_LINKS)), key=lambda url: not site.contains(url))
    folder = site.origin + path_key(site.home)
    for url in named or [f"{folder}/{name}" for name in _USUAL_NAMES]:
        try:
            if feed := read_feed(await site.client.get(url)):
                return url, feed
        except OffSiteError:  # A feed service, such as FeedBurner.
            continue
    raise NotOfferedError


LISTER = Lister(_entries, is_newest_first=True)
