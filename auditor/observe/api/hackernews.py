"""Hacker News. Of an item's fields only `id` is certain to be there."""

import re

from auditor.model.observation import Reason, Sign, UnseenError
from auditor.observe.api.client import ApiClient, StoredPost, not_a_post_address, origin_of
from auditor.observe.http import unexpected_reply
from auditor.observe.statuses import refuse_by_status

_API = "https://hacker-news.firebaseio.com"


async def read(client: ApiClient, url: str, is_own_host: bool) -> StoredPost:
    if not (item := re.search(r"#(\d+)$", url) or re.search(r"[?&]id=(\d+)", url)):
        raise not_a_post_address("https://news.ycombinator.com/item?id=1")
    reply = await client.get(f"{_API if is_own_host else origin_of(url)}/v0/item/{item[1]}.json")
    refuse_by_status(reply.status, reply.response.headers)
    match reply.status, reply.json():
        case (200, None) | (200, {"deleted": True}) | (200, {"dead": True}):
            return StoredPost(sign=Sign.REMOVED)
        case 200, {"text": "[delayed]"}:
            raise UnseenError(Reason.POST_NOT_LOCATED, "The comment is still under its author's delay. Use --wait.")
        case 200, {"id": _, **fields}:
            return StoredPost(str(fields.get("text") or ""), str(fields["title"]) if "title" in fields else None)
    raise unexpected_reply(reply)
