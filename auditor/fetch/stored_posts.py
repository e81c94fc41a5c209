"""Turns a post or a thread, as its platform's API stores it, into the `Snapshot` that a page would give."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from bs4 import BeautifulSoup

from auditor.fetch.api import ApiClient
from auditor.fetch.failures import refuse_by_status, too_large
from auditor.fetch.http import Reply
from auditor.fetch.request import PageRequest
from auditor.inputs.validation import compile_selector
from auditor.markup.parser import TooDeepError, parse_html
from auditor.model.document import Block, Document
from auditor.model.snapshot import TRY_ANOTHER_BROWSER, FetchError, Part, Reason, Sign, Snapshot
from auditor.platform_files import Rules

_NOTE = "The post was read through the API. That shows what the site stores, and not how the page looks."
MAX_PARTS = 500


@dataclass(frozen=True)
class StoredPart:
    """One post of a thread."""

    html: str
    id: str
    parent_id: str
    created: str  # Any text that sorts by time.
    is_detached: bool = False


@dataclass(frozen=True)
class StoredPost:
    html: str = ""
    title: str | None = None  # As HTML. None for an answer or a comment.
    status: int = 200
    sign: Sign | None = None
    parts: tuple[StoredPart, ...] = ()  # A thread has these in place of `html`.
    look_further: Callable[[], Awaitable["StoredPost"]] | None = None  # For parts that have left the thread's chain.


Reader = Callable[[ApiClient, PageRequest, Rules], Awaitable[StoredPost]]


async def take_snapshot(client: ApiClient, request: PageRequest, readers: Mapping[str, Reader]) -> Snapshot:
    candidates = request.rules_at(request.url)
    rules = candidates[0] if len(candidates) == 1 else await _recognise(client, request.url, candidates)
    if not rules or rules.platform.name not in readers:
        detail = f"`via: api` works for {', '.join(readers)}. Set `platform` to one of them, or use the browser."
        raise FetchError(Reason.API_ERROR, detail)
    post = await readers[rules.platform.name](client, request, rules)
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
    page = with_header_links(await client.get(url, accept="text/html"))
    marks = ((rules, selector) for rules in candidates for selector in rules.platform.recognise)
    return next((rules for rules, selector in marks if compile_selector(selector).select_one(page)), None)


def with_header_links(reply: Reply, *, head_only: bool = False) -> BeautifulSoup:
    """Parses a page, and puts its Link header's links first as <link> elements, since a cache may drop either."""
    page = BeautifulSoup(reply.body.partition(b"</head>")[0] if head_only else reply.body, "lxml")
    for address, about in reversed(re.findall(r"<([^>]*)>([^<]*)", reply.response.headers.get("link", ""))):
        page.insert(0, page.new_tag("link", attrs=dict(re.findall(r'(\w+)="?([^";,]*)', about), href=address)))
    return page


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


def not_in_api(page: Reply) -> StoredPost:
    """Judges a post that the API lacks. Readers may still open it, so only its own page can prove it absent."""
    if page.status in (404, 410):
        return StoredPost(status=page.status)
    refuse_by_status(page.status, page.response.headers)
    if page.status >= 400:
        detail = f"The API lacks the post, and its page answers {page.status}. {TRY_ANOTHER_BROWSER}"
        raise FetchError(Reason.REFUSED, detail)
    raise FetchError(Reason.POST_NOT_LOCATED, "The page answers, but the API lacks the post. Use the browser.")


def _chain_of(first_id: str, posts: Mapping[str, StoredPart]) -> list[StoredPart]:
    """Returns the first post and all that hangs from it. Each post is followed by its replies, the oldest first."""
    replies: dict[str, list[StoredPart]] = {}
    for post in sorted(posts.values(), key=lambda post: post.created, reverse=True):
        replies.setdefault(post.parent_id, []).append(post)
    chain, waiting = [], [posts[first_id]]
    while waiting:
        chain.append(post := waiting.pop())
        waiting += (reply for reply in replies.pop(post.id, []) if reply.id != first_id)
    if len(chain) > MAX_PARTS:
        raise FetchError(Reason.TOO_LARGE, f"The thread is past the limit of {MAX_PARTS} parts. Split it.")
    return chain


def ends_of(first_id: str, posts: Mapping[str, StoredPart]) -> Iterator[str]:
    """Yields the ids of the chain's posts to which the author has no known reply."""
    parents = {post.parent_id for post in posts.values()}
    return (post.id for post in _chain_of(first_id, posts) if post.id not in parents)


def thread_of(first_id: str, posts: Mapping[str, StoredPart], *, is_whole: bool) -> StoredPost:
    """Returns the thread and the author's later posts, since a part may have lost its place in the chain."""
    chain = _chain_of(first_id, posts)
    chained, began = {post.id for post in chain}, posts[first_id].created
    others = sorted((p for p in posts.values() if p.id not in chained and p.created >= began), key=lambda p: p.created)
    detached = (replace(post, is_detached=True) for post in others[:MAX_PARTS])
    return StoredPost(parts=(*chain, *detached), sign=None if is_whole else Sign.PARTLY_LISTED)
