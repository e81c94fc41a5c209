"""Shows where each finding lies: in rows that set the source beside the page, and as the place for a screenshot."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rapidfuzz.distance import Indel

from auditor.align.alignment import Alignment
from auditor.align.counterparts import Pair, Stretch, pair_up
from auditor.align.image_pairs import pair_images
from auditor.align.words import Position, Words, squeeze
from auditor.checks.access.paywall import PAYWALL_TOO_LATE
from auditor.checks.appearance import SCREENS
from auditor.checks.code.listings import MISSING_CODE
from auditor.checks.engine.check import Loss, shorten
from auditor.checks.engine.findings import LocatedFinding
from auditor.checks.text.words import TRUNCATED
from auditor.model.document import Image, Role, SpanKind
from auditor.model.evidence import ImageName, Landmark, Mark, MarkedText, Row

_TOKEN = re.compile(r"\w+|\S")
_IMAGE_NAME_CHARACTERS = 80
_EDGE_PUNCTUATION = " \n\u00a0.,;:!?"
_ImagesOnPage = dict[tuple[Position, str], int]


def side_by_side(alignment: Alignment, found: Sequence[LocatedFinding]) -> tuple[Row, ...]:
    found = [each._replace(loss=part) for each in found for part in each.loss.parts or [each.loss] if part.has_place]
    on_page = _images_on_page(alignment)
    by_source_block: defaultdict[int, list[LocatedFinding]] = defaultdict(list)
    by_page_block: defaultdict[int, list[LocatedFinding]] = defaultdict(list)
    for each in found:
        start, end = each.loss.page_span or (each.loss.start, each.loss.end)
        for number in range(start[0], end[0] + 1):
            (by_page_block if each.loss.page_span else by_source_block)[number].append(each)

    pairs = _pairs_of(alignment, [each.loss for each in found])
    last_pair_in = {
        number: index
        for index, pair in enumerate(pairs)
        if pair.page
        for number in range(pair.page[0][0], pair.page[1][0] + 1)
    }

    def page_only(first: int, position: Position) -> Iterator[Row]:
        """The page's blocks from `first` up to the next that shows a part of the source."""
        for number in range(first, len(alignment.page.blocks)):
            if number in last_pair_in:
                return
            if (block := alignment.page.blocks[number]).text:
                whole = (number, 0), (number, len(block.text))
                marks = tuple(_mark(alignment.page, whole, each.loss.page_span, each) for each in by_page_block[number])
                yield Row(position=position, page=MarkedText(block.text, marks), is_code=block.is_code)

    rows = list(page_only(0, (-1, 0)))
    for index, pair in enumerate(pairs):
        concerned = [each for each in by_source_block[pair.source[0][0]] if touches(each.loss, pair)]
        shown = range(pair.page[0][0], pair.page[1][0] + 1) if pair.page else ()
        surplus = list({id(each): each for number in shown for each in by_page_block[number]}.values())
        rows.append(_row(alignment, pair, concerned, surplus, on_page))
        if pair.page and last_pair_in[pair.page[1][0]] == index:
            rows += page_only(pair.page[1][0] + 1, pair.source[0])
    return tuple(rows)


def _images_on_page(alignment: Alignment) -> _ImagesOnPage:
    """Returns the page's number for each image that it shows, by the image's place and address in the source."""
    return {(pair.position, pair.written.address): pair.shown.number for pair in pair_images(alignment) if pair.shown}


def _pairs_of(alignment: Alignment, losses: Sequence[Loss]) -> list[Pair]:
    return pair_up(alignment, [(loss.start, loss.end) for loss in losses if loss.kind in (MISSING_CODE, TRUNCATED)])


def touches(loss: Loss, pair: Pair) -> bool:
    start, end = pair.source
    if loss.start == loss.end or start == end:  # An image or an embed has no width in the text.
        return loss.start <= end and start <= loss.end
    return loss.start < end and start < loss.end


