"""Reads a Mastodon thread from the address of its first status."""

import re
from html import escape
from urllib.parse import quote, urlsplit

from bs4 import BeautifulSoup
from pydantic import BaseModel

from auditor.fetch.api.client import ApiClient, StoredPart, StoredPost, not_a_post_address, origin_of, parsed
from auditor.fetch.api.threads import ends_of, thread_of
from auditor.fetch.statuses import refuse_by_status
from auditor.model.snapshot import FetchError, Reason
from auditor.platforms.rules import Rules

_ADDRESS = re.compile(r"/(?:@[^/]+|users/[^/]+/statuses)/(\d+)/?$")
_LIMITS = ((300, 300.0),)
_MAX_DESCENDANTS = 60  # A stranger is given no more, and others' replies count.
_TIMELINE_PAGES = 5  # A thread's parts follow each other closely, so 200 statuses reach far past its end.


class _Account(BaseModel):
    id: str


class _Attachment(BaseModel):
    type: str = ""
    url: str | None = None
    description: str | None = None


class _Status(BaseModel):
    id: str
    account: _Account
    content: str
    in_reply_to_id: str | None = None
    spoiler_text: str = ""
    media_attachments: list[_Attachment] = []


class _Context(BaseModel):
    descendants: list[_Status]


async def read(client: ApiClient, url: str, rules: Rules) -> StoredPost:
    if not (found := _ADDRESS.search(urlsplit(url).path)):
        raise not_a_post_address("https://mastodon.example/@USER/NUMBER")
    api = f"{origin_of(url)}/api/v1"
    reply = await client.get(f"{api}/statuses/{found[1]}", limits=_LIMITS)
    if reply.status in (404, 410) and isinstance(reply.json(), dict):  # It is deleted, or not for strangers.
        return StoredPost(status=reply.status)
    if reply.status in (401, 422):
        raise FetchError(Reason.REFUSED, "This server closes its API to strangers. List the parts under `part_urls`.")
    first = parsed(reply, _Status)
    posts, asked, is_capped = {first.id: _part(first)}, set[str](), False
    # A context reaches 20 replies deep, so each end of the chain is asked for its own.
    while end := next((each for each in ends_of(first.id, posts) if each not in asked), None):
        asked.add(end)
        reply = await client.get(f"{api}/statuses/{quote(end, safe='')}/context", limits=_LIMITS)
        descendants = parsed(reply, _Context).descendants
        is_capped = is_capped or len(descendants) >= _MAX_DESCENDANTS
        posts |= {each.id: _part(each) for each in descendants if each.account == first.account}
    later, is_listed = await _later_statuses(client, api, first)
    posts |= {each.id: _part(each) for each in later if each.account == first.account}
    return thread_of(first.id, posts, is_whole=is_listed or not is_capped)


async def _later_statuses(client: ApiClient, api: str, first: _Status) -> tuple[list[_Status], bool]:
    """What the author posted after the first part, and whether that list is whole."""
    statuses: list[_Status] = []
    timeline, newest = f"{api}/accounts/{quote(first.account.id, safe='')}/statuses", first.id
    for _ in range(_TIMELINE_PAGES):
        address = f"{timeline}?limit=40&exclude_reblogs=true&min_id={quote(newest, safe='')}"
        reply = await client.get(address, limits=_LIMITS)
        refuse_by_status(reply.status, reply.response.headers)
        if reply.status != 200:
            return statuses, False
        if not (newer := [each for each in parsed(reply, list[_Status]) if _age(each.id) > _age(newest)]):
            return statuses, True
        statuses += newer
        newest = max((each.id for each in newer), key=_age)
    return statuses, False


def _age(status_id: str) -> str:
    """Ids grow with time, when they are compared by length first."""
    return status_id.rjust(40, "0")


def _part(status: _Status) -> StoredPart:
    content = BeautifulSoup(status.content, "lxml")
    for mention in content.select("a.mention:not(.hashtag)[href]"):  # The server drops the domain that was typed.
        if mention.get_text().count("@") == 1:
            mention.append(f"@{urlsplit(str(mention['href'])).hostname}")
    warning = f"<p>{escape(status.spoiler_text)}</p>" if status.spoiler_text else ""
    html = warning + "".join(map(str, content.body or ())) + "".join(map(_attached, status.media_attachments))
    return StoredPart(html, status.id, status.in_reply_to_id or "", _age(status.id))


def _attached(media: _Attachment) -> str:
    if media.type == "image":
        return f'<p><img src="{escape(media.url or "")}" alt="{escape(media.description or "")}"></p>'
    return f'<p><video src="{escape(media.url or "")}"></video></p>'
