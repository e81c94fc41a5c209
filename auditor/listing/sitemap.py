"""Reads the sitemaps that the user, robots.txt or the page names, or else those at the usual addresses."""

import gzip
import io
import re
import zlib
from collections.abc import AsyncIterator
from contextlib import suppress

from auditor.fetch.http import Reply
from auditor.listing.feed_formats import read_feed
from auditor.listing.lister import (
    MAX_REQUESTS,
    Entry,
    LatestOnlyError,
    Lister,
    NotOfferedError,
    NotWholeError,
    onto_site,
)
from auditor.listing.page_kinds import resolve
from auditor.listing.site import OffSiteError, Site, is_html
from auditor.listing.xml import child_text, recover_xml, tag_of
from auditor.model.snapshot import FetchError
from auditor.urls import page_key, path_key

MAX_UNPACKED_BYTES = 52_428_800  # The sitemap protocol's own limit.
MAX_DEPTH = 5  # Of indexes within indexes. The protocol has only one level, and some sites have two or three.
_USUAL_NAMES = ("sitemap.xml", "sitemap_index.xml", "sitemap-index.xml", "wp-sitemap.xml", "sitemap.xml.gz")


async def _entries(site: Site) -> AsyncIterator[Entry]:
    walk, count = _Walk(site), 0
    async for entry in walk.entries():
        if walk.belongs(entry):
            count += not site.is_home(entry.url)
            yield entry
    if walk.problems:
        raise NotWholeError(walk.problems[0])
    if count and not walk.has_read_sitemap:
        raise LatestOnlyError("Its sitemap index names only feeds, which may lack older posts. Add a sitemap to it.")
    if not count:  # A sitemap of the whole host has nothing under an author's page, and says nothing about it.
        raise NotOfferedError


class _Walk:
    """Reads each sitemap once. One that fails is noted, and the others are still read."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._read: set[str] = set()
        self._has_found = self._is_given = self.has_read_sitemap = False
        self._written: dict[str, str] = {}  # How an index spelt each address that was moved onto the site.
        self._parts: set[tuple[str, int]] = set()  # Each sitemap's address without its numbers, and what it lists.
        self.problems: list[str] = []

    async def entries(self) -> AsyncIterator[Entry]:
        site = self._site
        named = site.linked("link[rel=sitemap]")
        with suppress(FetchError):  # The usual addresses are tried without it.
            named += filter(None, (resolve(site.origin, each) for each in (await site.robots()).sitemaps))
        folders = dict.fromkeys((site.origin + path_key(site.home), site.origin))
        groups = [
            [] if site.starts_at_page else [site.url],
            [site.on_own_origin(each) for each in named],
            *([f"{folder}/{name}"] for folder in folders for name in _USUAL_NAMES),
        ]
        for group in groups:
            self._is_given = group == [site.url]
            for url in group:
                async for entry in self._sitemap(url, depth=0):
                    self._has_found |= self.belongs(entry)
                    yield entry
            if self._has_found or self.problems:
                return

    def belongs(self, entry: Entry) -> bool:
        """All that a sitemap lists belongs to the site, if the user has named that very sitemap."""
        return self._site.is_on_host(entry.url) if self._is_given else self._site.contains(entry.url)

    async def _sitemap(self, url: str, depth: int) -> AsyncIterator[Entry]:
        if page_key(url) in self._read:
            return
        self._read.add(page_key(url))
        try:
            if depth > MAX_DEPTH:
                raise NotWholeError(f"{url} lies under more than the limit of {MAX_DEPTH} indexes. Name it directly.")
            if len(self._read) > MAX_REQUESTS:
                raise NotWholeError(f"There are more than the limit of {MAX_REQUESTS:,} sitemaps. Name one of them.")
            reply = self._site.reply if url == self._site.url else None
            is_index, entries = self._parse(url, reply or await self._site.client.get(url), depth)
        except (NotOfferedError, OffSiteError):
            if written := self._written.get(url):
                self.problems.append(f"Its index names a sitemap on another site, which was not read: {written}")
            elif depth:
                self.problems.append(f"{url} is named in a sitemap index, but is not a sitemap. Fix the index.")
            return
        except (NotWholeError, FetchError) as error:
            self.problems.append(f"{url}: {error}" if isinstance(error, FetchError) else str(error))
            return
        for entry in entries:
            if not is_index:
                yield entry
            elif self._site.is_on_host(entry.url):
                async for each in self._sitemap(entry.url, depth + 1):
                    yield each
            else:
                self.problems.append(f"{url} names a sitemap on another site, which was not read: {entry.url}")

    def _parse(self, url: str, reply: Reply, depth: int) -> tuple[bool, list[Entry]]:
        """Returns whether the file is an index of further sitemaps, and what it lists."""
        if reply.status != 200:
            raise NotOfferedError
        body = _unpack(reply.body, url)
        root, is_sound = recover_xml(body)
        if root is not None and tag_of(root) in ("urlset", "sitemapindex"):
            if not is_sound:
                self.problems.append(f"{url} is not well-formed XML, and may be cut short. Build it again.")
            listed = [(child_text(each, "loc"), child_text(each, "lastmod")) for each in root.iterfind("{*}*")]
        elif not is_html(reply) and body.lstrip(b"\xef\xbb\xbf \r\n").startswith((b"http://", b"https://")):
            listed = [(line, "") for line in body.decode("utf-8-sig", "replace").splitlines()]
        elif depth and (feed := read_feed(reply)):
            return False, [Entry(at) for at in onto_site(self._site, [entry.url for entry in feed.entries])]
        else:
            raise NotOfferedError
        resolved = [(address, version) for loc, version in listed if loc.strip() and (address := resolve(url, loc))]
        mapped = onto_site(self._site, [address for address, _ in resolved])
        entries = [Entry(at, version, is_post=False) for at, (_, version) in zip(mapped, resolved, strict=True)]
        if is_index := tag_of(root) == "sitemapindex":
            pairs = zip(mapped, resolved, strict=True)
            self._written |= {at: written for at, (written, _) in pairs if not self._site.is_on_host(written)}
        part = re.sub(r"\d+", "", url), hash(tuple(mapped))
        if mapped and part in self._parts:
            self.problems.append(f"{url} repeats an earlier part of the sitemap. A cache may ignore its number.")
        self._parts.add(part)
        self.has_read_sitemap |= not is_index
        return is_index, entries


def _unpack(body: bytes, url: str) -> bytes:
    """Unpacks a sitemap that is a gzip file, whatever its name and its type say."""
    if not body.startswith(b"\x1f\x8b"):
        return body
    try:
        data = gzip.GzipFile(fileobj=io.BytesIO(body)).read(MAX_UNPACKED_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise NotWholeError(f"{url} is a damaged gzip file. Build it again.") from None
    if len(data) > MAX_UNPACKED_BYTES:
        raise NotWholeError(f"{url} unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 20} MB. Split it.")
    return data


LISTER = Lister(_entries)