def _in_place_of(alignment: Alignment, loss: Loss, pair: Pair) -> Stretch | None:
    """Returns what the page has where this pair's part of a loss should be. The stretch may be empty."""
    if not pair.page:
        return None
    number = pair.source[0][0]
    start, end = max(loss.start, pair.source[0]), min(loss.end, pair.source[1])
    if alignment.source.blocks[number].is_code:
        return (pair.page[1], pair.page[1]) if loss.kind is TRUNCATED else pair.page
    before, after = alignment.window(number, start[1], end[1])
    first = min(max(before, pair.page[0]), pair.page[1])
    last = max(min(after, pair.page[1]), first)
    if first[0] != last[0] and start != end and alignment.page.text_between(first, last).strip(_EDGE_PUNCTUATION):
        return first, last
    text = alignment.page.blocks[first[0]].text[first[1] : last[1] if first[0] == last[0] else None]
    offset = first[1] + len(text) - len(text.lstrip(_EDGE_PUNCTUATION))
    length = 0 if start == end and first[0] != last[0] else len(text.strip(_EDGE_PUNCTUATION))
    return (first[0], offset), (first[0], offset + length)


def _row(
    alignment: Alignment,
    pair: Pair,
    concerned: list[LocatedFinding],
    surplus: list[LocatedFinding],
    images_on_page: _ImagesOnPage,
) -> Row:
    """Makes the row for one pair. `surplus` has the findings about text that the page should not have."""
    source, page = alignment.source, alignment.page
    number, offset = pair.source[0]
    block = source.blocks[number]
    source_marks: list[Mark] = []
    page_marks: list[Mark] = []
    for each in concerned:
        in_source, on_page = _marks_of(alignment, pair, each)
        source_marks += in_source
        page_marks += on_page
    for each in surplus:
        # A second copy may begin before this row and end after it. Then the row is part of the first copy.
        span = each.loss.page_span
        if (
            pair.page
            and span
            and (span[0][0] == span[1][0] or any(pair.page[0] < edge < pair.page[1] for edge in span))
        ):
            page_marks.append(_mark(page, pair.page, span, each))
    images = tuple(_image_name(image, number, concerned) for image in block.images if not offset)
    present = tuple(
        name
        for name, image in zip(images, block.images, strict=False)
        if not name.id or ((number, image.offset), image.address) in images_on_page
    )
    return Row(
        position=pair.source[0],
        location=block.location_at(offset if block.is_code else -1),
        source=MarkedText(source.text_between(*pair.source), tuple(source_marks), images),
        page=MarkedText(page.text_between(*pair.page) if pair.page else "", tuple(page_marks), present),
        is_code=block.is_code,
        is_heading=Role.HEADING in block.role,
    )


def _marks_of(alignment: Alignment, pair: Pair, found: LocatedFinding) -> tuple[list[Mark], list[Mark]]:
    """Returns the marks for one finding in a row's source, and those on its page."""
    source, page, loss = alignment.source, alignment.page, found.loss
    source_text = source.text_between(*pair.source)
    mark = _mark(source, pair.source, (loss.start, loss.end), found)
    block = source.blocks[pair.source[0][0]]
    if not block.images and not block.spans_of(SpanKind.EMBED):  # These rightly have no width in the text.
        mark = _visible(mark, source_text, loss.subject)
    if not pair.page or not (instead := _in_place_of(alignment, loss, pair)):
        return [mark], []
    page_mark = _mark(page, pair.page, instead, found)
    if loss.kind in SCREENS:  # The page has the same words, and they cannot be read.
        return [mark], [page_mark]
    if loss.kind is PAYWALL_TOO_LATE:  # The source is as it should be. The fault is that the page has the text.
        return [], [page_mark]
    if block.is_code and loss.kind is not TRUNCATED:
        lost, added = _changed_tokens(source_text, page.text_between(*pair.page), mark.id)
        return lost or [mark], added
    is_same = squeeze(page.text_between(*instead)) == squeeze(
        source_text[mark.start : mark.end].strip(_EDGE_PUNCTUATION)
    )
    return [mark], [] if is_same else [page_mark]


