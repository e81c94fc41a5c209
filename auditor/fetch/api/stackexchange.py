"""Reads a Stack Exchange post. An IP address has 300 requests a day, or 10,000 with a key."""

import os
import re
from urllib.parse import urlencode, urlsplit

from auditor.fetch.api.client import ApiClient, StoredPost, api_origin, not_a_post_address
from auditor.fetch.api.replies import Shape, parsed, parsed_or_none
from auditor.fetch.http import Reply
from auditor.fetch.pacing import Pace
from auditor.fetch.request import PageRequest
from auditor.model.snapshot import FetchError, Reason, Sign
from auditor.platforms.rules import Rules

API = "https://api.stackexchange.com"
LIMITS = ((25, 1.0),)  # Past 30 a second, the address is banned for a while.
_QUESTION = re.compile(r"/(?:q|questions)/(\d+)")
_THROTTLE_VIOLATION = 502
_PASSING_ERRORS = (500, 503)  # Like every error of this API, they may come with the status 400.
_CACHED_SECONDS = 60  # The same request gets the same answer for this long, and would only spend the quota.
_THROTTLED_SECONDS = 3600.0


class Post(Shape):
    body: str
    title: str = ""
    answer_id: str = ""
    question_id: str = ""
    creation_date: int = 0


class Posts(Shape):
    items: list[Post]
    has_more: bool = False


class _Wrapper(Shape):
    backoff: int = 0
    error_id: int = 0


async def read(client: ApiClient, request: PageRequest, rules: Rules) -> StoredPost:
    url = request.url
    answer, question = rules.post_id, _QUESTION.search(url)
    if not (post := answer or (question and question[1])):
        raise not_a_post_address("https://stackoverflow.com/a/1")
    origin = api_origin(API, url, rules)
    address = f"{origin}/2.3/{'answers' if answer else 'questions'}/{post}?{urlencode(query_for(url, origin))}"
    reply = await client.get_once_in(_CACHED_SECONDS, address, limits=LIMITS)
    heed_wrapper(reply, client.pace_of(address))
    if not (items := parsed(reply, Posts).items):
        return StoredPost(sign=Sign.REMOVED)
    return StoredPost(items[0].body, None if answer else items[0].title)


def query_for(url: str, origin: str) -> dict[str, str]:
    """`site` takes a whole domain name. Without the filter, the body is silently left out."""
    query = {"site": (urlsplit(url).hostname or "").removeprefix("www."), "filter": "withbody"}
    key = os.environ.get("AUDITOR_STACKEXCHANGE_KEY", "").strip()
    return query | ({"key": key} if key and origin == API else {})


def heed_wrapper(reply: Reply, pace: Pace) -> None:
    """The object around every reply may ask for a pause, or name an error that its status does not."""
    if not (wrapper := parsed_or_none(reply, _Wrapper, reply.status)):
        return
    pace.hold(wrapper.backoff)
    if wrapper.error_id in _PASSING_ERRORS:
        raise FetchError(Reason.SERVER_ERROR, "Stack Exchange's API is out of order. Try again later.")
    if wrapper.error_id == _THROTTLE_VIOLATION:
        # Asking again would only lengthen the ban.
        detail = "Stack Exchange throttles this IP address, or its quota is used up. Try later, or use the browser."
        raise FetchError(Reason.RATE_LIMITED, detail, _THROTTLED_SECONDS)
