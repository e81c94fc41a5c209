"""Learns from a feed's other entries whether a post's entry should be whole, and whether it should be there."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import cache
from pathlib import PurePath

from auditor.align.post import AlignedPost
from auditor.align.words import count_words, keys_of, shingles
from auditor.auditing.copies.fetching import FetchedFeed, entry_key
from auditor.checks.copies import has_ellipsis, stops_early
from auditor.errors import InputError
from auditor.inputs.dates import parse_date
from auditor.listing.feed_formats import Item
from auditor.markup.parser import TooDeepError, parse_html
from auditor.model.document import Document, SpanKind
from auditor.model.publication import Access, Publication
from auditor.model.snapshot import OtherEntries
from auditor.sources.source import Source
from auditor.urls import section_of

_SAMPLE = 8
_PASSAGE_WORDS = 8
_EDIT_KEYS = ("lastmod", "updated", "modified", "last_modified_at", "updated_at", "updateddate", "date-modified")


def document_of(html: str, title: str = "") -> Document:
    return replace(parse_html(f'<body data-auditor="body">{html}'), title=title)


class FeedSample:
    """A few of a feed's public entries. Each is compared with its source once, however many posts ask."""

    def __init__(
        self, fetched: FetchedFeed, posts: Mapping[str, Publication], align: Callable[[Publication, Item], AlignedPost]
    ) -> None:
        pairs = ((item, posts.get(entry_key(item.url))) for item in fetched.items)
        public = ((item, post) for item, post in pairs if not post or post.access is Access.PUBLIC)
        self._entries = sorted(public, key=lambda pair: not pair[1])[: _SAMPLE + 1]
        self._document_of = cache(document_of)
        self._stops_early = cache(lambda post, item: stops_early(align(post, item)))

    def beside(self, own: Item) -> OtherEntries:
        """Tells whether the other entries are whole or summaries: by their sources, or else by how they end."""
        length = _words_in(document_of(own.html))
        cut = whole = longer = 0
        for item, post in [pair for pair in self._entries if pair[0] is not own][:_SAMPLE]:
            with suppress(InputError, TooDeepError):
                document = self._document_of(item.html)
                if self._stops_early(post, item) if post else _looks_cut(item, document, length):
                    cut += 1
                else:
                    whole += 1
                    longer += _words_in(document) > length  # A short post is whole even in a feed of summaries.
        if cut and cut >= longer:
            return OtherEntries.SUMMARIES
        return OtherEntries.WHOLE if whole > 1 and whole > 3 * cut else OtherEntries.UNKNOWN


def _words_in(document: Document) -> float:
    return sum(count_words(block.text) for block in document.blocks)


def _looks_cut(item: Item, document: Document, length: float) -> bool:
    """Whether an entry is one paragraph, ends with an ellipsis, or breaks off at about the given length."""
    if len(document.blocks) < 2 or has_ellipsis(document):
        return True
    last = document.blocks[-1]
    is_as_long = 4 * abs(_words_in(document) - length) < length
    return is_as_long and last.text[-1:].isalnum() and not last.spans_of(SpanKind.LINK) and not item.is_summary


def should_list(fetched: FetchedFeed, post: Publication, date: datetime, posts: Mapping[str, Publication]) -> bool:
    """Whether the feed has an older post whose address and source lie in the same folders as this one's."""
    if post.shares_page:  # It has no address of its own, which would tell its section.
        return False
    for item in fetched.items:
        other, published = posts.get(entry_key(item.url)), item.published or item.updated
        is_beside = not (other and other.path and post.path) or _folder_of(other.path) == _folder_of(post.path)
        if published and published.date() < date.date() and is_beside and section_of(item.url) == section_of(post.url):
            return True
    return False


def _folder_of(path: PurePath) -> str:
    return re.sub(r"\d+", "0", str(path.parent.parent if path.stem == "index" else path.parent))


def is_outdated(item: Item, fetched: FetchedFeed, front_matter: Mapping[str, str], on_page: str) -> bool:
    """Whether the entry was written before the last edit that the source or the page states."""
    written = item.updated or (fetched.feed and fetched.feed.built) or item.published
    for stated in filter(None, (*map(front_matter.get, _EDIT_KEYS), on_page)):
        with suppress(ValueError):
            if written and written < parse_date(stated):
                return True
    return False


def is_entry_of(item: Item, source: Source) -> bool:
    """Whether an entry has a source's title and a passage of its text."""
    if not source.title or keys_of(item.title) != keys_of(source.title):
        return False
    return not _passages_of(document_of(item.html)).isdisjoint(_passages_of(source.document()))


def _passages_of(document: Document) -> set[object]:
    return set(shingles(keys_of(" ".join(block.text for block in document.blocks)), _PASSAGE_WORDS))
