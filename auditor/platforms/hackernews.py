"""Lists a user's stories and comments on Hacker News, and reads one. Each costs one request."""

import re
from collections.abc import AsyncIterator
from functools import partial
from html import unescape
from urllib.parse import parse_qs, urlsplit

from auditor.fetch.api import ApiClient, Shape, not_a_post_address, parsed, parsed_or_none
from auditor.fetch.http import Reply
from auditor.fetch.request import PageRequest
from auditor.fetch.stored_posts import StoredPost, not_in_api
from auditor.listing.lister import Content, Entry, Lister, NotOfferedError, NotWholeError, ask_api
from auditor.listing.site import Site
from auditor.model.snapshot import Sign
from auditor.platform_files import Rules
from auditor.platforms.client import Client

_API = "https://hacker-news.firebaseio.com"


class _Item(Shape):
    id: int  # No other field is certain to be there.
    text: str = ""
    title: str | None = None
    deleted: bool = False
    dead: bool = False


class _User(Shape):
    id: str
    submitted: tuple[int, ...] = ()


def _is_unknown(reply: Reply) -> bool:
    """Whether the API gave its undocumented answer for an unknown item, which a new item may get too."""
    return reply.status == 200 and reply.body.strip() == b"null"


async def _read(client: ApiClient, request: PageRequest, rules: Rules) -> StoredPost:
    url = request.url
    if not rules.post_id:
        raise not_a_post_address("https://news.ycombinator.com/item?id=1")
    reply = await client.get(f"{rules.platform.api_origin(_API, url)}/v0/item/{rules.post_id}.json")
    if _is_unknown(reply):
        page = await client.get(url, accept="text/html")
        return StoredPost(sign=Sign.REMOVED) if page.body.strip() == b"No such item." else not_in_api(page)
    item = parsed(reply, _Item)
    if item.deleted or item.dead:
        return StoredPost(sign=Sign.REMOVED)
    return StoredPost(sign=Sign.DELAYED) if item.text == "[delayed]" else StoredPost(item.text, item.title)


async def _entries(site: Site) -> AsyncIterator[Entry]:
    name = parse_qs(urlsplit(site.url).query).get("id", [""])[0]
    is_hosted = site.runs_on("hackernews")
    is_user_page = site.path in ("/user", "/submitted", "/threads") and re.fullmatch(r"[\w-]+", name)
    if not is_user_page and not is_hosted:
        raise NotOfferedError
    api = f"{site.api_origin('hackernews', _API)}/v0"
    user = parsed_or_none(await ask_api(site, f"{api}/user/{name}.json"), _User) if is_user_page else None
    if not user:
        advice = "The address names no user. Use one such as https://news.ycombinator.com/user?id=NAME."
        raise NotWholeError(advice) if is_hosted else NotOfferedError
    for item in user.submitted:
        yield Entry(f"{site.origin}/item?id={item}", load=partial(_load, site, f"{api}/item/{item}.json"))


async def _load(site: Site, address: str) -> Content | None:
    reply = await ask_api(site, address)
    if _is_unknown(reply) or reply.status in (404, 410):
        return None
    item = parsed(reply, _Item)
    return None if item.deleted or item.dead else Content(item.text, unescape(item.title or ""))


CLIENT = Client(lister=Lister(_entries, is_exclusive=True), read=_read)
