"""A post's neighbours on its site: the pages that its links must reach, and those that teach its template and tags."""

import asyncio
import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple
from urllib.parse import unquote, urldefrag, urljoin, urlsplit

from auditor.align.post import Expected, align
from auditor.align.template import FEWEST_PAGES, added_phrases, shared_phrases
from auditor.checks.text.tags import filled_tags
from auditor.errors import InputError
from auditor.fetch.fetchers import Fetchers
from auditor.fetch.pacing import HostLimiter
from auditor.fetch.request import PageRequest
from auditor.generators.syntax.tags import find_tags
from auditor.inputs.files import read_text
from auditor.model.document import Document, SpanKind
from auditor.model.publication import Access, Publication, Via
from auditor.model.snapshot import FetchError, Sign, Snapshot
from auditor.platform_files import Platforms
from auditor.sources.source import Source, read_source
from auditor.urls import is_absolute, path_key, without_query

_SAMPLE = 4  # Pages for each section of a site. Three of them are left for a post that is one itself.
_WIDE_SAMPLE = 16  # Pages to read if the site has several languages, since each has its own template.


class _ReadPage(NamedTuple):
    language: str
    phrases: frozenset[int]  # What the page has beyond its source.
    tags: dict[str, bool]  # Whether it has content for each of its source's tags.


class Neighbours:
    """Reads a post's neighbours as a stranger. They come from the whole calendar, so every run picks the same."""

    def __init__(self, posts: Iterable[Publication], fetchers: Fetchers, platforms: Platforms, timeout: float) -> None:
        self._fetchers, self._platforms, self._timeout = fetchers, platforms, timeout
        self._sections: defaultdict[tuple[str, ...], dict[str, Publication]] = defaultdict(dict)
        self._by_file: defaultdict[str, list[Publication]] = defaultdict(list)
        for post in sorted(posts, key=lambda post: post.url):
            if post.url and post.path:
                self._by_file[os.path.normpath(post.path)].append(post)
            if post.url and post.access is Access.PUBLIC and post.via is Via.BROWSER:
                for section in _sections_of(post.url):
                    self._sections[section].setdefault(urldefrag(post.url).url, post)
        self._read_pages: dict[str, _ReadPage | None] = {}
        self._tags: dict[str, set[str]] = {}
        self._locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    def linked_from(self, post: Publication, source: Source) -> dict[str, tuple[str, ...]]:
        """Maps each link to another source's file to the paths of that source's pages on this post's host."""
        pages = {}
        for target in source.links:
            if post.path and not is_absolute(target) and (name := unquote(without_query(target))):
                others = self._by_file.get(os.path.normpath(post.path.parent / name), ())
                pages[target] = tuple(path_key(other.url) for other in others if other.host == post.host)
        return {target: paths for target, paths in pages.items() if paths}

    async def template_of(self, post: Publication, snapshot: Snapshot, limiter: HostLimiter) -> frozenset[int] | None:
        language = snapshot.document.metadata.language
        others = await self._read_all(self._posts_beside(post, _SAMPLE) or _linked_pages(post, snapshot), limiter)
        if any(other.language != language for other in others):
            more = await self._read_all(self._posts_beside(post, _WIDE_SAMPLE), limiter)
            alike = [other for other in more if other.language == language]
            others = alike if len(alike) >= FEWEST_PAGES else others
        return shared_phrases(snapshot.document.blocks, [other.phrases for other in others])

    async def tags_with_output(self, post: Publication, names: Iterable[str], limiter: HostLimiter) -> frozenset[str]:
        """Returns those of these tags that give output wherever a sample of the site's other posts has them."""
        printing = set()
        for name in names:
            others = await self._read_all(await asyncio.to_thread(self._posts_with_tag, name, post), limiter)
            outcomes = [other.tags[name] for other in others if name in other.tags]
            if len(outcomes) >= FEWEST_PAGES and all(outcomes):
                printing.add(name)
        return frozenset(printing)

    def _posts_with_tag(self, name: str, post: Publication) -> list[Publication]:
        others = (
            other for other in self._sections[_sections_of(post.url)[-1]].values() if name in self._tags_in(other)
        )
        return _spread([other for other in others if not _is_same_post(other, post)], _SAMPLE)

    def _tags_in(self, post: Publication) -> set[str]:
        if post.url not in self._tags:
            text = post.body or ""
            with suppress(InputError):  # The post's own result says what is wrong with its file.
                text = read_text(post.path) if post.path else text
            self._tags[post.url] = {tag.key for tag in find_tags(text)}
        return self._tags[post.url]

    def _posts_beside(self, post: Publication, count: int) -> list[Publication]:
        for section in _sections_of(post.url):
            sample = _spread(list(self._sections[section].values()), count)
            others = [other for other in sample if not _is_same_post(other, post)]
            if len(others) >= FEWEST_PAGES:
                return others
        return []

    async def _read_all(self, posts: Sequence[Publication], limiter: HostLimiter) -> list[_ReadPage]:
        return list(filter(None, await asyncio.gather(*(self._read_once(post, limiter) for post in posts))))

    async def _read_once(self, post: Publication, limiter: HostLimiter) -> _ReadPage | None:
        async with self._locks[post.url]:
            if post.url not in self._read_pages:
                async with limiter.take(post.host):
                    self._read_pages[post.url] = await self._read(post)
        return self._read_pages[post.url]

    async def _read(self, post: Publication) -> _ReadPage | None:
        """Reads a neighbour. One that cannot be read teaches nothing, and its own result says why."""
        with suppress(FetchError, InputError):
            request = PageRequest(post.url, partial(self._platforms.candidates, post), self._timeout)
            snapshot = await self._fetchers.from_browser(request)
            if snapshot.status < 400 and Sign.CHALLENGE not in snapshot.signs:
                return await asyncio.to_thread(_beyond_source, post, snapshot)
        return None


