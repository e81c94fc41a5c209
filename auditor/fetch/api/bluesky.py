"""Reads a Bluesky thread from the address of its first post."""

import re
from collections.abc import Iterator
from html import escape
from typing import Any
from urllib.parse import unquote, urlencode, urlsplit

from pydantic import BaseModel

from auditor.fetch.api.client import ApiClient, StoredPart, StoredPost, api_origin, not_a_post_address, parsed
from auditor.fetch.api.threads import ends_of, thread_of
from auditor.fetch.http import Reply, unexpected_reply
from auditor.fetch.statuses import refuse_by_status
from auditor.model.snapshot import FetchError, Reason, Sign
from auditor.platforms.rules import Rules

_ADDRESS = re.compile(r"/profile/([^/]+)/post/([\w.~:-]+)/?$")
_API = "https://public.api.bsky.app"
_DEPTH = 50  # The default is 6, and the server may give less than it is asked for.
_FEED_PAGES = 3  # The feed starts at today, and serves only to name a part that has left the chain.
_SHORTENED = "..."


class _Label(BaseModel):
    val: str


class _Author(BaseModel):
    did: str
    labels: list[_Label] = []


class _Range(BaseModel):
    byteStart: int  # noqa: N815 - the API's spelling
    byteEnd: int  # noqa: N815


class _Reference(BaseModel):
    uri: str = ""


class _Facet(BaseModel):
    index: _Range
    features: list[_Reference]


class _Parents(BaseModel):
    parent: _Reference


class _Record(BaseModel):
    text: str = ""
    createdAt: str = ""  # noqa: N815
    facets: list[_Facet] = []
    reply: _Parents | None = None


class _Picture(BaseModel):
    fullsize: str = ""
    alt: str = ""


class _Embed(BaseModel):
    external: _Reference | None = None
    images: list[_Picture] = []
    media: "_Embed | None" = None


class _Post(BaseModel):
    uri: str
    author: _Author
    record: _Record
    embed: _Embed | None = None


class _Node(BaseModel):
    post: _Post | None = None  # A post that is deleted or blocked has none.
    replies: list["_Node"] = []


class _Thread(BaseModel):
    thread: _Node


class _Feed(BaseModel):
    feed: list[_Node]
    cursor: str | None = None


async def read(client: ApiClient, url: str, rules: Rules) -> StoredPost:
    if not (found := _ADDRESS.search(unquote(urlsplit(url).path))):
        raise not_a_post_address("https://bsky.app/profile/HANDLE/post/KEY")
    api = _Api(client, api_origin(_API, url, rules))
    did = found[1] if found[1].startswith("did:") else await api.resolve(found[1])
    top = await api.thread(f"at://{did}/app.bsky.feed.post/{found[2]}")
    if not top or not (first := top.post):
        return StoredPost(sign=Sign.REMOVED)
    if any(label.val == "!no-unauthenticated" for label in first.author.labels):
        return StoredPost(sign=Sign.WALL)  # The API gives the text, but no app shows it to a stranger.
    posts, asked = {part.id: part for part in _own_parts(top, did)}, {first.uri}
    while end := next((each for each in ends_of(first.uri, posts) if each not in asked), None):
        asked.add(end)
        if node := await api.thread(end):
            posts = {part.id: part for part in _own_parts(node, did)} | posts
    later = {each.uri: _part(each) for each in await api.posts_since(first) if each.author.did == did}
    return thread_of(first.uri, later | posts, is_whole=True)


class _Api:
    def __init__(self, client: ApiClient, origin: str) -> None:
        self._client, self._origin = client, origin

    async def resolve(self, handle: str) -> str:
        reply = await self._call("com.atproto.identity.resolveHandle", handle=handle)
        match reply.status, reply.json():
            case 200, {"did": str(did)}:
                return did
            case 400, {"error": _}:
                detail = "The handle no longer resolves. Use the account's new handle, or its DID, in the address."
                raise FetchError(Reason.POST_NOT_LOCATED, detail)
        raise unexpected_reply(reply)

    async def thread(self, uri: str) -> _Node | None:
        reply = await self._call("app.bsky.feed.getPostThread", uri=uri, depth=_DEPTH, parentHeight=0)
        match reply.json():
            case {"error": "NotFound"}:
                return None
        return parsed(reply, _Thread).thread

    async def posts_since(self, first: _Post) -> list[_Post]:
        posts, paging = list[_Post](), dict[str, str]()
        for _ in range(_FEED_PAGES):
            reply = await self._call("app.bsky.feed.getAuthorFeed", actor=first.author.did, limit=100, **paging)
            if reply.status != 200:
                break
            page = parsed(reply, _Feed)
            posts += (each.post for each in page.feed if each.post)
            if not page.cursor or any(post.uri == first.uri for post in posts):
                break
            paging = {"cursor": page.cursor}
        return posts

    async def _call(self, method: str, **parameters: Any) -> Reply:
        reply = await self._client.get(f"{self._origin}/xrpc/{method}?{urlencode(parameters)}")
        refuse_by_status(reply.status, reply.response.headers)
        return reply


def _own_parts(node: _Node, did: str, parent: str = "") -> Iterator[StoredPart]:
    """The author's unbroken chain. A reply of theirs to someone else's reply is no part of it."""
    if node.post and node.post.author.did == did:
        yield _part(node.post, parent)
        for reply in node.replies:
            yield from _own_parts(reply, did, node.post.uri)


def _part(post: _Post, parent: str = "") -> StoredPart:
    record = post.record
    paragraphs = (f"<p>{each}</p>".replace("\n", "<br>") for each in re.split(r"\n\s*\n", _linked_text(record)))
    html = "".join(paragraphs) + _attached(post.embed)
    return StoredPart(html, post.uri, record.reply.parent.uri if record.reply else parent, record.createdAt)


def _linked_text(record: _Record) -> str:
    """Facets count bytes of UTF-8. The app stores a long address shortened, and the facet has it whole."""
    data, html, position = record.text.encode(errors="replace"), [], 0
    for facet in sorted(record.facets, key=lambda facet: facet.index.byteStart):
        start, end = facet.index.byteStart, facet.index.byteEnd
        if (uri := next((each.uri for each in facet.features if each.uri), None)) and position <= start < end:
            before, label = (piece.decode(errors="replace") for piece in (data[position:start], data[start:end]))
            label = uri if label.endswith(_SHORTENED) and label.removesuffix(_SHORTENED) in uri else label
            html.append(f'{escape(before)}<a href="{escape(uri)}">{escape(label)}</a>')
            position = end
    return "".join(html) + escape(data[position:].decode(errors="replace"))


def _attached(embed: _Embed | None) -> str:
    if not embed:
        return ""
    card = f'<p><a href="{escape(embed.external.uri)}">\N{NORTH EAST ARROW}</a></p>' if embed.external else ""
    pictures = (f'<p><img src="{escape(each.fullsize)}" alt="{escape(each.alt)}"></p>' for each in embed.images)
    return card + "".join(pictures) + _attached(embed.media)
