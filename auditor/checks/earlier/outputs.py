"""Finds the tags and cells whose output the earlier page had, and this page has lost."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from auditor.align.gaps import Gap, Gaps
from auditor.align.post import AlignedPost
from auditor.align.words import count_words
from auditor.checks.code import generated
from auditor.checks.earlier.checksums import since, theme_checksum
from auditor.checks.engine.check import NOT_CHECKED, Check, Loss, quote, run_check, shorten, written_as
from auditor.checks.media import embeds
from auditor.checks.media.images import MISSING_IMAGE
from auditor.checks.text import tags
from auditor.checks.text.words import MISSING_TEXT
from auditor.model.document import Span, SpanKind
from auditor.model.earlier import Output, checksum
from auditor.model.findings import Kind
from auditor.model.syntax import LABEL

_FEWEST_WORDS, _FEWEST_ROWS = 10, 4  # A smaller output may halve when a date or a figure moves on.
_ANY_SCRIPT = re.compile(r"\.m?js\b")


class Place(NamedTuple):
    """The tags between two neighbouring words of the source, and what the page has for them."""

    tags: list[tuple[int, Span]]  # Each with the number of its block.
    word: int  # The source's word that follows them.
    gap: Gap
    is_at_edge: bool  # It is at the post's start or end, where the theme's own content may stand too.

    @property
    def output(self) -> Output:
        rows = {block.innermost("tr") or block.innermost("li") for block in self.gap.own_blocks} - {None}
        pictures = self.gap.spare_images + len(self.gap.spans_of(SpanKind.EMBED))
        return Output(ceil(count_words(self.gap.text)), pictures, len(rows))


def places_of(post: AlignedPost) -> dict[int, Place]:
    """Returns each place by a checksum of its tags. A cell's also covers the code before it, which it may use."""
    source, code = post.alignment.source, 0
    spans: defaultdict[int, list[tuple[int, Span]]] = defaultdict(list)  # By the word that follows them.
    names: defaultdict[int, list[object]] = defaultdict(list)
    for number, block in enumerate(source.blocks):
        code = checksum(code, block.text) if block.is_code else code
        for span in block.spans_of(SpanKind.EMBED, SpanKind.GENERATED, SpanKind.SYNTAX):
            is_tag = not span.tag and span.target != LABEL
            if is_tag and (span.kind is not SpanKind.SYNTAX or not source.of_block(number)):
                word = source.within(number, span.start, span.end).start
                spans[word].append((number, span))
                names[word].append((written_as(block, span), span.target.startswith("```") and code))
    contents = {word: checksum(name) for word, name in names.items()}
    total, seen, places = Counter(contents.values()), Counter[int](), {}
    end = post.alignment.main_words
    for word, content in contents.items():
        seen[content] += 1
        number, span = spans[word][0]
        # Beside lost words, the place would hold whatever replaced them.
        if all(each in post.alignment.partners for each in (word - 1, word) if 0 <= each < end):
            gap = post.once(Gaps).at(number, span.start, span.end)
            places[checksum(content, seen[content], total[content])] = Place(spans[word], word, gap, word in (0, end))
    return places


def _find(post: AlignedPost) -> Iterator[Loss]:
    if not (earlier := post.snapshot.earlier) or not earlier.outputs:
        return
    for key, place in post.once(places_of).items():
        if not (then := earlier.outputs.get(key)) or not (lost := _what_is_lost(then, place.output)):
            continue
        is_themes_doing = place.is_at_edge and earlier.theme != theme_checksum(post) and place.output != Output()
        if is_themes_doing or not post.once(_already_failing).isdisjoint(number for number, _ in place.tags):
            continue
        number, span = next((tag for tag in place.tags if tag[1].kind is not SpanKind.SYNTAX), place.tags[0])
        written = written_as(post.alignment.source.blocks[number], span)
        kind, what = lost
        message = f"The output of {quote(written)} {what}. {since(earlier, post)}"
        kind = kind.varied(supersedes=(NOT_CHECKED,), mended_by_republishing=False)
        loss = Loss(kind, (number, span.start), (number, span.end), message, written, shorten(place.gap.text) or None)
        is_drawn = place.gap.hints or place.gap.spans_of(SpanKind.PLACEHOLDER)
        if is_drawn and (why := embeds.why_not_drawn(post.snapshot, _ANY_SCRIPT)):
            loss = replace(loss, kind=NOT_CHECKED, message=f"The output of {quote(written)} was not seen: {why}")
        yield loss


def _what_is_lost(then: Output, now: Output) -> tuple[Kind, str] | None:
    if now.pictures > then.pictures:  # A script has drawn what was text.
        return None
    if now == Output():
        return MISSING_TEXT if then.words else MISSING_IMAGE, "is gone"
    if then.words >= _FEWEST_WORDS and 2 * now.words < then.words:
        return MISSING_TEXT, f"has {now.words} words, and had {then.words}"
    if 2 * now.pictures < then.pictures:
        return MISSING_IMAGE, f"has {now.pictures} of its {then.pictures} pictures and frames"
    if then.rows >= _FEWEST_ROWS and 2 * now.rows < then.rows and now.words < then.words:
        return MISSING_TEXT, f"has {now.rows} of its {then.rows} rows"
    return None


def _already_failing(post: AlignedPost) -> set[int]:
    """Returns the source's blocks whose tags fail with no earlier page."""
    losses = (loss for module in (tags, embeds, generated) for loss in run_check(module.CHECK, post).counted)
    return {loss.start[0] for loss in losses if loss.kind != NOT_CHECKED}


CHECK = Check(_find, (MISSING_TEXT, MISSING_IMAGE))
