"""Judges each of a source's tags by what the page has at its place: other content, an error, or nothing.

A tag that the page shows as typed is left to `raw_markup`, and a known video or diagram to `embeds`.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from auditor.align.gaps import Gap, Gaps
from auditor.align.post import AlignedPost
from auditor.align.words import Position, count_words, keys_of
from auditor.checks.code.listings import CODE_ALTERED, MISSING_CODE
from auditor.checks.engine.check import NOT_CHECKED, Check, Loss, excuse, quote, shorten, written_as
from auditor.checks.media.embeds import MISSING_EMBED, why_not_drawn
from auditor.checks.media.images import MISSING_IMAGE
from auditor.checks.media.known_embeds import recognise_embed, tag_of
from auditor.checks.text.extra_text import EXTRA_TEXT
from auditor.checks.text.words import MISSING_TEXT, TEXT_CHANGED
from auditor.generators.syntax.tags import Body, Form, Tag
from auditor.model.document import Block, Role, Span, SpanKind
from auditor.model.findings import Kind
from auditor.model.syntax import COMMIT_HASH, OPENING_TAG

_KINDS = (MISSING_TEXT, TEXT_CHANGED, MISSING_CODE, MISSING_IMAGE, MISSING_EMBED)
_ERROR = re.compile(
    r"Liquid (?:syntax )?(?i:error|exception)|\[object Object\]|Traceback \(most recent call|Macro \w+ Error"
    r"|Unresolved directive|<no value>|ZgotmplZ|%!\w\(|\A\W*(?:undefined|null|NaN)\W*\Z|\A\W*\w*(?:Error|Exception): "
)
_CELL_ERROR = re.compile(r"^(?:Traceback \(most recent call|\w+(?:Error|Exception): |(?:## )?Error(?: in |: ))", re.M)
_SHOWS_ERRORS = re.compile(r"(?i)\berror\W+t(?:rue)?\b|raises-exception")
# What a tag stands for, by its name or by the suffix of a file that it names.
_STANDS_FOR = (
    (MISSING_IMAGE, "picture", r"im(?:age|g)s?|picture|photos?|figure|gallery", "png|jpe?g|gif|webp|avif|svg"),
    (MISSING_CODE, "code", r"code\w*|literalinclude", "py|rb|go|rs|java|c|cpp|cs|sh|ts|sql|ya?ml|toml"),
    (MISSING_TEXT, "text", r"", "mdx?|markdown|mdoc|adoc|txt"),
    (MISSING_EMBED, "embed", r"", "mp[34]|webm|ogg|pdf|csv|json|ipynb"),
)
# These show nothing, or only what a capture leaves out, such as an icon.
_UNSEEN = re.compile(
    r"(?i).*(?:icon|emoji|anchor|baseurl|spacer?|script|style|load|meta|head|index|label|target|comment).*"
    r"|.*(?:spoiler|tooltip|popover|(?:foot|side|margin)note).*|abbr|fa[bsr]?|[bh]r|svg|nbsp|ref|relref"
)
_ANY_SCRIPT = re.compile(r"(?!)")  # Only the site's own scripts draw its components.
_NOT_FILLED = "is not filled in: the page shows the generator's error"
_SHORT_HASH = 7
_SENTENCE_WORDS = 3


@dataclass(frozen=True)
class _Place:
    """A tag of the source, and what the page has there."""

    number: int
    block: Block
    span: Span
    tag: Tag
    gap: Gap
    is_filled: bool
    is_among_words: bool  # Its block has words of the author's.

    @property
    def is_in_sentence(self) -> bool:
        block, span = self.block, self.span
        if self.tag.form in Form.OUTPUT | Form.VARIABLE:
            return span.kind is SpanKind.GENERATED and (self.is_among_words or block.tag == "td")
        # A tag on a line of its own may share a paragraph with text, and one that ends a heading may be an ornament.
        before, after = block.text[: span.start].rstrip(), block.text[span.end :].lstrip()
        line, next_word = block.line_at(span.start), len(block.text) - len(after)
        goes_on = block.line_at(len(before) - 1) == line and re.search(r"[\w,:]$", before[-1:])
        is_followed = after[:1].islower() and block.line_at(next_word) == line
        return self.is_among_words and bool(is_followed or (goes_on and (after or Role.HEADING not in block.role)))

    def loss(self, kind: Kind, what_happened: str, page_text: str = "") -> Loss:
        written = written_as(self.block, self.span)
        start, end = (self.number, self.span.start), (self.number, self.span.end)
        kind = kind.varied(supersedes=(NOT_CHECKED,))
        return Loss(kind, start, end, f"{quote(written)} {what_happened}", written, shorten(page_text) or None)


def _places(post: AlignedPost) -> dict[Position, _Place]:
    """Returns the tags that may print something, unless the text around them is lost too."""
    places: dict[Position, _Place] = {}
    for number, block in enumerate(post.alignment.source.blocks if post.alignment.last_found >= 0 else ()):
        for span in () if block.is_code else block.spans_of(SpanKind.EMBED, SpanKind.GENERATED):
            tag = tag_of(block, span)
            if not tag or tag.is_logic or tag.body is not Body.TEXT:
                continue
            gaps, embed = post.once(Gaps), recognise_embed(block, span)
            if not gaps.is_lost_with_its_text(number, span.start) and (not embed or embed.noun == "embed"):
                gap = gaps.at(number, span.start, span.end)
                is_filled, has_words = _is_filled(gap, post, number, span), bool(post.alignment.source.of_block(number))
                places[number, span.start] = _Place(number, block, span, tag, gap, is_filled, has_words)
    return places


def _is_filled(gap: Gap, post: AlignedPost, number: int, span: Span) -> bool:
    """Whether the page has content at a tag's place. The source's own punctuation beside the tag is none."""
    source = post.alignment.source
    words = source.within(number, span.start, span.end)
    around = source.text_between(source.end_of(words.start - 1), source.start_of(words.stop))
    has_text = any(sign.isalnum() or (sign not in around and sign not in " \n“”‘’–—…") for sign in gap.text)
    has_picture = len(gap.images) > gap.source_images or gap.spare_images > 0
    has_embed = bool(gap.spans_of(SpanKind.EMBED, SpanKind.FORMULA))
    sides = ((words.start - 1, -1), (words.stop, 1))
    return has_text or has_picture or has_embed or any(_is_found_twice(post, number, *side) for side in sides)


def _is_found_twice(post: AlignedPost, number: int, word: int, step: int) -> bool:
    """Whether a word beside a tag may have been paired with the same word in the tag's output, which hides that."""
    alignment = post.alignment
    if word not in alignment.source.of_block(number) or word not in alignment.partners:
        return False
    spare = alignment.free_run(alignment.partners[word], step)
    return alignment.source.keys[word] in alignment.page.keys[spare.start : spare.stop]