def _mark(words: Words, passage: Stretch, stretch: Stretch | None, found: LocatedFinding) -> Mark:
    """The part of `stretch` that lies in a passage, counted from the passage's start."""
    start, end = (min(max(edge, passage[0]), passage[1]) for edge in stretch or passage)
    return Mark(len(words.text_between(passage[0], start)), len(words.text_between(passage[0], end)), found.finding.id)


def _visible(mark: Mark, text: str, subject: str) -> Mark:
    """Widens an empty mark to the finding's subject, or else to the rest of the text."""
    if mark.start < mark.end:
        return mark
    start = text.find(subject, mark.start) if subject else -1
    return replace(mark, start=start, end=start + len(subject)) if start >= 0 else replace(mark, end=len(text))


def _changed_tokens(source_line: str, page_line: str, finding_id: str) -> tuple[list[Mark], list[Mark]]:
    source, page = list(_TOKEN.finditer(source_line)), list(_TOKEN.finditer(page_line))
    lost, added = [], []
    for edit in Indel.opcodes([token[0] for token in source], [token[0] for token in page]):
        if edit.tag == "delete":
            lost.append(Mark(source[edit.src_start].start(), source[edit.src_end - 1].end(), finding_id))
        elif edit.tag == "insert":
            added.append(Mark(page[edit.dest_start].start(), page[edit.dest_end - 1].end(), finding_id))
    return lost, added


def _image_name(image: Image, number: int, concerned: list[LocatedFinding]) -> ImageName:
    def is_about_image(loss: Loss) -> bool:
        if loss.kind is TRUNCATED:
            return loss.start <= (number, image.offset)
        return loss.start == (number, image.offset) and loss.subject == image.address

    name = image.alt.strip() or image.address.partition("?")[0].rpartition("/")[2]
    finding_id = next((each.finding.id for each in concerned if is_about_image(each.loss)), None)
    return ImageName(shorten(name, _IMAGE_NAME_CHARACTERS), finding_id)


def landmark_of(alignment: Alignment, loss: Loss, all_losses: Sequence[Loss]) -> Landmark | None:
    """Finds a loss's place on the page. There is none if it concerns the whole post, or nothing is there."""
    if not loss.has_place:
        return None
    landmark = _landmark(alignment, loss.page_span or _place_of(alignment, loss, all_losses))
    image = _images_on_page(alignment).get((loss.start, loss.subject))
    return landmark if image is None else replace(landmark or Landmark(), image=image)


def last_block(alignment: Alignment) -> Landmark | None:
    """Finds the post's last block on the page, which a working paywall would hide."""
    if (word := alignment.last_found) < 0:
        return None
    number = alignment.page.block_of[alignment.partners[word]]
    return _landmark(alignment, ((number, 0), (number, len(alignment.page.blocks[number].text))))


def _place_of(alignment: Alignment, loss: Loss, all_losses: Sequence[Loss]) -> Stretch | None:
    pairs = _pairs_of(alignment, all_losses)
    index = next((n for n, pair in enumerate(pairs) if touches(loss, pair) or pair.source[0] > loss.start), len(pairs))
    # A cut between two blocks begins at the end of the first, and so touches only the second.
    if pairs[index:] and touches(loss, pairs[index]) and (instead := _in_place_of(alignment, loss, pairs[index])):
        return instead
    if before := next((pair.page for pair in reversed(pairs[:index]) if pair.page), None):
        return before[1], before[1]
    after = next((pair.page for pair in pairs[index:] if pair.page), None)
    return after and (after[0], after[0])


def _landmark(alignment: Alignment, stretch: Stretch | None) -> Landmark | None:
    if not stretch:
        return None
    (number, start), (last_number, end) = stretch
    block = alignment.page.blocks[number]
    if not block.path:
        return None
    # Text that stands directly in a wrapper shares its element with the blocks before it.
    element = block.path[-1]
    earlier = "".join(each.text for each in alignment.page.blocks[:number] if element in each.path)
    return Landmark(
        element=element.number,
        text_before=earlier + block.text[:start],
        text_after=block.text[start:],
        marked_text=block.text[start : end if last_number == number else None],
        starts_block=not block.text[:start].strip(),
    )
