"""Reads a Hacker News item. Of an item's fields only `id` is certain to be there."""

from auditor.fetch.api.client import ApiClient, StoredPost, api_origin, not_a_post_address, not_in_api
from auditor.fetch.http import unexpected_reply
from auditor.fetch.statuses import refuse_by_status
from auditor.model.snapshot import Sign
from auditor.platforms.rules import Rules

_API = "https://hacker-news.firebaseio.com"


async def read(client: ApiClient, url: str, rules: Rules) -> StoredPost:
    if not rules.post_id:
        raise not_a_post_address("https://news.ycombinator.com/item?id=1")
    reply = await client.get(f"{api_origin(_API, url, rules)}/v0/item/{rules.post_id}.json")
    refuse_by_status(reply.status, reply.response.headers)
    match reply.status, reply.json():
        case 200, None:  # The API does not document this answer. A new item may get it too, so the page decides.
            page = await client.get(url, accept="text/html")
            return StoredPost(sign=Sign.REMOVED) if page.body.strip() == b"No such item." else not_in_api(page)
        case (200, {"deleted": True}) | (200, {"dead": True}):
            return StoredPost(sign=Sign.REMOVED)
        case 200, {"text": "[delayed]"}:
            return StoredPost(sign=Sign.DELAYED)
        case 200, {"id": _, **fields}:
            return StoredPost(str(fields.get("text") or ""), str(fields["title"]) if "title" in fields else None)
    raise unexpected_reply(reply)
