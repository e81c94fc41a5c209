"""A user's stories and comments on Hacker News. Each costs one request, the first time that it is seen."""

import re
from collections.abc import AsyncIterator
from functools import partial
from html import unescape
from urllib.parse import parse_qs, urlsplit

from auditor.discovery.listers.lister import Content, Entry, Lister, NotOfferedError, NotWholeError, field, text_field
from auditor.discovery.site import Site

_API = "https://hacker-news.firebaseio.com"


async def _entries(site: Site) -> AsyncIterator[Entry]:
    name = parse_qs(urlsplit(site.url).query).get("id", [""])[0]
    is_hosted = site.runs_on("hackernews")
    is_user_page = site.path in ("/user", "/submitted", "/threads") and re.fullmatch(r"[\w-]+", name)
    if not is_user_page and not is_hosted:
        raise NotOfferedError
    api = f"{site.api_origin('hackernews', _API)}/v0"
    user = await site.json(f"{api}/user/{name}.json") if is_user_page else None
    if not field(user, "id"):
        advice = "The address names no user. Use one such as https://news.ycombinator.com/user?id=NAME."
        raise NotWholeError(advice) if is_hosted else NotOfferedError
    submitted = field(user, "submitted")
    for item in submitted if isinstance(submitted, list) else ():
        if isinstance(item, int):
            yield Entry(f"{site.origin}/item?id={item}", load=partial(_load, site, f"{api}/item/{item}.json"))


async def _load(site: Site, address: str) -> Content | None:
    item = await site.post_json(address)
    if not item or field(item, "deleted") or field(item, "dead"):
        return None
    return Content(text_field(item, "text"), unescape(text_field(item, "title")))


LISTER = Lister(_entries, is_exclusive=True)