def filled_tags(post: AlignedPost) -> dict[str, bool]:
    """Says for each tag with no body whether the page has content at all of its places.

    Content proves nothing at the post's edge, where it may be the theme's, or in a place that two tags share.
    """
    source, places = post.alignment.source, post.once(_places).values()
    sharing = Counter(place.gap for place in places)
    filled: dict[str, bool] = {}
    for place in places:
        is_inside = 0 < source.within(place.number, place.span.start, place.span.start).start < len(source)
        is_clear = not place.is_filled or (is_inside and sharing[place.gap] == 1)
        if is_clear and place.span.rule != OPENING_TAG and not _UNSEEN.fullmatch(place.tag.key):
            filled[place.tag.key] = filled.get(place.tag.key, True) and place.is_filled
    return filled


def _find(post: AlignedPost) -> Iterator[Loss]:
    for place in post.once(_places).values():
        if error := _error_at(place):
            kind = TEXT_CHANGED if place.is_in_sentence else EXTRA_TEXT
            yield place.loss(kind, _NOT_FILLED, error)
        elif not recognise_embed(place.block, place.span):
            kind, noun = _stands_for(place) or (MISSING_EMBED, "output")
            yield place.loss(kind, f"gave no {noun}: the page has nothing at its place", place.gap.text)
    for number, block in enumerate(post.alignment.source.blocks):
        for span in block.spans:
            if span.kind is SpanKind.FILLED_TAG:
                yield _filled_in_code(number, block, span)
            elif span.rule == COMMIT_HASH:
                yield from _other_commit(post, number, span)
            elif span.kind is SpanKind.GENERATED and span.target.startswith("```"):
                yield from _failed_cell(post, number, span)
    yield from _mostly_left_out(post)


def _error_at(place: _Place) -> str:
    shown = place.gap.text.lstrip(" \n.,:;!?")
    if place.tag.form is Form.BRACKETS and re.match(rf"\[{re.escape(place.tag.name)}\b.*not found", shown):
        return shown
    found = _ERROR.search(shown)
    is_brief = found and (found.start() == 0 or "\n" not in shown)  # A long listing may speak of errors.
    return shown if found and is_brief and found[0].strip() not in place.tag.text else ""


def _stands_for(place: _Place) -> tuple[Kind, str] | None:
    """Returns what a tag must have given, if the tag itself tells."""
    tag = place.tag
    if _UNSEEN.fullmatch(place.tag.key) or (place.span.rule == OPENING_TAG and tag.form is not Form.COLONS):
        return None
    values = [each.value for each in tag.arguments]
    for kind, noun, names, suffixes in _STANDS_FOR:
        is_named = names and values and re.fullmatch(rf"(?i)(?:.*[-_/])?(?:{names})(?:\.\w+)?", place.tag.key)
        if is_named or any(re.fullmatch(rf"(?i)\S+\.(?:{suffixes})", value) for value in (*values, tag.name)):
            return kind, noun
    if place.is_in_sentence:
        return TEXT_CHANGED, "words"
    if tag.form is Form.COLONS and not tag.rest.startswith(("{", "[")) and count_words(tag.text) >= _SENTENCE_WORDS:
        return MISSING_TEXT, "text"
    has_options = any(hint.text.startswith(tag.text) for hint in place.block.hints)
    names_code = tag.text.startswith(":::") and (has_options or re.fullmatch(r"\w+(?:\.\w+)+", tag.name))
    has_id = any(re.fullmatch(r"(?i)ids?|file|src", each.name) for each in tag.arguments)
    return (MISSING_EMBED, "content") if names_code or has_id else None


