"""Lists what a post's body has beyond its source's words: sentences, forms, pictures, frames and links."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from auditor.align.additions import Layout, find_additions
from auditor.align.post import AlignedPost
from auditor.align.words import count_words, keys_of
from auditor.checks.earlier.checksums import block_checksums
from auditor.checks.links.relative import own_hosts
from auditor.model.document import Block, Container, Role, SpanKind
from auditor.model.earlier import checksum
from auditor.urls import are_related_hosts, host_of, picture_name, without_query

START, END = 0, 1  # The places before the post's text and after it.
SENTENCE, LINK_ON_WORDS = "a sentence", "a link to another host"

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])|\n")
_STOP = re.compile(r"[.!?。！？][\"”’')]*$")
_FEWEST_WORDS, _FEWEST_WITHOUT_STOP = 4, 8
_MOVING = re.compile(r"[a-z]*\d[a-z\d]*(?:\.\d+)*")  # A date, a version, or the hash of a commit or a build.
_SKETCH_VALUES = 1024  # Many words share each value, so that a stored sketch gives away no word.
_HIDDEN = {"a": "a hidden link", "iframe": "a hidden frame", "img": "a hidden picture", "form": "a form"}


@dataclass(frozen=True)
class Piece:
    """One thing in a post's body that is not among its source's words."""

    noun: str
    text: str  # Its words, or its address.
    keys: tuple[int, ...]  # A later page's piece is the same one if it has any of these.
    number: int  # Its block in the body.
    before: int  # The source's word that the page shows last before it, or -1.
    place: int  # START, END, or the checksum of the source's block before it.
    box: Container | None = None  # The outermost element around it that holds nothing of the post.
    is_plain: bool = False  # It is hidden, or in a paragraph like the author's. A theme uses boxes of its own.
    is_own: bool = False  # It is the author's, or leads to the site itself, so that it is never new.

    @property
    def box_key(self) -> int:
        return checksum(self.place, self.box and (self.box.tag, self.box.classes.split()[:1]))

    @property
    def slot(self) -> int:
        return checksum(self.box_key, self.noun)

    @cached_property
    def sketch(self) -> frozenset[int]:
        return frozenset(checksum(key) % _SKETCH_VALUES for key in keys_of(self.text) if not key.isdecimal())


def pieces_of(post: AlignedPost) -> list[Piece]:
    return list(_Body(post).pieces()) if post.alignment.last_found >= 0 else []


class _Body:
    def __init__(self, post: AlignedPost) -> None:
        self._post, self._alignment, self._layout = post, post.alignment, post.once(Layout)
        earlier = post.snapshot.earlier
        self._hosts = own_hosts(post) | {host_of(earlier.site if earlier else "")} - {""}
        self._own_pictures = {id(pair.shown or pair.replacement) for pair in post.images}
        self._end = post.alignment.main_words

    def pieces(self) -> Iterator[Piece]:
        page, origins = self._alignment.page, self._alignment.origins
        before, number = -1, 0
        for block in self._post.snapshot.document.blocks:
            if (in_body := page.number_of(block)) is not None:
                number = in_body
                own = [origins[word] for word in page.of_block(number) if word in origins]
                yield from self._among_words(number, before) if own else self._in_added_block(number, before)
                before = max((word for word in own if word < self._end), default=before)
            for hidden in block.hidden:
                if self._layout.holds(hidden.path) and not any(Role.SURROUNDINGS in box.role for box in hidden.path):
                    yield self._piece(_HIDDEN[hidden.tag], hidden.address, number, before, is_plain=True)
        for added in self._post.once(find_additions).values():
            if added.is_inline and count_words(added.text) >= _FEWEST_WITHOUT_STOP:
                yield from self._sentences(added.text, added.numbers[0], added.before, None, is_plain=True)

    def _among_words(self, number: int, before: int) -> Iterator[Piece]:
        """Yields the links, pictures and frames of a block that has the author's words."""
        page, source, origins = self._alignment.page, self._alignment.source, self._alignment.origins
        block, first = page.blocks[number], page.firsts[number]

        def word_before(stop: int) -> int:
            return next((origins[word] for word in reversed(range(first, stop)) if word in origins), before)

        for span in block.spans_of(SpanKind.LINK):
            words = page.within(number, span.start, span.end)
            word = word_before(words.stop)
            is_on_words = any(each in origins for each in words)
            is_written = is_on_words and source.spans_at(source.block_of[word], *source.bounds[word], SpanKind.LINK)
            noun = LINK_ON_WORDS if is_on_words else "a link"
            yield self._piece(noun, span.target, number, word, is_plain=True, is_own=bool(is_written))
        for noun, address, offset, is_own in self._media_in(block):
            word = word_before(page.within(number, offset, offset).start)
            yield self._piece(noun, address, number, word, is_plain=True, is_own=is_own)

    def _in_added_block(self, number: int, before: int) -> Iterator[Piece]:
        block = self._alignment.page.blocks[number]
        boxes = self._layout.boxes_of(block)
        box = next(iter(boxes), None)
        is_plain = block.tag == "p" and self._layout.is_like_the_post(block)
        addresses = [*(span.target for span in block.spans_of(SpanKind.LINK)), *(each.link for each in block.images)]
        yield Piece("a box", "", (), number, before, self._place_after(before), box, is_own=True)
        is_menu = Role.SURROUNDINGS in block.role
        if not is_menu or number in self._layout.among:
            for address in filter(None, addresses):
                yield self._piece("a link", address, number, before, box, is_plain=is_plain)
        if is_menu:
            return
        for noun, address, _, is_own in self._media_in(block):
            yield self._piece(noun, address, number, before, box, is_plain=is_plain, is_own=is_own)
        if any(each.holds_form for each in boxes):
            yield self._piece("a form", "", number, before, box)
        if not block.is_code:
            yield from self._sentences(self._without_menu(block), number, before, box, is_plain=is_plain)

    def _media_in(self, block: Block) -> Iterator[tuple[str, str, int, bool]]:
        for image in block.images:
            yield "a picture", image.address, image.offset, image.is_ornament or id(image) in self._own_pictures
        for span in block.spans_of(SpanKind.EMBED):
            if span.tag != "svg" and not span.target.startswith("<"):  # A drawing has no address.
                yield "a frame", span.target, span.start, False

    def _without_menu(self, block: Block) -> str:
        """Returns a block's text without its links to the site's other pages, whose titles come and go."""
        return block.text_without(link for link in block.spans_of(SpanKind.LINK) if self._is_on_site(link.target))

    def _sentences(
        self, text: str, number: int, before: int, box: Container | None, *, is_plain: bool
    ) -> Iterator[Piece]:
        for sentence in map(str.strip, _SENTENCE_END.split(text)):
            words = _MOVING.sub("", sentence.lower())
            if count_words(words) >= (_FEWEST_WORDS if _STOP.search(sentence) else _FEWEST_WITHOUT_STOP):
                keys = (checksum(keys_of(words)),)
                yield Piece(SENTENCE, sentence, keys, number, before, self._place_after(before), box, is_plain)

    def _piece(
        self,
        noun: str,
        address: str,
        number: int,
        before: int,
        box: Container | None = None,
        *,
        is_plain: bool = False,
        is_own: bool = False,
    ) -> Piece:
        """Makes a piece of an address.

        A picture is known by its name, and a link by its address or its host and place.
        """
        place, bare = self._place_after(before), without_query(address)
        if noun == "a form":
            keys: tuple[int, ...] = (checksum(noun, place),)
        elif noun.endswith("picture"):
            keys = (checksum(_MOVING.sub("", picture_name(address).partition(".")[0])),)
        else:
            source = self._alignment.source
            offset = source.bounds[before][0] if noun == LINK_ON_WORDS else 0
            keys = checksum(_MOVING.sub("", bare.lower().partition("//")[2])), checksum(place, offset, host_of(address))
            is_own = is_own or (self._is_on_site(address) and "link" in noun)
        return Piece(noun, bare[:200], keys, number, before, place, box, is_plain, is_own)

    def _is_on_site(self, address: str) -> bool:
        host = host_of(address)
        return not host or any(are_related_hosts(host, own) for own in self._hosts)

    def _place_after(self, word: int) -> int:
        source = self._alignment.source
        if word < 0 or (source.block_of[word] == 0 and source.blocks[0].tag == "h1"):
            return START
        return END if word + 1 == self._end else self._post.once(block_checksums)[source.block_of[word]]
