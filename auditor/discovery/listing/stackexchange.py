"""A user's questions and answers on a Stack Exchange site. Without a key, an IP address has 300 requests a day."""

import re
from collections.abc import AsyncIterator
from html import unescape
from urllib.parse import urlencode

from auditor.discovery.listing.lister import (
    Content,
    Entry,
    Lister,
    NotOfferedError,
    NotWholeError,
    Tally,
    page_numbers,
    part_in,
)
from auditor.discovery.site import Site
from auditor.fetch.api.stackexchange import API, LIMITS, Posts, heed_wrapper, query_for

_PER_REPLY = 100  # The most that it allows.
_LAST_PAGE = 25  # Later pages need a key, so the list is then begun anew from the date that it has reached.


async def _entries(site: Site) -> AsyncIterator[Entry]:
    is_hosted = site.runs_on("stackexchange")
    if not (user := re.match(r"/users/(\d+)(?:/|$)", site.path)):
        advice = "The address names no user. Use one such as https://stackoverflow.com/users/NUMBER."
        raise NotWholeError(advice) if is_hosted else NotOfferedError
    origin, is_first = site.api_origin("stackexchange", API), not is_hosted
    for route in ("questions", "answers"):
        what = f"Stack Exchange's list of {route}"
        query = query_for(site.url, origin) | {"sort": "creation", "order": "desc", "pagesize": str(_PER_REPLY)}
        tally = Tally(what)
        for number in page_numbers(what):
            page = (number - 1) % _LAST_PAGE + 1
            address = f"{origin}/2.3/users/{user[1]}/{route}?{urlencode(query)}&page={page}"
            reply = await site.client.get(address, accept="application/json", limits=LIMITS, heed=heed_wrapper)
            part, is_first = part_in(reply, Posts, what, is_first=is_first), False
            for post in part.items:
                path = f"a/{post.answer_id}" if post.answer_id else f"q/{post.question_id}"
                yield Entry(f"{site.origin}/{path}", content=Content(post.body, unescape(post.title)))
            tally.add(((post.answer_id, post.question_id) for post in part.items), has_more=part.has_more)
            if not part.has_more:
                break
            if page == _LAST_PAGE:  # The last second is listed again, since it may have more posts.
                query["todate"] = str(part.items[-1].creation_date + 1)
                tally = Tally(what)


LISTER = Lister(_entries, is_exclusive=True)
