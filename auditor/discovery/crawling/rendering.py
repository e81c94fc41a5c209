"""Reads a page with the browser, for sites whose scripts draw the text or the links."""

from dataclasses import replace
from functools import partial

from auditor.discovery.fingerprints import fingerprints_of, name_key
from auditor.discovery.page import Page, title_readings
from auditor.discovery.page_kinds import resolve
from auditor.fetch.fetchers import Fetchers
from auditor.fetch.host_limiter import HostLimiter
from auditor.fetch.request import PageRequest
from auditor.model.document import Block, Role, SpanKind
from auditor.model.publication import Publication
from auditor.model.snapshot import CHALLENGED, FetchError, Sign
from auditor.platforms.registry import Platforms
from auditor.urls import host_key, page_key


class Renderer:
    def __init__(self, fetchers: Fetchers, limiter: HostLimiter, platforms: Platforms, timeout: float) -> None:
        self._fetchers, self._limiter, self._platforms, self._timeout = fetchers, limiter, platforms, timeout

    async def render(self, plain: Page) -> Page | None:
        """`plain` is the page as it came without a browser. Raises `FetchError`."""
        rules_at = partial(self._platforms.candidates, Publication(id="", url=plain.url))
        async with self._limiter.take(host_key(plain.url)):
            snapshot = await self._fetchers.from_browser(PageRequest(plain.url, rules_at, self._timeout))
        if Sign.CHALLENGE in snapshot.signs:
            raise FetchError(CHALLENGED.reason, CHALLENGED.detail)
        url = resolve(plain.url, snapshot.final_url)
        if snapshot.status >= 400 or not url or host_key(url) != host_key(plain.url):
            return None
        content = [block for block in snapshot.document.blocks if Role.SURROUNDINGS not in block.role]
        links = [link for block in content for link in _links(block, url)]
        headlines = [target for block in content if Role.HEADING in block.role for _, target in _links(block, url)]
        headings = (block.text for block in content if block.tag == "h1" and not _links(block, url))
        return replace(
            plain,
            url=url,
            fingerprints=fingerprints_of("\n".join(block.text for block in content)),
            titles=frozenset(filter(None, map(name_key, (*title_readings(snapshot.document.title), *headings)))),
            links=tuple(target for block in snapshot.document.blocks for _, target in _links(block, url)),
            link_titles=frozenset(name_key(text) for text, _ in links),
            headlines=frozenset(map(page_key, headlines)),
            has_scripts=False,
            is_rendered=True,
        )


def _links(block: Block, url: str) -> list[tuple[str, str]]:
    """The text and the address of each link to another page of the same host."""
    spans = ((block.text[span.start : span.end], resolve(url, span.target)) for span in block.spans_of(SpanKind.LINK))
    return [(text, to) for text, to in spans if to and host_key(to) == host_key(url) and page_key(to) != page_key(url)]
