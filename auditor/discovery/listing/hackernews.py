"""A user's stories and comments on Hacker News. Each costs one request, the first time that it is seen."""

import re
from collections.abc import AsyncIterator
from functools import partial
from html import unescape
from urllib.parse import parse_qs, urlsplit

from auditor.discovery.listing.lister import Content, Entry, Lister, NotOfferedError, NotWholeError, ask_api
from auditor.discovery.site import Site
from auditor.fetch.api.hackernews import API, Item, is_unknown
from auditor.fetch.api.replies import Shape, parsed, parsed_or_none


class _User(Shape):
    id: str
    submitted: tuple[int, ...] = ()


async def _entries(site: Site) -> AsyncIterator[Entry]:
    name = parse_qs(urlsplit(site.url).query).get("id", [""])[0]
    is_hosted = site.runs_on("hackernews")
    is_user_page = site.path in ("/user", "/submitted", "/threads") and re.fullmatch(r"[\w-]+", name)
    if not is_user_page and not is_hosted:
        raise NotOfferedError
    api = f"{site.api_origin('hackernews', API)}/v0"
    user = parsed_or_none(await ask_api(site, f"{api}/user/{name}.json"), _User) if is_user_page else None
    if not user:
        advice = "The address names no user. Use one such as https://news.ycombinator.com/user?id=NAME."
        raise NotWholeError(advice) if is_hosted else NotOfferedError
    for item in user.submitted:
        yield Entry(f"{site.origin}/item?id={item}", load=partial(_load, site, f"{api}/item/{item}.json"))


async def _load(site: Site, address: str) -> Content | None:
    reply = await ask_api(site, address)
    if is_unknown(reply) or reply.status in (404, 410):
        return None
    item = parsed(reply, Item)
    return None if item.deleted or item.dead else Content(item.text, unescape(item.title or ""))


LISTER = Lister(_entries, is_exclusive=True)
