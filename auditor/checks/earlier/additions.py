"""Finds what has been added to a post since its earlier page, and that the source alone would take for the theme's."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from auditor.align.additions import SourceGap
from auditor.align.post import AlignedPost
from auditor.align.words import count_words, keys_of
from auditor.checks.earlier.checksums import block_checksums, since, source_checksum, theme_checksum
from auditor.checks.earlier.outputs import places_of
from auditor.checks.earlier.pieces import END, LINK_ON_WORDS, SENTENCE, START, Piece, pieces_of
from auditor.checks.engine.check import Check, Excuse, Loss, quote, run_check, shorten
from auditor.checks.engine.ids import digest_of
from auditor.checks.links.targets import LINK_CHANGED
from auditor.checks.text import extra_text
from auditor.model.document import SpanKind
from auditor.model.earlier import Added, EarlierPage
from auditor.urls import host_of, picture_name

# Publishing the post again would not remove what the site adds to it.
_ADDED = extra_text.EXTRA_TEXT.varied(mended_by_republishing=False, supersedes=())
_LINKED = LINK_CHANGED.varied(mended_by_republishing=False)
_SAME_SENTENCE = 0.6  # The share of its words that a sentence keeps when a date or a name in it changes.
_SAME_OUTPUT = 0.8
_TEX = re.compile(r"[\\$].*[\\$]")
_LISTS = ("table", "tr", "td", "ul", "ol", "li", "dl")

VARYING_SLOT = Excuse("varying_slot", "Its box has other content on each load, as an advertisement's has.", (_ADDED,))
NEW_IN_PROJECT = Excuse("new_in_project", "It is new, and another of the project's files has it.", (_ADDED, _LINKED))


class _Novelty:
    """Decides which of a page's pieces the earlier page did not have."""

    def __init__(self, post: AlignedPost, earlier: EarlierPage) -> None:
        self._post, self._earlier, self._source = post, earlier, post.alignment.source
        self._on_page = {key for piece in post.once(pieces_of) for key in piece.keys}
        self._tags_before = {place.word: key for key, place in post.once(places_of).items()}

    def is_new(self, piece: Piece) -> bool:
        if piece.is_own or not self._earlier.known.isdisjoint(piece.keys):
            return False
        if piece.place != END and piece.before + 1 not in self._post.alignment.partners:
            return False  # It stands in for lost words, as a paywall does, and another check says so.
        then = self._earlier.added.get(piece.place, Added())
        if piece.noun == SENTENCE and any(_is_reworded(piece.sketch, other) for other in then.sketches):
            return False
        return self._place_should_not_change(piece, then) and not self._is_in_source(piece)

    def _place_should_not_change(self, piece: Piece, then: Added) -> bool:
        """Whether a piece's place should be as it was, since neither the source nor the theme has changed there."""
        post, earlier = self._post, self._earlier
        if piece.noun == LINK_ON_WORDS:  # A generator links some words by itself, so they must be the same words.
            return self._is_unchanged(piece.before)
        if piece.box_key in then.boxes and piece.box and piece.box.tag in _LISTS:
            return False
        has_new_box = piece.box_key not in then.boxes
        is_same_source = earlier.source == post.once(source_checksum)
        may_be_themes = earlier.theme != post.once(theme_checksum) or not (
            piece.is_plain or (has_new_box and is_same_source)
        )
        if piece.place in (START, END) and may_be_themes:
            return False
        is_unchanged = self._is_unchanged(piece.before)
        if piece.before + 1 in self._tags_before:
            has_kept_its_output = then.pieces <= self._on_page and self._is_beside_output(piece)
            return is_unchanged and has_kept_its_output and (piece.is_plain or has_new_box)
        is_foreign = piece.noun in (SENTENCE, "a hidden link")
        place = SourceGap(post, piece.before)
        if self._has_more_than_words(place):
            # A picture, a formula or a marker may bring a caption or a label, but no paragraph of prose.
            is_prose = is_foreign and piece.is_plain and not _TEX.search(piece.text)
            has_embed = any(span.kind is SpanKind.EMBED for span in place.source_spans)
            return is_prose and is_unchanged and not has_embed and (is_same_source or not place.markers)
        return is_unchanged or is_foreign

    def _is_beside_output(self, piece: Piece) -> bool:
        """Whether a tag's place has about as much as it had before, even without this piece."""
        if not (key := self._tags_before.get(piece.before + 1)) or not (then := self._earlier.outputs.get(key)):
            return False
        now, is_text = self._post.once(places_of)[key].output, piece.noun == SENTENCE
        pictures = now.pictures - (piece.noun in ("a picture", "a frame"))
        return now.words - is_text * count_words(piece.text) >= _SAME_OUTPUT * then.words and pictures >= then.pictures

    def _is_unchanged(self, word: int) -> bool:
        """Whether the earlier page had the source's blocks on each side of the place after a word."""
        first, last = self._source.end_of(word)[0], self._source.start_of(word + 1)[0]
        return all(anchor in self._earlier.blocks for anchor in self._post.once(block_checksums)[first : last + 1])

    def _has_more_than_words(self, place: SourceGap) -> bool:
        word, ((first, _), (last, _)) = place.before, place.place
        is_wordless = any(not self._source.of_block(number) for number in range(first + (word >= 0), last))
        has_tag = any(span.is_opaque and span.kind is not SpanKind.EMAIL for span in place.source_spans)
        return is_wordless or has_tag or bool(place.source_images or place.markers)

    def _is_in_source(self, piece: Piece) -> bool:
        name = picture_name(piece.text) if piece.noun.endswith("picture") else piece.text.split("//", 1)[-1]
        return bool(keys := keys_of(name)) and f" {' '.join(keys)} " in self._written

    @cached_property
    def _written(self) -> str:
        expected = self._post.expected
        texts = [*expected.front_matter.values(), *(markup.text for markup in expected.document.markup)]
        for block in expected.document.blocks:
            texts += [block.text, *(span.target for span in block.spans)]
            texts += (text for image in block.images for text in (image.address, image.alt, image.link))
        return f" {' '.join(keys_of(' '.join(texts)))} "


