"""Reads a Mastodon thread from the address of its first status."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from html import escape
from itertools import cycle
from urllib.parse import quote, urlsplit

from bs4 import BeautifulSoup
from pydantic import AliasPath, Field

from auditor.fetch.api import ApiClient, Refusal, Shape, not_a_post_address, parsed, parsed_or_none
from auditor.fetch.failures import refuse_by_status
from auditor.fetch.request import PageRequest
from auditor.fetch.stored_posts import StoredPart, StoredPost, ends_of, thread_of
from auditor.model.snapshot import FetchError, Reason
from auditor.platform_files import Rules
from auditor.platforms.client import Client
from auditor.urls import origin_of

_ADDRESS = re.compile(r"/(?:@[^/]+|users/[^/]+/statuses)/(\d+)/?$")
_HANDLE = re.compile(r"(?<![\w/])@(\w(?:[\w.-]*\w)?)(?:@([\w.-]*\w))?")
_LIMITS = ((300, 300.0),)  # Requests for a timeline have a second limit, whose 429 says when it ends.
_MAX_DESCENDANTS = 60  # A stranger is given no more, and others' replies count.
_TIMELINE_PAGES = 5  # A thread's parts follow each other closely, so 200 statuses reach far past its end.


class _Attachment(Shape):
    type: str = ""
    url: str = ""
    description: str = ""


class _Mention(Shape):
    url: str
    acct: str  # It has a domain only if the account is on another server.


class _Choice(Shape):
    title: str


class _Status(Shape):
    id: str
    account: str = Field(validation_alias=AliasPath("account", "id"))
    content: str
    in_reply_to_id: str = ""
    spoiler_text: str = ""
    media_attachments: tuple[_Attachment, ...] = ()
    mentions: tuple[_Mention, ...] = ()
    poll: tuple[_Choice, ...] = Field((), validation_alias=AliasPath("poll", "options"))


class _Context(Shape):
    descendants: list[_Status]


async def _read(client: ApiClient, request: PageRequest, rules: Rules) -> StoredPost:
    url = request.url
    if not (found := _ADDRESS.search(urlsplit(url).path)):
        raise not_a_post_address("https://mastodon.example/@USER/NUMBER")
    api = f"{origin_of(url)}/api/v1"
    reply = await client.get(f"{api}/statuses/{found[1]}", limits=_LIMITS)
    if parsed_or_none(reply, Refusal, 404, 410):  # It is deleted, or not for strangers.
        return StoredPost(status=reply.status)
    if reply.status in (401, 422):
        raise FetchError(Reason.REFUSED, "This server closes its API to strangers. List the parts under `part_urls`.")
    first = parsed(reply, _Status)
    statuses, asked, is_capped = {first.id: first}, set[str](), False

    def parts() -> dict[str, StoredPart]:
        own = (status for status in statuses.values() if status.account == first.account)
        return _parts(own, request.source_text)

    # A context reaches 20 replies deep, so each end of the chain is asked for its own.
    while end := next((each for each in ends_of(first.id, parts()) if each not in asked), None):
        asked.add(end)
        reply = await client.get(f"{api}/statuses/{quote(end, safe='')}/context", limits=_LIMITS)
        descendants = parsed(reply, _Context).descendants
        is_capped = is_capped or len(descendants) >= _MAX_DESCENDANTS
        statuses.update((status.id, status) for status in descendants)

    async def look_further() -> StoredPost:
        later, is_listed = await _later_statuses(client, api, first)
        statuses.update((status.id, status) for status in later)
        return thread_of(first.id, parts(), is_whole=is_listed or not is_capped)

    if is_capped:  # Even a thread that looks whole may have a second copy of a part.
        return await look_further()
    return replace(thread_of(first.id, parts(), is_whole=True), look_further=look_further)


async def _later_statuses(client: ApiClient, api: str, first: _Status) -> tuple[list[_Status], bool]:
    """Returns what the author posted after the first part, and whether that list is whole."""
    statuses: list[_Status] = []
    timeline, newest = f"{api}/accounts/{quote(first.account, safe='')}/statuses", first.id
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
    """Returns a key that sorts ids by time."""
    return status_id.rjust(40, "0")


def _parts(statuses: Iterable[_Status], source: str) -> dict[str, StoredPart]:
    parts, spellings = {}, dict[str, Iterator[str]]()
    for status in sorted(statuses, key=lambda status: _age(status.id)):
        content = BeautifulSoup(status.content, "lxml")
        for link in content.select("a.mention:not(.hashtag)[href]"):
            if mention := next((mention for mention in status.mentions if mention.url == link["href"]), None):
                link.string = next(spellings.setdefault(mention.url, cycle(_spellings(mention, source))))
        warning = f"<p>{escape(status.spoiler_text)}</p>" if status.spoiler_text else ""
        attached = (_choices(status.poll, source), *map(_attached, status.media_attachments))
        html = "".join((warning, *map(str, content.body or ()), *attached))
        parts[status.id] = StoredPart(html, status.id, status.in_reply_to_id, _age(status.id))
    return parts


def _spellings(mention: _Mention, source: str) -> list[str]:
    """Lists how the source spells this account, in order, since the server drops the domain that was typed."""
    name, _, domain = mention.acct.lower().partition("@")
    host = urlsplit(mention.url).hostname or ""

    def is_its_domain(typed: str) -> bool:
        # The server of a local account may be on a subdomain of the one that its handle has.
        return typed in (domain, host) or (not domain and host.endswith(f".{typed}"))

    namesakes = (handle for handle in _HANDLE.finditer(source) if handle[1].lower() == name)
    return [handle[0] for handle in namesakes if is_its_domain((handle[2] or "").lower())] or [f"@{mention.acct}"]


def _choices(poll: Sequence[_Choice], source: str) -> str:
    """Returns a poll as a list if the source has one of its choices. Authors usually type a poll separately."""
    lines = (rf"^[^\w\n]*(?:\w[.)] )?{re.escape(choice.title)}[^\w\n]*$" for choice in poll)
    if not any(re.search(line, source, re.MULTILINE | re.IGNORECASE) for line in lines):
        return ""
    return f"<ul>{''.join(f'<li>{escape(choice.title)}</li>' for choice in poll)}</ul>"


def _attached(media: _Attachment) -> str:
    if media.type == "image":
        return f'<p><img src="{escape(media.url)}" alt="{escape(media.description)}"></p>'
    return f'<p><video src="{escape(media.url)}"></video></p>'


CLIENT = Client(read=_read)
