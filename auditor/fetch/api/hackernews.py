"""Reads a Hacker News item. Of an item's fields only `id` is certain to be there."""

from auditor.fetch.api.client import ApiClient, StoredPost, api_origin, not_a_post_address, not_in_api
from auditor.fetch.api.replies import Shape, parsed
from auditor.fetch.http import Reply
from auditor.fetch.request import PageRequest
from auditor.model.snapshot import Sign
from auditor.platforms.rules import Rules

API = "https://hacker-news.firebaseio.com"


class Item(Shape):
    id: int
    text: str = ""
    title: str | None = None
    deleted: bool = False
    dead: bool = False


def is_unknown(reply: Reply) -> bool:
    """The API does not document this answer. A new item may get it too."""
    return reply.status == 200 and reply.body.strip() == b"null"


async def read(client: ApiClient, request: PageRequest, rules: Rules) -> StoredPost:
    url = request.url
    if not rules.post_id:
        raise not_a_post_address("https://news.ycombinator.com/item?id=1")
    reply = await client.get(f"{api_origin(API, url, rules)}/v0/item/{rules.post_id}.json")
    if is_unknown(reply):
        page = await client.get(url, accept="text/html")
        return StoredPost(sign=Sign.REMOVED) if page.body.strip() == b"No such item." else not_in_api(page)
    item = parsed(reply, Item)
    if item.deleted or item.dead:
        return StoredPost(sign=Sign.REMOVED)
    return StoredPost(sign=Sign.DELAYED) if item.text == "[delayed]" else StoredPost(item.text, item.title)