def _filled_in_code(number: int, block: Block, span: Span) -> Loss:
    place, shown = (number, span.start), block.text_of(span)
    if _ERROR.match(shown):
        return Loss(CODE_ALTERED, place, place, f"{quote(span.target)} {_NOT_FILLED}", span.target, shorten(shown))
    message = f"A tag in code is filled in, and cannot be compared: {quote(span.target)}"
    return Loss(NOT_CHECKED, place, place, message, span.target)


def _other_commit(post: AlignedPost, number: int, span: Span) -> Iterator[Loss]:
    """Yields a loss if the page lacks the start of a commit's hash. Forges shorten the rest away."""
    gaps, written = post.once(Gaps), post.alignment.source.blocks[number].text_of(span)
    shown = post.alignment.page.text_between(*post.alignment.window(number, span.start, span.end))
    short = written[:_SHORT_HASH]
    is_shown = short in shown or any(short in each.block.text for each in post.whole_page)
    if not is_shown and not gaps.is_lost_with_its_text(number, span.start):
        start, end = (number, span.start), (number, span.end)
        yield Loss(TEXT_CHANGED, start, end, f"Reads differently: {quote(written)}", written, shorten(shown) or None)


def _failed_cell(post: AlignedPost, number: int, span: Span) -> Iterator[Loss]:
    """Yields a loss if a cell's output is an error, unless its options allow that or its code names the error."""
    shown = post.once(Gaps).at(number, span.start, span.end).text
    if not (error := _CELL_ERROR.search(shown)):
        return
    line = post.alignment.source.blocks[number].line_at(span.start)
    cell = [block.text for block in post.expected.document.blocks if block.is_code and block.line_at(-1) == line]
    written = "\n".join([span.target, *cell, *map(": ".join, post.expected.front_matter.items())])
    if not _SHOWS_ERRORS.search(written) and error[0].strip("#: ") not in written:
        place, message = (number, span.start), f"The cell {quote(span.target)} shows an error as its output"
        yield Loss(EXTRA_TEXT, place, place, message, span.target, shorten(shown[error.start() :]))


def _mostly_left_out(post: AlignedPost) -> Iterator[Loss]:
    """Yields a loss if conditions leave out most of the post, since too little was then compared to pass it."""
    source = post.alignment.source
    optional = [(n, block) for n, block in enumerate(source.blocks) if Role.OPTIONAL in block.role]
    shown = {box for n, block in optional if source.of_block(n) for box in block.path if Role.OPTIONAL in box.role}
    gone = [
        (number, block)
        for number, block in optional
        if block.tag != "pre"
        and shown.isdisjoint(block.path)
        and not post.once(Gaps).is_lost_with_its_text(number, 0)
        and not _is_filled(post.once(Gaps).at(number, 0, 0), post, number, Span(SpanKind.GENERATED, 0, 0))
    ]
    if 0 < len(source) < sum(len(keys_of(block.text)) for _, block in gone):
        (first, opening), (last, closing) = gone[0], gone[-1]
        message = f"Most of the post stands in a condition, and the page has nothing of it: {quote(opening.text)}"
        yield Loss(MISSING_TEXT, (first, 0), (last, len(closing.text)), message, opening.text)


def _place_of(loss: Loss, post: AlignedPost) -> _Place | None:
    place = post.once(_places).get(loss.start)
    return None if place is None or _error_at(place) else place


@excuse("filled_tag", "The page has other content at the tag's place.", *_KINDS)
def _is_filled_in(loss: Loss, post: AlignedPost) -> bool:
    return bool((place := _place_of(loss, post)) and place.is_filled)


@excuse("silent_tag", "Nothing shows that the tag must give something.", *_KINDS)
def _may_show_nothing(loss: Loss, post: AlignedPost) -> bool:
    if not (place := _place_of(loss, post)):
        return False
    prints_elsewhere = place.tag.key in post.snapshot.printing_tags and place.span.rule != OPENING_TAG
    return not _stands_for(place) and not prints_elsewhere


@excuse("undrawn_tag", "A script that has not run may fill the tag's place.", *_KINDS)
def _may_be_undrawn(loss: Loss, post: AlignedPost) -> bool:
    place = _place_of(loss, post)
    if not place or place.tag.form in Form.OUTPUT | Form.VARIABLE:
        return False
    return bool(
        place.gap.hints or place.gap.spans_of(SpanKind.PLACEHOLDER) or why_not_drawn(post.snapshot, _ANY_SCRIPT)
    )


CHECK = Check(_find, _KINDS, (_is_filled_in, _may_show_nothing, _may_be_undrawn))
