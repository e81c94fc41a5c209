"""Reads a Stack Exchange post. An IP address has 300 requests a day, or 10,000 with a key."""

import os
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
_PASSING_ERRORS = (500, 503)  # Like every error of this API, they may come with the status 400.
_CACHED_SECONDS = 60  # The same request gets the same answer for this long, and would only spend the quota.
_THROTTLED_SECONDS = 3600.0


async def read(client: ApiClient, url: str, rules: Rules) -> StoredPost:
    answer, question = rules.post_id, _QUESTION.search(url)
    if not (post := answer or (question and question[1])):
        raise not_a_post_address("https://stackoverflow.com/a/1")
    # `site` takes a whole domain name. Without the filter, the body is silently left out.
    query = {"site": (urlsplit(url).hostname or "").removeprefix("www."), "filter": "withbody"}
    origin = api_origin(_API, url, rules)
    if origin == _API and (key := os.environ.get("AUDITOR_STACKEXCHANGE_KEY", "").strip()):
        query["key"] = key
    address = f"{origin}/2.3/{'answers' if answer else 'questions'}/{post}?{urlencode(query)}"
    reply = await client.get_once_in(_CACHED_SECONDS, address, limits=_LIMITS)
    _heed_wrapper(client, address, reply)
    refuse_by_status(reply.status, reply.response.headers)
    match reply.status, reply.json():
        case 200, {"items": []}:
            return StoredPost(sign=Sign.REMOVED)
        case 200, {"items": [{"body": str(html), **fields}, *_]}:
            return StoredPost(html, None if answer else str(fields.get("title", "")))
    raise unexpected_reply(reply)


def _heed_wrapper(client: ApiClient, address: str, reply: Reply) -> None:
    wrapper = None
    with suppress(FetchError):  # A reply that is no JSON is judged by its status.
        wrapper = reply.json()
    if not isinstance(wrapper, dict):
        return
    if isinstance(wrapper.get("backoff"), int):
        client.back_off(address, wrapper["backoff"])
    if wrapper.get("error_id") in _PASSING_ERRORS:
        raise FetchError(Reason.SERVER_ERROR, "Stack Exchange's API is out of order. Try again later.")
    if wrapper.get("error_id") == _THROTTLE_VIOLATION:
        # Asking again would only lengthen the ban.
        detail = "Stack Exchange throttles this IP address, or its quota is used up. Try later, or use the browser."
        raise FetchError(Reason.RATE_LIMITED, detail, _THROTTLED_SECONDS)
