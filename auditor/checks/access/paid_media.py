"""Finds the pictures, players and links from behind a post's wall that a stranger is shown, or is sent hidden."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from auditor.align.post import AlignedPost
from auditor.align.words import Position, keys_of
from auditor.checks.media.known_embeds import name_in, recognise_embed
from auditor.model.document import Block, Role, SpanKind
from auditor.urls import host_of, picture_name

_PICTURE, _PLAYER, _LINK = "picture", "player", "link"
_TELLING_NAME = re.compile(r"(?!(?:image|img|photo|picture|figure|fig|screenshot|untitled|cover)?[\W\d_]*$)")
_DOWNLOAD = re.compile(r"\.(?:pdf|zip|epub|mobi|csv|docx?|xlsx?|pptx?|od[tsp]|mp[34]|m4[av]|webm|gz|7z)$")
_ADDRESS_IN_TAG = re.compile(
    r"""<(img|iframe|video|audio|source|embed|a)\b[^<>]{0,2000}?[\s-](?:src|href)\s*=\s*["']?([^\s"'<>]+)""",
    re.IGNORECASE,
)
_LEAST_ALT_WORDS = 3  # "Logo" or "A chart" may describe any picture.

_Key = tuple[str, str]  # What sort of thing it is, and something by which it is known.


class Medium(NamedTuple):
    """A picture, a player or a link. Two that share a key are the same."""

    position: Position
    noun: str
    address: str
    keys: frozenset[_Key]


def paid_media_shown(post: AlignedPost, wall: Position) -> list[Medium]:
    if not (paid := _behind(post, wall)):
        return []
    shown = set(_keys_in_post(post))
    return [each for each in paid if each.keys & shown]


def paid_media_sent(post: AlignedPost, wall: Position, markup: str) -> list[Medium]:
    """Returns those that `markup` has and the page does not show. The picture for sharing is meant for strangers."""
    if not (paid := _behind(post, wall)):
        return []
    sent = {key for tag, address in _ADDRESS_IN_TAG.findall(markup) for key in _keys_of_tag(tag.lower(), address)}
    sent -= {key for each in _media_in(post.snapshot.document.blocks, post) for key in each.keys}
    sent -= {key for card in post.snapshot.document.metadata.cards for key in _picture_keys(card)}
    return [each for each in paid if each.keys & sent]


def _behind(post: AlignedPost, wall: Position) -> list[Medium]:
    """Returns the source's media after the wall, without those that its free part has too."""
    media = list(_media_in(post.alignment.source.blocks[: post.alignment.main_blocks], post))
    free = {key for each in media if each.position < wall for key in each.keys}
    return [each._replace(keys=each.keys - free) for each in media if each.position >= wall]


def _keys_in_post(post: AlignedPost) -> Iterator[_Key]:
    """Yields the keys of the media in the post's body. A theme may repeat a paid picture or link outside it."""
    page = [block for block in post.snapshot.document.blocks if not block.role & (Role.SURROUNDINGS | Role.ASIDE)]
    body = _from_first_words(post, page) or [block for block in page if Role.BODY in block.role]
    yield from (key for each in _media_in(body, post) for key in each.keys)
    on_page = list(_media_in(page, post))
    yield from (key for each in on_page for key in each.keys if key[0] == _PLAYER)  # A theme may move one to the top.
    if not body:  # Nothing shows where the body is, and the first picture may be the cover.
        pictures = [each for each in on_page if each.noun == _PICTURE]
        yield from (key for each in pictures[1:] for key in each.keys)


def _from_first_words(post: AlignedPost, page: list[Block]) -> list[Block]:
    """Returns the blocks from the post's first paragraph to the end of the article that holds it."""
    alignment = post.alignment
    texts = (n for n, block in enumerate(alignment.source.blocks) if Role.HEADING not in block.role)
    first = next((alignment.page.blocks[at] for n in texts for at in alignment.page_blocks_of(n)), None)
    if not first:
        return []
    marked = (each for each in reversed(first.path) if Role.BODY in each.role or each.tag in ("article", "main"))
    holder = next(marked, None)
    start = next((n for n, block in enumerate(page) if block.path == first.path), len(page))
    return [block for block in page[start:] if not holder or holder in block.path]


def _media_in(blocks: Sequence[Block], post: AlignedPost) -> Iterator[Medium]:
    own_host = host_of(post.snapshot.final_url)
    for number, block in enumerate(blocks):
        for image in block.images:
            if not image.is_ornament:
                keys = _picture_keys(image.address, image.alt)
                yield Medium((number, image.offset), _PICTURE, image.address, frozenset(keys))
        for span in block.spans_of(SpanKind.EMBED, SpanKind.ADDRESS, SpanKind.LINK):
            text = block.text_of(span)
            address, embed = span.target or text, span.kind is not SpanKind.LINK and recognise_embed(block, span)
            if embed:
                names = frozenset((_PLAYER, name) for name in embed.names)
                yield Medium((number, span.start), embed.noun, address, names)
            elif span.kind is not SpanKind.EMBED:
                yield Medium((number, span.start), _LINK, address, frozenset(_link_keys(address, text, own_host)))


def _picture_keys(address: str, alt: str = "") -> Iterator[_Key]:
    """Yields a picture's name and its alt text, since a platform that moves or renames a file keeps one of them."""
    name = picture_name(address)
    if name:
        yield _PICTURE, name if _TELLING_NAME.match(name) else _path_of(address)
    if len(words := keys_of(alt)) >= _LEAST_ALT_WORDS:
        yield _PICTURE, " ".join(words)
    if _DOWNLOAD.search(_path_of(address)):  # Markdown may write a video as an image.
        yield _PLAYER, name_in(address)


def _link_keys(address: str, text: str = "", own_host: str = "") -> Iterator[_Key]:
    """Yields a download's name, or else a link's address with its words, which a theme's own link would not share."""
    path = _path_of(address)
    if _DOWNLOAD.search(path):
        yield _LINK, path.rpartition("/")[2]
    elif text and not address.startswith("#"):
        host = "" if host_of(address) == own_host else host_of(address)
        yield _LINK, " ".join([host, path, *keys_of(text)])


def _keys_of_tag(tag: str, address: str) -> Iterable[_Key]:
    if tag == "img":
        return _picture_keys(address)
    return _link_keys(address) if tag == "a" else [(_PLAYER, name_in(address))]


def _path_of(address: str) -> str:
    """Returns an address's path alone, since platforms add a host, a signature or a tracker to it."""
    return re.sub(r"^(?:https?:)?//[^/?#]*|[?#].*", "", unquote(address.strip())).strip("./").lower()
