"""A user's questions and answers on a Stack Exchange site. Without a key, an IP address has 300 requests a day."""

import asyncio
import re
from collections.abc import AsyncIterator
from html import unescape
from urllib.parse import urlencode, urlsplit

from auditor.discovery.listers.lister import (
    Content,
    Entry,
    Lister,
    NotOfferedError,
    NotWholeError,
    field,
    page_numbers,
    records,
    text_field,
)
from auditor.discovery.site import Site

_API = "https://api.stackexchange.com"
_PER_REPLY = 100  # The most that it allows.
_LONGEST_BACK_OFF = 120
_LISTS = (("questions", "question_id", "q"), ("answers", "answer_id", "a"))  # The route, its id, and the short link.


async def _entries(site: Site) -> AsyncIterator[Entry]:
    is_hosted = site.runs_on("stackexchange")
    if not (user := re.match(r"/users/(\d+)(?:/|$)", site.path)):
        advice = "The address names no user. Use one such as https://stackoverflow.com/users/NUMBER."
        raise NotWholeError(advice) if is_hosted else NotOfferedError
    api = f"{site.api_origin('stackexchange', _API)}/2.3/users/{user[1]}"
    query = {"site": (urlsplit(site.url).hostname or "").removeprefix("www."), "filter": "withbody"}
    is_first = not is_hosted
    for route, id_key, link in _LISTS:
        what = f"Stack Exchange's list of {route}"
        for number in page_numbers(what):
            data = await site.json(f"{api}/{route}?{urlencode(query | {'pagesize': _PER_REPLY, 'page': number})}")
            for post in records(field(data, "items"), what, id_key, "body", is_first=is_first):
                content = Content(text_field(post, "body"), unescape(text_field(post, "title")))
                yield Entry(f"{site.origin}/{link}/{post[id_key]}", content=content)
            is_first = False
            if isinstance(back_off := field(data, "backoff"), int):
                if back_off > _LONGEST_BACK_OFF:
                    raise NotWholeError("Stack Exchange has asked for a long pause. Try again later.")
                await asyncio.sleep(back_off)
            if not field(data, "has_more"):
                break


LISTER = Lister(_entries, is_exclusive=True)
