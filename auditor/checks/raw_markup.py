"""Markdown that the page shows in place of rendering it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from auditor.align.post import AlignedPost
from auditor.align.words import Words
from auditor.checks.check import Check
from auditor.checks.loss import Loss, quote, shorten
from auditor.model.document import Block, Role, SpanKind
from auditor.model.findings import Kind, Severity

RAW_MARKUP = Kind(
    "raw_markup",
    Severity.ERROR,
    meaning="The page shows Markdown that it should have rendered",
    remedy="Switch that syntax on in the generator, or write it in a way that the platform knows.",
    mended_by_waiting=True,
    mended_by_republishing=True,
)

SYNTAX = {
    "bold": r"\*\*(?=[^*\n]{0,500}\w)[^\s*](?:[^*\n]{0,500}[^\s*])?\*\*",
    "heading": r"^#{1,6} +\S.{0,60}",
    "link": r"\[[^\[\]\n]{1,300}\]\((?:https?:|[./#])[^\s()]{0,1000}",
    "fence": r"```",
    "code": r"(?<!`)`[^`\n]{1,200}`(?!`)",
    "table": r"\| *:?[-–—]{2,}:? *\|",
    "strikethrough": r"~~[^\s~][^~\n]{0,500}~~",
    "footnote": r"\[\^[^\]\s]{1,100}\]",
}
_ANY = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in SYNTAX.items()), re.MULTILINE)


def _find(post: AlignedPost) -> Iterator[Loss]:
    """Each kind of syntax gives one finding."""
    alignment = post.alignment
    source, page = alignment.source, alignment.page
    shown = [
        (number, found)
        for number, block in enumerate(page.blocks)
        if _ANY.search(block.text) and not alignment.taken.isdisjoint(page.of_block(number))
        for found in _syntax_in(block)
        if found.lastgroup not in post.expected.unrendered
    ]
    if not shown:
        return
    origins = {partner: word for word, partner in alignment.partners.items()}
    allowances: dict[int, Counter[str | None]] = {}
    raw: defaultdict[str | None, list[tuple[re.Match[str], list[int]]]] = defaultdict(list)
    for number, found in shown:
        words = [origins[word] for word in page.of_block(number) if word in origins]
        inside = [origins[word] for word in page.within(number, *found.span()) if word in origins] or words
        if found.lastgroup == "heading" and Role.HEADING not in source.blocks[source.block_of[inside[0]]].role:
            continue
        if number not in allowances:
            allowances[number] = _written(source, words)
        allowances[number][found.lastgroup] -= 1
        if allowances[number][found.lastgroup] < 0:
            raw[found.lastgroup].append((found, inside))
    for name, places in raw.items():
        found, inside = places[0]
        start, end = source.start_of(inside[0]), source.end_of(inside[-1])
        text = source.text_between(start, end)
        message = (
            f"Markdown ({name}) is shown raw{f' {len(places)} times, first' if places[1:] else ''} at {quote(text)}"
        )
        # The count is part of the id, so that accepting this does not accept a further one.
        yield Loss(RAW_MARKUP, start, end, message, f"{name} {len(places)} {text}", shorten(found[0]))


def _syntax_in(block: Block) -> Iterator[re.Match[str]]:
    if block.is_code:
        return
    code = block.spans_of(SpanKind.CODE)
    for found in _ANY.finditer(block.text):
        is_anchor_glyph = found.lastgroup == "heading" and re.fullmatch(r"h\d", block.tag)
        if not is_anchor_glyph and not any(span.start <= found.start() < span.end for span in code):
            yield found


def _written(source: Words, words: list[int]) -> Counter[str | None]:
    """The syntax that the rendered source shows too, in the blocks of these words."""
    written: Counter[str | None] = Counter()
    for number in {source.block_of[word] for word in words}:
        block = source.blocks[number]
        text = block.text
        for offset, _ in block.line_starts[1:]:  # Some platforms keep the source's line breaks.
            text = text if block.is_code else f"{text[:offset]}\n{text[offset:]}"
        for name, pattern in SYNTAX.items():
            written[name] += max(len(re.findall(pattern, t, re.MULTILINE)) for t in (text, block.text))
    if Role.NOTE in source.blocks[-1].role:  # The marks are then the renderer's, not the author's text.
        written["footnote"] = 0
    return written


CHECK = Check(_find, (RAW_MARKUP,))
