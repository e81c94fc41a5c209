"""Parses one part of an RSS, Atom or JSON feed, and says why one is not well-formed."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from html import escape
from itertools import chain

from lxml import etree

from auditor.fetch.api import Shape, parsed_or_none
from auditor.fetch.http import Reply
from auditor.listing.lister import Content, Entry
from auditor.listing.page_kinds import resolve
from auditor.listing.xml import Element, child_text, recover_xml, tag_of

_MEDIUM_ID = re.compile(r"https://medium\.com/p/")
_COMPLETE = "{http://purl.org/syndication/history/1.0}complete"  # RFC 5005.


@dataclass(frozen=True, slots=True, kw_only=True)
class Item:
    """One post, as a feed gives it. Both of its texts are HTML."""

    url: str
    id: str  # The feed's own name for the post, or else its address.
    title: str = ""
    content: str | None = None  # From the field that is meant for the whole text, if the item has one.
    summary: str = ""  # RSS's `description` is here too, although many sites put the whole text in it.
    base: str = ""  # What its relative addresses start from.
    published: datetime | None = None
    updated: datetime | None = None

    @property
    def html(self) -> str:
        return self.content or self.summary

    @property
    def is_summary(self) -> bool:
        """Whether its text comes from the field for summaries."""
        return self.content is None or (not self.content and bool(self.summary))


@dataclass(frozen=True)
class Feed:
    """One part of a feed."""

    items: list[Item]
    older: str | None = None  # The next part.
    is_complete: bool = False
    is_sound: bool = True  # Otherwise it may be cut short.
    is_wordpress: bool = False
    is_medium: bool = False
    built: datetime | None = None

    @property
    def entries(self) -> list[Entry]:
        return [
            Entry(item.url, str(item.updated or ""), content=Content(item.html, item.title, item.is_summary))
            for item in self.items
        ]


class _JsonItem(Shape):
    id: str = ""
    url: str = ""
    title: str = ""
    content_html: str | None = None
    content_text: str = ""
    summary: str = ""
    date_published: str = ""
    date_modified: str = ""


class _JsonFeed(Shape):
    version: str
    items: tuple[_JsonItem, ...] = ()
    next_url: str = ""


def read_feed(reply: Reply) -> Feed | None:
    """Returns the feed in a reply, with each item's text, or None if the reply is no feed."""
    url = str(reply.response.url)
    if reply.status != 200:
        return None
    if (data := parsed_or_none(reply, _JsonFeed)) and "jsonfeed.org" in data.version:
        listed = [_json_item(url, item) for item in data.items]
        return Feed(list(filter(None, listed)), resolve(url, data.next_url) if data.next_url else None)
    root, is_sound = recover_xml(reply.body)
    if root is None or tag_of(root) not in ("rss", "feed", "RDF"):
        return None
    channel = next(root.iterfind("{*}channel"), root)
    listed = [_xml_item(url, item) for item in root.iter("{*}item", "{*}entry")]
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
        built=_date_in(child_text(channel, "lastBuildDate", "updated")),
    )


def _json_item(feed_url: str, item: _JsonItem) -> Item | None:
    if not (url := item.url and resolve(feed_url, item.url)):
        return None
    return Item(
        url=url,
        id=item.id or url,
        title=item.title,
        content=item.content_html or _as_html(item.content_text) or item.content_html,
        summary=escape(item.summary),
        base=feed_url,
        published=_date_in(item.date_published),
        updated=_date_in(item.date_modified),
    )


def _xml_item(feed_url: str, item: Element) -> Item | None:
    if not (url := (link := _link_of(item)) and resolve(feed_url, link)):
        return None
    own = item.tag.removesuffix(tag_of(item))  # Media RSS has a `content` and a `description` of its own.
    content = next(chain(item.iterfind("{*}encoded"), item.iterfind(f"{own}content")), None)
    summary = next(chain(item.iterfind(f"{own}description"), item.iterfind(f"{own}summary")), None)
    has_content = content is not None and not content.get("src")
    return Item(
        url=url,
        id=child_text(item, "guid", "id") or url,
        title=child_text(item, "title"),
        content=_html_in(content) if has_content else None,
        summary="" if summary is None else _html_in(summary),
        base=resolve(feed_url, (item if content is None else content).base or "") or feed_url,
        published=_date_in(child_text(item, "pubDate", "published", "date")),
        updated=_date_in(child_text(item, "updated")),
    )


def _html_in(field: Element) -> str:
    """Returns a field's text as HTML. Atom says whether it is plain text, escaped HTML or elements."""
    if len(field):
        for element in field.iterdescendants("{*}*"):
            element.tag = tag_of(element)
        children = (etree.tostring(child, encoding="unicode", method="html") for child in field)
        return (escape(field.text or "") + "".join(children)).strip()
    text: str = (field.text or "").strip()
    is_plain = tag_of(field) in ("content", "summary") and field.get("type", "text") in ("text", "text/plain")
    return _as_html(text) if is_plain else text


def _as_html(text: str) -> str:
    return "".join(f"<p>{escape(part)}</p>" for part in re.split(r"\n\s*\n", text) if part.strip())


def _date_in(text: str) -> datetime | None:
    """Reads a date as Atom or as RSS writes it. Hugo gives a page with no date the year 1."""
    try:
        date = datetime.fromisoformat(text) if text[:4].isdecimal() else parsedate_to_datetime(text)
    except (ValueError, OverflowError):
        return None
    return None if date.year == 1 or " 0001 " in text else date.replace(tzinfo=date.tzinfo or UTC)


def _link_of(item: Element) -> str:
    guid = child_text(item, "guid")
    return child_text(item, "origLink", "link") or _related(item, "alternate") or (guid if "://" in guid else "")


def _related(element: Element, relation: str) -> str:
    links = (link for link in element.iterfind("{*}link") if link.get("rel", "alternate") == relation)
    return next((str(link.get("href")) for link in links if link.get("href")), "")


def fault_in(reply: Reply) -> str | None:
    """Says why a feed is not well-formed, as a strict reader finds it. It quotes nothing of the feed."""
    if reply.status != 200:
        return None
    if reply.body.lstrip(b"\xef\xbb\xbf \t\r\n")[:1] in (b"{", b"["):
        try:
            json.loads(reply.body)
        except (ValueError, RecursionError) as error:
            return f"it is not valid JSON, at line {getattr(error, 'lineno', 1)}"
        return None
    parser = etree.XMLParser(recover=True, resolve_entities=False, no_network=True, huge_tree=True)
    with suppress(etree.XMLSyntaxError):
        etree.fromstring(reply.body or b" ", parser)
    if not (first := next((each for each in parser.error_log if each.level_name == "FATAL"), None)):
        return None
    return (
        f"{first.type_name.removeprefix('ERR_').replace('_', ' ').lower()}, at line {first.line}, column {first.column}"
    )
