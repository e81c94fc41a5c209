"""Lists a user's posts on a Stack Exchange site, and reads one. Without a key, a day allows 300 requests."""

import os
import re
from collections.abc import AsyncIterator
from html import unescape
from urllib.parse import urlencode, urlsplit

from auditor.fetch.api import ApiClient, Shape, not_a_post_address, parsed, parsed_or_none
from auditor.fetch.http import Reply
from auditor.fetch.pacing import Pace
from auditor.fetch.request import PageRequest
from auditor.fetch.stored_posts import StoredPost
from auditor.listing.lister import Content, Entry, Lister, NotOfferedError, NotWholeError, Tally, page_numbers, part_in
from auditor.listing.site import Site
from auditor.model.snapshot import FetchError, Reason, Sign
from auditor.platform_files import Rules
from auditor.platforms.client import Client

_API = "https://api.stackexchange.com"
_LIMITS = ((25, 1.0),)  # Past 30 a second, the address is banned for a while.
_QUESTION = re.compile(r"/(?:q|questions)/(\d+)")
_THROTTLE_VIOLATION = 502
_PASSING_ERRORS = (500, 503)  # Like every error of this API, they may come with the status 400.
_CACHED_SECONDS = 60  # The same request gets the same answer for this long, and would only spend the quota.
_THROTTLED_SECONDS = 3600.0
_PER_REPLY = 100  # The most that it allows.
_LAST_PAGE = 25  # Later pages need a key, so the list then starts again from the date that it has reached.


class _Post(Shape):
    body: str
    title: str = ""
    answer_id: str = ""
    question_id: str = ""
    creation_date: int = 0


class _Posts(Shape):
    items: list[_Post]
    has_more: bool = False


class _Wrapper(Shape):
    backoff: int = 0
    error_id: int = 0


async def _read(client: ApiClient, request: PageRequest, rules: Rules) -> StoredPost:
    url = request.url
    answer, question = rules.post_id, _QUESTION.search(url)
    if not (post := answer or (question and question[1])):
        raise not_a_post_address("https://stackoverflow.com/a/1")
    origin = rules.platform.api_origin(_API, url)
    address = f"{origin}/2.3/{'answers' if answer else 'questions'}/{post}?{urlencode(_query_for(url, origin))}"
    reply = await client.get_once_in(_CACHED_SECONDS, address, limits=_LIMITS)
    _heed_wrapper(reply, client.pace_of(address))
    if not (items := parsed(reply, _Posts).items):
        return StoredPost(sign=Sign.REMOVED)
    return StoredPost(items[0].body, None if answer else items[0].title)


def _query_for(url: str, origin: str) -> dict[str, str]:
    """Returns the query that every request needs. Without the filter, the body is silently left out."""
    query = {"site": (urlsplit(url).hostname or "").removeprefix("www."), "filter": "withbody"}
    key = os.environ.get("AUDITOR_STACKEXCHANGE_KEY", "").strip()
    return query | ({"key": key} if key and origin == _API else {})


def _heed_wrapper(reply: Reply, pace: Pace) -> None:
    """Obeys the object around a reply, which may ask for a pause, or name an error that the status does not."""
    if not (wrapper := parsed_or_none(reply, _Wrapper, reply.status)):
        return
    pace.hold(wrapper.backoff)
    if wrapper.error_id in _PASSING_ERRORS:
        raise FetchError(Reason.SERVER_ERROR, "Stack Exchange's API is out of order. Try again later.")
    if wrapper.error_id == _THROTTLE_VIOLATION:
        # Asking again would only lengthen the ban.
        detail = "Stack Exchange throttles this IP address, or its quota is used up. Try later, or use the browser."
        raise FetchError(Reason.RATE_LIMITED, detail, _THROTTLED_SECONDS)


async def _entries(site: Site) -> AsyncIterator[Entry]:
    is_hosted = site.runs_on("stackexchange")
    if not (user := re.match(r"/users/(\d+)(?:/|$)", site.path)):
        advice = "The address names no user. Use one such as https://stackoverflow.com/users/NUMBER."
        raise NotWholeError(advice) if is_hosted else NotOfferedError
    origin, is_first = site.api_origin("stackexchange", _API), not is_hosted
    for route in ("questions", "answers"):
        what = f"Stack Exchange's list of {route}"
        query = _query_for(site.url, origin) | {"sort": "creation", "order": "desc", "pagesize": str(_PER_REPLY)}
        tally = Tally(what)
        for number in page_numbers(what):
            page = (number - 1) % _LAST_PAGE + 1
            address = f"{origin}/2.3/users/{user[1]}/{route}?{urlencode(query)}&page={page}"
            reply = await site.client.get(address, accept="application/json", limits=_LIMITS, heed=_heed_wrapper)
            part, is_first = part_in(reply, _Posts, what, is_first=is_first), False
            for post in part.items:
                path = f"a/{post.answer_id}" if post.answer_id else f"q/{post.question_id}"
                yield Entry(f"{site.origin}/{path}", content=Content(post.body, unescape(post.title)))
            tally.add(((post.answer_id, post.question_id) for post in part.items), has_more=part.has_more)
            if not part.has_more:
                break
            if page == _LAST_PAGE:  # The last second is listed again, since it may have more posts.
                query["todate"] = str(part.items[-1].creation_date + 1)
                tally = Tally(what)


CLIENT = Client(lister=Lister(_entries, is_exclusive=True), read=_read)
