"""Lists a user's topics and replies on a Discourse forum. Each costs one request, when it is first seen."""

import re
from collections.abc import AsyncIterator
from functools import partial
from urllib.parse import quote, unquote, urlencode

from auditor.fetch.api import Shape
from auditor.listing.lister import (
    Content,
    Entry,
    Lister,
    NotOfferedError,
    NotWholeError,
    ask_api,
    load_post,
    part_in,
    until_empty,
)
from auditor.listing.site import Site
from auditor.platforms.client import Client

_TOPICS_AND_REPLIES = "4,5"


class _Action(Shape):
    topic_id: int
    post_number: int
    post_id: int | None = None  # The action that opens a topic may have none.
    slug: str = ""
    title: str = ""


class _Activity(Shape):
    user_actions: list[_Action]


class _Post(Shape):
    cooked: str = ""


async def _entries(site: Site) -> AsyncIterator[Entry]:
    if not (user := re.match(r"(?P<folder>.*?)/u/(?P<name>[^/]+)", site.path)):
        raise NotOfferedError
    forum = site.origin + user["folder"]

    async def ask(number: int, offset: int) -> list[_Action]:
        query = urlencode({"username": unquote(user["name"]), "filter": _TOPICS_AND_REPLIES, "offset": offset})
        reply = await ask_api(site, f"{forum}/user_actions.json?{query}")
        if reply.status != 200 and site.runs_on("discourse"):
            raise NotWholeError("The forum does not show this user's activity. Check the name, or unhide the profile.")
        is_first = number == 1 and not site.runs_on("discourse")
        return part_in(reply, _Activity, "The user's activity", is_first=is_first).user_actions

    async for action in until_empty("The user's activity", ask):
        is_reply = action.post_number != 1
        url = f"{forum}/t/{quote(unquote(action.slug or 'topic'))}/{action.topic_id}"
        post = action.post_id or f"by_number/{action.topic_id}/{action.post_number}"
        load = partial(_load, site, f"{forum}/posts/{post}.json", "" if is_reply else action.title)
        yield Entry(f"{url}/{action.post_number}" if is_reply else url, load=load)


async def _load(site: Site, address: str, title: str) -> Content | None:
    post = await load_post(site, address, _Post)
    return Content(post.cooked, title) if post else None


CLIENT = Client(lister=Lister(_entries, is_exclusive=True))