def _beyond_source(post: Publication, snapshot: Snapshot) -> _ReadPage:
    page = snapshot.document
    source = read_source(post).document(generator=page.metadata.generator) if post.path or post.body else Document()
    tags = filled_tags(align(Expected(source), snapshot)) if source.blocks else {}
    return _ReadPage(page.metadata.language, added_phrases(page.blocks, source.blocks), tags)


def _sections_of(url: str) -> list[tuple[str, ...]]:
    """Returns the address's first folder and then its host, since a blog and a manual may differ in template."""
    address = urlsplit(url)
    return [(address.netloc, *address.path.strip("/").split("/")[:-1][:1]), (address.netloc,)]


def _is_same_post(one: Publication, other: Publication) -> bool:
    is_same_source = (one.path, one.body) == (other.path, other.body)
    return is_same_source or urldefrag(one.url).url == urldefrag(other.url).url


def _linked_pages(post: Publication, snapshot: Snapshot) -> list[Publication]:
    """Finds neighbours for a post that is alone in its calendar: linked pages whose addresses look like its own."""

    def shape_of(url: str) -> object:
        address = urlsplit(url)
        return address.scheme, _sections_of(url)[0], address.path.strip("/").count("/"), bool(address.query)

    own, linked = urldefrag(snapshot.final_url).url, set()
    for block in snapshot.document.blocks:
        for link in block.spans_of(SpanKind.LINK):
            with suppress(ValueError):
                url = urldefrag(urljoin(own, link.target)).url
                if shape_of(url) == shape_of(own) and urlsplit(url).path.strip("/") and url != own:
                    linked.add(url)
    pages = [Publication(id=url, url=url, platform=post.platform, selector=post.selector) for url in sorted(linked)]
    return _spread(pages, _SAMPLE) if len(pages) >= FEWEST_PAGES else []


def _spread(posts: Sequence[Publication], most: int) -> list[Publication]:
    count = min(len(posts), most)
    return [posts[(2 * step + 1) * len(posts) // (2 * count)] for step in range(count)]