def _is_reworded(sketch: frozenset[int], other: frozenset[int]) -> bool:
    return len(sketch & other) >= _SAME_SENTENCE * len(sketch)


def new_pieces(post: AlignedPost) -> list[Piece]:
    earlier = post.snapshot.earlier
    return list(filter(_Novelty(post, earlier).is_new, post.once(pieces_of))) if earlier else []


def _find(post: AlignedPost) -> Iterator[Loss]:
    if not (earlier := post.snapshot.earlier) or not (new := post.once(new_pieces)):
        return
    spans = (loss.page_span for loss in run_check(extra_text.CHECK, post).counted if loss.page_span)
    failing = {number for start, end in spans for number in range(start[0], end[0] + 1)}
    slots = earlier.slots | post.snapshot.slots
    boxes: defaultdict[tuple[object, str], list[Piece]] = defaultdict(list)
    owners = _from_project(new, post)
    for piece in new:
        if piece.number not in failing:
            is_slot = piece.slot in slots and piece.noun != LINK_ON_WORDS
            excuse = NEW_IN_PROJECT.name if piece in owners else VARYING_SLOT.name if is_slot else ""
            boxes[piece.box or (piece.before, piece.noun == LINK_ON_WORDS), excuse].append(piece)
    for (_, excuse), pieces in boxes.items():
        yield _loss(pieces, post, since(earlier, post), excuse)


def _from_project(new: list[Piece], post: AlignedPost) -> set[Piece]:
    """Returns the pieces that the project's files have.

    If they have all of a box's new sentences, the whole box counts.
    """
    own = {piece for piece in new if piece.text and digest_of(piece.text) in post.snapshot.witnessed}
    sentences = [piece for piece in new if piece.noun == SENTENCE and piece.box]
    boxes = {piece.box for piece in sentences} - {piece.box for piece in sentences if piece not in own}
    return own | {piece for piece in new if piece.box in boxes}


def _loss(pieces: list[Piece], post: AlignedPost, since_when: str, excuse: str) -> Loss:
    """Makes one loss of a box's pieces. Its subject is the same in every post, so that it can be accepted for all."""
    source, page, first = post.alignment.source, post.alignment.page, pieces[0]
    words = source.text_up_to(first.before, extra_text.CONTEXT_WORDS) if first.before >= 0 else ""
    text = " ".join(dict.fromkeys(piece.text for piece in sorted(pieces, key=lambda each: each.noun != SENTENCE)))
    subject = " ".join(dict.fromkeys(host_of(piece.text) or piece.text or piece.noun for piece in pieces))
    place = source.end_of(first.before)
    if first.noun == LINK_ON_WORDS:
        message = f"The page has added {first.noun} at the end of {quote(words)}. {since_when}"
        return Loss(_LINKED, source.start_of(first.before), place, message, subject, shorten(text), excused_by=excuse)
    what = " and ".join(dict.fromkeys(piece.noun for piece in pieces))
    where = f"after {quote(words)}" if words else "before the post's first words"
    last = pieces[-1].number
    span = ((first.number, 0), (last, len(page.blocks[last].text))) if first.box else None
    message = f"The page has {what} that the source lacks, {where}. {since_when}"
    shown = shorten(text) or None
    return Loss(_ADDED, place, place, message, subject, shown, page_span=span, shown=subject, excused_by=excuse)


def varying_slots(post: AlignedPost, again: AlignedPost) -> frozenset[int]:
    """Returns the slots whose new content was different when the page was loaded again.

    A box that is only absent the second time is no slot, unless the earlier page had it too.
    """
    earlier = post.snapshot.earlier
    if not earlier or len(again.alignment.partners) < len(post.alignment.partners):
        return frozenset()
    second = again.once(pieces_of)
    boxes = {piece.box_key for piece in second}.union(*(added.boxes for added in earlier.added.values()))
    kept = {(piece.slot, piece.keys) for piece in second}
    changed = (piece for piece in post.once(new_pieces) if (piece.slot, piece.keys) not in kept)
    return frozenset(piece.slot for piece in changed if piece.box_key in boxes)


CHECK = Check(_find, (), (NEW_IN_PROJECT, VARYING_SLOT))
