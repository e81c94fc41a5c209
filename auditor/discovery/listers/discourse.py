"""A user's topics and replies on a Discourse forum. Each costs one request, the first time that it is seen."""

import re
from collections.abc import AsyncIterator
from functools import partial
from urllib.parse import quote, unquote, urlencode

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

_TOPICS_AND_REPLIES = "4,5"
_KEYS = ("topic_id", "post_number")


async def _entries(site: Site) -> AsyncIterator[Entry]:
    if not (user := re.match(r"(?P<folder>.*?)/u/(?P<name>[^/]+)", site.path)):
        raise NotOfferedError
    forum, offset = site.origin + user["folder"], 0
    for number in page_numbers("The user's activity"):
        query = urlencode({"username": unquote(user["name"]), "filter": _TOPICS_AND_REPLIES, "offset": offset})
        data = await site.json(f"{forum}/user_actions.json?{query}")
        if data is None and site.runs_on("discourse"):
            raise NotWholeError("The forum does not show this user's activity. Check the name, or unhide the profile.")
        if not (actions := records(field(data, "user_actions"), "The user's activity", *_KEYS, is_first=number == 1)):
            return
        offset += len(actions)
        for action in actions:
            topic, place = (quote(str(action[key]), safe="") for key in _KEYS)
            is_reply = place != "1"
            url = f"{forum}/t/{quote(unquote(text_field(action, 'slug') or 'topic'))}/{topic}"
            # The action that opens a topic may have no `post_id`.
            post = quote(text_field(action, "post_id"), safe="") or f"by_number/{topic}/{place}"
            load = partial(_load, site, f"{forum}/posts/{post}.json", "" if is_reply else text_field(action, "title"))
            yield Entry(f"{url}/{place}" if is_reply else url, load=load)


async def _load(site: Site, address: str, title: str) -> Content | None:
    post = await site.post_json(address)
    return Content(text_field(post, "cooked"), title) if post else None


LISTER = Lister(_entries, is_exclusive=True)
