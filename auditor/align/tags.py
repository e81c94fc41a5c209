"""Settles whether what may be a tag, such as `{{ version }}` or `<KIT_VERSION>`, is one, by looking at its place.

It is a tag where the page has other content there. Otherwise it stays text, and is compared as text.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import unescape

from auditor.align.alignment import Alignment
from auditor.align.code_lines import lines_of, page_lines_for
from auditor.align.runs import gaps, shared_runs
from auditor.align.words import keys_of, squeeze
from auditor.model.document import Block, Span, SpanKind
from auditor.model.syntax import OPTIONAL_VARIABLE, VARIABLE

_DELIMITERS = re.compile(r"^[^\w\s]{1,2}")


def with_filled_tags(alignment: Alignment) -> dict[int, Block]:
    """Returns the source's blocks in which the page has filled in such a tag, by their number."""
    used: set[int] = set()  # The page's listings that a tag has accounted for.
    settled = {
        number: _in_code(alignment, number, used) if block.is_code else _in_prose(alignment, number)
        for number, block in enumerate(alignment.source.blocks)
        if block.spans_of(SpanKind.MAYBE_TAG)
    }
    return {number: block for number, block in settled.items() if block != alignment.source.blocks[number]}


def _in_prose(alignment: Alignment, number: int) -> Block:
    """Marks a block's filled tags as generated. Inline code that holds one is then compared as prose."""
    block = alignment.source.blocks[number]
    tags = block.spans_of(SpanKind.MAYBE_TAG)
    filled = {span for span in tags if _is_replaced(alignment, number, span)}
    kept = []
    for span in block.spans:
        inside = [tag for tag in filled if span.start <= tag.start < span.end] if span.kind is SpanKind.CODE else []
        if not inside:
            kept.append(span)
            continue
        inside = [tag for tag in tags if span.start <= tag.start < span.end]
        shown = alignment.page.text_between(*alignment.window(number, span.start, span.end))
        if _fills(block.text, span.start, span.end, inside, shown, is_whole=False) is None:
            filled.difference_update(inside)
            kept.append(span)
    spans = (replace(span, kind=SpanKind.GENERATED) if span in filled else span for span in kept)
    return replace(block, spans=tuple(spans))


def _is_replaced(alignment: Alignment, number: int, span: Span) -> bool:
    """Whether the page no longer shows a tag as it was typed. A variable must also have content in its place."""
    source, page = alignment.source, alignment.page
    written = source.blocks[number].text_of(span)
    start, end = alignment.window(number, span.start, span.end)
    shown = page.text_between(start, end)
    if _has_delimiters(shown, written):
        return False
    if span.rule != VARIABLE:
        return True
    has_media = any(
        page.images_at(*each) or page.spans_at(*each, SpanKind.EMBED) for each in page.stretches(start, end)
    )
    block, content = source.blocks[number], Counter(keys_of(shown))
    for address in block.spans_of(SpanKind.ADDRESS):  # One that ends at the tag has its words in the same place.
        if alignment.window(number, address.start, address.end) == (start, end) and address.end <= span.start:
            content -= Counter(keys_of(block.text_of(address)))
    return has_media or content not in (Counter(), Counter(keys_of(written)))


def _has_delimiters(shown: str, written: str) -> bool:
    opening = _DELIMITERS.match(written)
    return (opening[0] if opening else written.partition("[")[0]) in shown and written[-1] in shown


def _in_code(alignment: Alignment, number: int, used: set[int]) -> Block:
    """Writes into the source's lines what the page has for their tags, if all else in those lines is the same."""
    block = alignment.source.blocks[number]
    for span, fill in reversed(list(_fills_in_code(alignment, number, used))):
        growth = len(fill) - (span.end - span.start)
        filled = Span(SpanKind.FILLED_TAG, span.start, span.start + len(fill), block.text_of(span))
        later = (replace(each, start=each.start + growth, end=each.end + growth) for each in block.spans)
        block = replace(
            block,
            text=block.text[: span.start] + fill + block.text[span.end :],
            spans=tuple(
                filled if old == span else new if old.start >= span.end else old
                for old, new in zip(block.spans, later, strict=True)
            ),
            line_starts=tuple((offset + growth * (offset >= span.end), line) for offset, line in block.line_starts),
        )
    return block


def _fills_in_code(alignment: Alignment, number: int, used: set[int]) -> Iterator[tuple[Span, str]]:
    block = alignment.source.blocks[number]
    wanted = lines_of(number, block)
    shown = [
        line for line in page_lines_for(alignment, number, {line.key for line in wanted}) if line.block not in used
    ]
    runs = shared_runs([line.key for line in wanted], [line.key for line in shown])
    for lost, placed in gaps(runs, len(wanted), len(shown)):
        if not lost or not placed:
            continue
        start, end = wanted[lost[0]].start[1], wanted[lost[-1]].end[1]
        tags = [span for span in block.spans_of(SpanKind.MAYBE_TAG) if start <= span.start and span.end <= end]
        lines = [line for line in shown[placed.start : placed.stop] if line.block == shown[placed.start].block]
        if tags and (fills := _fills(block.text, start, end, tags, "\n".join(line.text for line in lines))):
            used.update([] if runs else [lines[0].block])
            yield from zip(tags, fills, strict=True)


def _fills(
    text: str, start: int, end: int, tags: Sequence[Span], shown: str, *, is_whole: bool = True
) -> list[str] | None:
    """Returns what `shown` has for each tag in this stretch of code, or None if it differs in anything else."""
    pattern = _spaced(text[start : tags[0].start])
    for tag, stop in zip(tags, [*(tag.start for tag in tags[1:]), end], strict=True):
        has_own_line = (
            text[text.rfind("\n", 0, tag.start) + 1 :].partition("\n")[0].strip() == text[tag.start : tag.end]
        )
        ending = r"\Z" if is_whole and stop == end else ""
        fill = rf"(?:\S{'(?s:.)' if has_own_line else '.'}*?){'??' if tag.rule == OPTIONAL_VARIABLE else ''}"
        pattern += rf"(?>({fill}){_spaced(text[tag.end : stop])}{ending})"
    found = re.match(pattern, shown) if is_whole else re.search(pattern, shown)
    if not found:
        return None
    pairs = [(text[tag.start : tag.end], fill) for tag, fill in zip(tags, found.groups(), strict=True)]
    is_filled = [not fill or _is_other_content(fill, written) for written, fill in pairs]
    is_sound = all(
        filled or squeeze(fill) == squeeze(tag) for filled, (tag, fill) in zip(is_filled, pairs, strict=True)
    )
    return list(found.groups()) if is_sound and any(is_filled) else None


def _spaced(code: str) -> str:
    return r"\s*".join(["", *map(re.escape, code.split()), ""]) if code.strip() else r"\s*"


def _is_other_content(fill: str, written: str) -> bool:
    """Whether the page has other content for a tag, and not the same tag mangled, escaped or edited."""
    is_edited = "\n" not in fill and (fill[0] == written[0] or fill[-1] == written[-1])
    return keys_of(unescape(fill)) not in ([], keys_of(written)) and not is_edited and written not in fill
