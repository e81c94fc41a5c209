"""Reads RSS, Atom and JSON feeds. A feed is whole only if it says so, or if its last part was reached."""

import re
from collections.abc import AsyncIterator
from dataclasses import dataclass, replace
from typing import Any

from lxml import etree

from auditor.fetch.api import Shape, parsed_or_none
from auditor.fetch.http import Reply
from auditor.listing.lister import (
    Content,
    Entry,
    LatestOnlyError,
    Lister,
    NotOfferedError,
    NotWholeError,
    onto_site,
    page_numbers,
)
from auditor.listing.page_kinds import resolve
from auditor.listing.site import OffSiteError, Site
from auditor.urls import page_key, path_key

# WordPress gives its API the type application/json, so a feed of that type must have "feed" in its address.
_LINKS = (
    "link[rel~=alternate]:is([type='application/rss+xml'], [type='application/atom+xml'],"
    " [type='application/feed+json'], [type='application/json'][href*=feed]):not([href*=comments])"
)
_USUAL_NAMES = ("feed", "feed.xml", "rss.xml", "atom.xml", "index.xml", "feed.json", "feed/feed.xml")
_MOST_IDLE_PARTS = 3  # In a row, with no new entry. Some feeds link to a further part for ever.
_MEDIUM_ID = re.compile(r"https://medium\.com/p/")
_COMPLETE = "{http://purl.org/syndication/history/1.0}complete"  # RFC 5005.
Element = Any  # lxml's.


@dataclass(frozen=True)
class Feed:
    """One part of a feed."""

    entries: list[Entry]
    older: str | None = None  # The next part.
    is_complete: bool = False
    is_sound: bool = True  # Otherwise it may be cut short.
    is_wordpress: bool = False
    is_medium: bool = False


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
    """Returns the feed in a reply, with each entry's text, or None if the reply is no feed."""
    url = str(reply.response.url)
    if reply.status != 200:
        return None
    if (data := parsed_or_none(reply, _JsonFeed)) and "jsonfeed.org" in data.version:
        listed = [
            _entry(url, item.url, item.date_modified, Content(item.content_html, item.title)) for item in data.items
        ]
        return Feed(list(filter(None, listed)), resolve(url, data.next_url) if data.next_url else None)
    root, is_sound = parse_xml(reply.body)
    if root is None or name_of(root) not in ("rss", "feed", "RDF"):
        return None
    channel = next(root.iterfind("{*}channel"), root)
    listed = [
        _entry(url, _link_of(item), child_text(item, "updated"), _content_of(item))
        for item in root.iter("{*}item", "{*}entry")
    ]
    older = next(filter(None, (_related(channel, "prev-archive"), _related(channel, "next"))), "")
    generator = child_text(channel, "generator").lower()
    ids = (child_text(item, "guid") for item in channel.iterfind("item"))
    return Feed(
        list(filter(None, listed)),
        resolve(url, older) if older else None,
        is_complete=is_sound and channel.find(_COMPLETE) is not None,
        is_sound=is_sound,
        is_wordpress="wordpress" in generator,
        is_medium=generator == "medium" or any(map(_MEDIUM_ID.match, ids)),
    )


def _entry(base: str, link: str, version: str, content: Content) -> Entry | None:
    url = resolve(base, link) if link else None
    return Entry(url, version, content=content) if url else None


def _content_of(item: Element) -> Content:
    text, title = child_text(item, "encoded"), child_text(item, "title")
    return Content(text or child_text(item, "description"), title, is_summary=not text)


def _link_of(item: Element) -> str:
    guid = child_text(item, "guid")
    return child_text(item, "origLink", "link") or _related(item, "alternate") or (guid if "://" in guid else "")


def _related(element: Element, relation: str) -> str:
    links = (link for link in element.iterfind("{*}link") if link.get("rel", "alternate") == relation)
    return next((str(link.get("href")) for link in links if link.get("href")), "")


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
            raise problem(f"The feed {url} may hold only the latest posts, since {older} is no feed.")
        feed = following
    if has_gap:
        raise NotWholeError(f"The feed {url} has an empty or damaged part before its end. Try again later.")


async def find_feed(site: Site) -> tuple[str, Feed]:
    """Returns the address and the first part of the site's feed, or raises `NotOfferedError`."""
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


def parse_xml(body: bytes) -> tuple[Element | None, bool]:
    """Returns the root of a site's untrusted XML, as far as it can be read, and whether the file was sound."""
    parser = etree.XMLParser(recover=True, resolve_entities=False, no_network=True, remove_comments=True)
    try:
        # A stray blank line before the declaration is a common fault of WordPress themes, and loses nothing.
        root = etree.fromstring(body.lstrip(), parser)
    except etree.XMLSyntaxError:
        return None, False
    return root, not any(error.level_name == "FATAL" for error in parser.error_log)


def name_of(element: Element | None) -> str:
    """Returns the tag without its namespace."""
    return "" if element is None else str(element.tag).rpartition("}")[2]


def child_text(element: Element, *names: str) -> str:
    """Returns the text of the first of these children that has any, in whichever namespace."""
    texts = ((child.text or "").strip() for name in names for child in element.iterfind(f"{{*}}{name}"))
    return next(filter(None, texts), "")


LISTER = Lister(_entries, is_newest_first=True)
