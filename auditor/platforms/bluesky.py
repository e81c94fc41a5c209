"""Reads a Bluesky thread from the address of its first post."""

import re
from collections.abc import Iterator
from dataclasses import replace
from html import escape
from typing import Any
from urllib.parse import unquote, urlencode, urlsplit

from pydantic import AliasPath, Field

from auditor.fetch.api import ApiClient, Refusal, Shape, not_a_post_address, parsed, parsed_or_none
from auditor.fetch.failures import refuse_by_status
from auditor.fetch.http import Reply
from auditor.fetch.request import PageRequest
from auditor.fetch.stored_posts import StoredPart, StoredPost, ends_of, thread_of
from auditor.model.snapshot import FetchError, Reason, Sign
from auditor.platform_files import Rules
from auditor.platforms.client import Client

_ADDRESS = re.compile(r"/profile/([^/]+)/post/([\w.~:-]+)/?$")
_API = "https://public.api.bsky.app"
_DEPTH = 50  # The default is 6, and the server may give less than it is asked for.
_FEED_PAGES = 3  # The feed starts at today, and serves only to name a part that has left the chain.
_SHORTENED = "..."


class _Label(Shape):
    val: str


class _Author(Shape):
    did: str
    handle: str = ""
    labels: tuple[_Label, ...] = ()


class _Reference(Shape):
    uri: str = ""


class _Facet(Shape):
    start: int = Field(validation_alias=AliasPath("index", "byteStart"))
    end: int = Field(validation_alias=AliasPath("index", "byteEnd"))
    features: list[_Reference]


class _Record(Shape):
    text: str = ""
    created: str = Field("", validation_alias="createdAt")
    facets: tuple[_Facet, ...] = ()
    parent: str = Field("", validation_alias=AliasPath("reply", "parent", "uri"))


class _Picture(Shape):
    fullsize: str = ""
    alt: str = ""


class _Quoted(Shape):
    uri: str = ""
    author: _Author | None = None
    record: "_Quoted | None" = None  # Beside pictures or a video, it lies one level deeper.


class _Embed(Shape):
    external: _Reference | None = None
    images: tuple[_Picture, ...] = ()
    items: tuple[_Picture, ...] = ()  # A gallery, which the apps use from five pictures on.
    playlist: str = ""  # A video.
    record: _Quoted | None = None
    media: "_Embed | None" = None


class _Post(Shape):
    uri: str
    author: _Author
    record: _Record
    embed: _Embed | None = None


class _Node(Shape):
    post: _Post | None = None  # A post that is deleted or blocked has none.
    replies: tuple["_Node", ...] = ()


class _Thread(Shape):
    thread: _Node


class _Feed(Shape):
    feed: list[_Node]
    cursor: str | None = None


async def _read(client: ApiClient, request: PageRequest, rules: Rules) -> StoredPost:
    url = request.url
    if not (found := _ADDRESS.search(unquote(urlsplit(url).path))):
        raise not_a_post_address("https://bsky.app/profile/HANDLE/post/KEY")
    api = _Api(client, rules.platform.api_origin(_API, url))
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

    async def look_further() -> StoredPost:
        later = {post.uri: _part(post) for post in await api.posts_since(first) if post.author.did == did}
        return thread_of(first.uri, later | posts, is_whole=True)

    return replace(thread_of(first.uri, posts, is_whole=True), look_further=look_further)


class _Api:
    def __init__(self, client: ApiClient, origin: str) -> None:
        self._client, self._origin = client, origin

    async def resolve(self, handle: str) -> str:
        reply = await self._call("com.atproto.identity.resolveHandle", handle=handle)
        if parsed_or_none(reply, Refusal, 400):
            detail = "The handle no longer resolves. Use the account's new handle, or its DID, in the address."
            raise FetchError(Reason.POST_NOT_LOCATED, detail)
        return parsed(reply, _Author).did

    async def thread(self, uri: str) -> _Node | None:
        reply = await self._call("app.bsky.feed.getPostThread", uri=uri, depth=_DEPTH, parentHeight=0)
        if (refusal := parsed_or_none(reply, Refusal, 400, 404)) and refusal.error == "NotFound":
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
    """Yields the author's unbroken chain of posts, without their answers to other people's replies."""
    if node.post and node.post.author.did == did:
        yield _part(node.post, parent)
        for reply in node.replies:
            yield from _own_parts(reply, did, node.post.uri)


def _part(post: _Post, parent: str = "") -> StoredPart:
    record = post.record
    paragraphs = (f"<p>{each}</p>".replace("\n", "<br>") for each in re.split(r"\n\s*\n", _linked_text(record)))
    html = "".join(paragraphs) + _attached(post.embed)
    return StoredPart(html, post.uri, record.parent or parent, record.created)


def _linked_text(record: _Record) -> str:
    """Returns the text as HTML with its links. Facets count bytes, and have each shortened address whole."""
    data, html, position = record.text.encode(errors="replace"), [], 0
    for facet in sorted(record.facets, key=lambda facet: facet.start):
        start, end = facet.start, facet.end
        if (uri := next((each.uri for each in facet.features if each.uri), None)) and position <= start < end:
            before, label = (piece.decode(errors="replace") for piece in (data[position:start], data[start:end]))
            label = uri if label.endswith(_SHORTENED) and label.removesuffix(_SHORTENED) in uri else label
            html.append(f'{escape(before)}<a href="{escape(uri)}">{escape(label)}</a>')
            position = end
    return "".join(html) + escape(data[position:].decode(errors="replace"))


def _attached(embed: _Embed | None) -> str:
    if not embed:
        return ""
    addresses = [embed.external.uri] if embed.external else _addresses_of(embed.record)
    cards = (f'<p><a href="{escape(address)}">\N{NORTH EAST ARROW}</a></p>' for address in addresses)
    pictures = (
        f'<p><img src="{escape(picture.fullsize)}" alt="{escape(picture.alt)}"></p>'
        for picture in (*embed.images, *embed.items)
    )
    video = f'<p><video src="{escape(embed.playlist)}"></video></p>' if embed.playlist else ""
    return "".join((_attached(embed.media), *cards, *pictures, video))


def _addresses_of(quoted: _Quoted | None) -> list[str]:
    """Returns a quoted post's addresses, by handle and by DID. One that is deleted or blocked has none."""
    quoted = quoted and (quoted.record or quoted)
    if not quoted or not quoted.author:
        return []
    key = quoted.uri.rpartition("/")[2]
    return [f"https://bsky.app/profile/{name}/post/{key}" for name in (quoted.author.handle, quoted.author.did) if name]


CLIENT = Client(read=_read)
