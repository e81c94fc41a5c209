"""Stack Exchange. Without a key, an IP address has 300 requests a day."""

import re
from contextlib import suppress
from urllib.parse import urlencode, urlsplit

from auditor.fetch.api.client import ApiClient, StoredPost, api_origin, not_a_post_address
from auditor.fetch.http import Reply, unexpected_reply
from auditor.fetch.statuses import refuse_by_status
from auditor.model.snapshot import FetchError, Reason, Sign
from auditor.platforms.rules import Rules

_API = "https://api.stackexchange.com"
_LIMITS = ((25, 1.0),)  # Past 30 a second, the address is banned for a while.
_QUESTION = re.compile(r"/(?:q|questions)/(\d+)")
_THROTTLE_VIOLATION = 502
_LASTING = 3600.0


async def read(client: ApiClient, url: str, rules: Rules) -> StoredPost:
    answer, question = rules.post_id, _QUESTION.search(url)
    if not (post := answer or (question and question[1])):
        raise not_a_post_address("https://stackoverflow.com/a/1")
    # `site` takes a whole domain name. Without the filter, the body is silently left out.
    query = urlencode({"site": (urlsplit(url).hostname or "").removeprefix("www."), "filter": "withbody"})
    address = f"{api_origin(_API, url, rules)}/2.3/{'answers' if answer else 'questions'}/{post}?{query}"
    reply = await client.get(address, limits=_LIMITS)
    _heed_throttle(client, address, reply)
    refuse_by_status(reply.status, reply.response.headers)
    match reply.status, reply.json():
        case 200, {"items": []}:
            return StoredPost(sign=Sign.REMOVED)
        case 200, {"items": [{"body": str(html), **fields}, *_]}:
            return StoredPost(html, None if answer else str(fields.get("title", "")))
    raise unexpected_reply(reply)


def _heed_throttle(client: ApiClient, address: str, reply: Reply) -> None:
    wrapper = None
    with suppress(FetchError):  # Then its status has to tell.
        wrapper = reply.json()
    if not isinstance(wrapper, dict):
        return
    if isinstance(wrapper.get("backoff"), int):
        client.back_off(address, wrapper["backoff"])
    if wrapper.get("error_id") == _THROTTLE_VIOLATION:
        # Asking again would only lengthen the ban.
        detail = "Stack Exchange throttles this IP address, or its quota is used up. Try later, or use the browser."
        raise FetchError(Reason.RATE_LIMITED, detail, _LASTING)
