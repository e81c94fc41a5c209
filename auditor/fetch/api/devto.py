"""dev.to, and any other Forem: the API is on the post's own host, and has published posts only."""

from html import escape
from urllib.parse import urlsplit

from auditor.fetch.api.client import ApiClient, StoredPost, not_a_post_address, origin_of
from auditor.fetch.http import unexpected_reply
from auditor.fetch.statuses import refuse_by_status
from auditor.platforms.rules import Rules

_LIMITS = ((3, 1.0), (30, 60.0))


async def read(client: ApiClient, url: str, rules: Rules) -> StoredPost:
    path = urlsplit(url).path.strip("/")
    if path.count("/") != 1:
        raise not_a_post_address("https://dev.to/USER/SLUG")
    address = f"{origin_of(url)}/api/articles/{path}"
    reply = await client.get(address, accept="application/vnd.forem.api-v1+json", limits=_LIMITS)
    refuse_by_status(reply.status, reply.response.headers)
    match reply.status, reply.json():
        case 200, {"body_html": str(html), "title": str(title)}:
            return StoredPost(html, escape(title))
        case 404, {"error": _}:
            return StoredPost(status=404)
    raise unexpected_reply(reply)
