"""Reading a post from its platform's API, and bringing it to the shape that a page has."""

import asyncio

from bs4 import BeautifulSoup

from auditor.fetch.api import devto, hackernews, stackexchange, wordpress
from auditor.fetch.api.client import ApiClient, StoredPost
from auditor.fetch.brief import Brief, Sight
from auditor.fetch.faults import too_large
from auditor.inputs.validation import compile_selector
from auditor.markup.parser import TooDeepError, parse_html
from auditor.model.document import Document
from auditor.model.publication import API_PLATFORMS
from auditor.model.snapshot import FetchError, Reason, Sign, Snapshot
from auditor.platforms.rules import Rules

_READERS = {
    "devto": devto.read,
    "hackernews": hackernews.read,
    "stackexchange": stackexchange.read,
    "wordpress": wordpress.read,
}
_NOTE = "Read through the API: this is what is stored, as a stranger gets it, not what a reader is shown."


async def observe(client: ApiClient, brief: Brief) -> Sight:
    rules = brief.candidates[0] if len(brief.candidates) == 1 else await _recognise(client, brief)
    if not rules or rules.platform.name not in _READERS:
        detail = f"`via: api` works for {', '.join(API_PLATFORMS)}. Set `platform` to one of them, or use the browser."
        raise FetchError(Reason.API_ERROR, detail)
    post = await _READERS[rules.platform.name](client, brief.url, rules)
    signs = {sign for sign in (post.sign, Sign.UNTITLED if post.title is None else None) if sign}
    try:
        document = await asyncio.to_thread(_document, post, rules)
    except TooDeepError:
        raise too_large() from None
    seen = Snapshot(document, post.status, brief.url, rules.platform.name, frozenset(signs), (_NOTE,))
    return await brief.judge(seen)


async def _recognise(client: ApiClient, brief: Brief) -> Rules | None:
    reply = await client.get(brief.url, accept="text/html")
    page = BeautifulSoup(reply.body, "lxml")
    is_wordpress = wordpress.ROOT_RELATION in reply.response.links

    def matches(rules: Rules) -> bool:
        is_marked = any(compile_selector(each).select_one(page) for each in rules.platform.recognise)
        return is_marked or (is_wordpress and rules.platform.name == "wordpress")

    return next(filter(matches, brief.candidates), None)


def _document(post: StoredPost, rules: Rules) -> Document:
    body = BeautifulSoup(f"<body>{post.html}", "lxml")
    for chrome in compile_selector(", ".join((*rules.chrome, "[hidden]"))).select(body):
        chrome.extract()
    if body.body:
        body.body["data-auditor"] = "body"
    title = " ".join(block.text for block in parse_html(post.title or "").blocks)
    return Document(parse_html(str(body)).blocks, title)
