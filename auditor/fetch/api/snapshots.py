"""Reads a post from its platform's API, and gives it the shape that a page has."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from bs4 import BeautifulSoup

from auditor.fetch.api import bluesky, devto, hackernews, mastodon, stackexchange, wordpress
from auditor.fetch.api.client import ApiClient, StoredPost
from auditor.fetch.failures import too_large
from auditor.fetch.request import PageRequest
from auditor.inputs.validation import compile_selector
from auditor.markup.parser import TooDeepError, parse_html
from auditor.model.document import Block, Document
from auditor.model.publication import API_PLATFORMS
from auditor.model.snapshot import FetchError, Part, Reason, Sign, Snapshot
from auditor.platforms.rules import Rules

_READERS = {
    "bluesky": bluesky.read,
    "devto": devto.read,
    "hackernews": hackernews.read,
    "mastodon": mastodon.read,
    "stackexchange": stackexchange.read,
    "wordpress": wordpress.read,
}
_NOTE = "Read through the API: this is what is stored, as a stranger gets it, not what a reader is shown."


async def take_snapshot(client: ApiClient, request: PageRequest) -> Snapshot:
    candidates = request.rules_at(request.url)
    rules = candidates[0] if len(candidates) == 1 else await _recognise(client, request.url, candidates)
    if not rules or rules.platform.name not in _READERS:
        detail = f"`via: api` works for {', '.join(API_PLATFORMS)}. Set `platform` to one of them, or use the browser."
        raise FetchError(Reason.API_ERROR, detail)
    post = await _READERS[rules.platform.name](client, request, rules)
    snapshot = await _snapshot_of(post, request.url, rules)
    if post.look_further and not (request.is_whole and await request.is_whole(snapshot)):
        return await _snapshot_of(await post.look_further(), request.url, rules)
    return snapshot


async def _snapshot_of(post: StoredPost, url: str, rules: Rules) -> Snapshot:
    signs = {sign for sign in (post.sign, Sign.UNTITLED if post.title is None else None) if sign}
    try:
        document, parts = await asyncio.to_thread(_parse, post, rules)
    except TooDeepError:
        raise too_large() from None
    snapshot = Snapshot(document, post.status, url, rules.platform.name, frozenset(signs), (_NOTE,))
    return replace(snapshot, parts=parts, can_run_scripts=False, is_from_api=True)


async def _recognise(client: ApiClient, url: str, candidates: Sequence[Rules]) -> Rules | None:
    reply = await client.get(url, accept="text/html")
    page = BeautifulSoup(reply.body, "lxml")
    is_wordpress = wordpress.pointers_of(reply).root is not None

    def matches(rules: Rules) -> bool:
        is_marked = any(compile_selector(each).select_one(page) for each in rules.platform.recognise)
        return is_marked or (is_wordpress and rules.platform.name == "wordpress")

    return next(filter(matches, candidates), None)


def _parse(post: StoredPost, rules: Rules) -> tuple[Document, tuple[Part, ...]]:
    title = " ".join(block.text for block in parse_html(post.title or "").blocks)
    parts = tuple(Part(_blocks(each.html, rules), each.id, each.parent_id, each.is_detached) for each in post.parts)
    return Document(() if parts else _blocks(post.html, rules), title), parts


def _blocks(html: str, rules: Rules) -> tuple[Block, ...]:
    body = BeautifulSoup(f"<body>{html}", "lxml")
    for chrome in compile_selector(", ".join((*rules.chrome, "[hidden]"))).select(body):
        chrome.extract()
    if body.body:
        body.body["data-auditor"] = "body"
    return parse_html(str(body)).blocks
