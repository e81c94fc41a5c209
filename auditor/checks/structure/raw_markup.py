"""Finds markup that the page shows as text in place of rendering it."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace

from auditor.align.post import AlignedPost
from auditor.align.words import Words
from auditor.checks.engine.check import Check, Loss, quote, shorten
from auditor.checks.structure.shown_markup import shown_markup
from auditor.model.document import Role, SpanKind
from auditor.model.findings import Kind, Severity
from auditor.model.syntax import FOOTNOTE_MARK, Markup, Syntax

RAW_MARKUP = Kind(
    "raw_markup",
    Severity.ERROR,
    meaning="The page shows Markdown, TeX, a shortcode, a template or merge tag, an HTML tag or another marker as text",
    remedy="Switch that syntax on in the generator, or write it in a way that the platform knows.",
    mended_by_waiting=True,
    mended_by_republishing=True,
)

# Markdown is looked for by its pattern. A dialect's markup is looked for by its text in the source.
SYNTAX = {
    Syntax.BOLD: r"\*\*(?=[^*\n]{0,500}\w)[^\s*](?:[^*\n]{0,500}[^\s*])?\*\*",
    Syntax.HEADING: r"^#{1,6} +\S.{0,60}",
    Syntax.LINK: r"\[[^\[\]\n]{1,300}\]\((?:https?:|[./#])[^\s()]{0,1000}",
    Syntax.FENCE: r"```",
    Syntax.CODE: r"(?<!`)`[^`\n]{1,200}`(?!`)",
    Syntax.TABLE: r"\| *:?[-–—]{2,}:? *\||[-–—]{3}:? *\| *:?[-–—]{3}",
    Syntax.STRIKETHROUGH: r"~~[^\s~][^~\n]{0,500}~~",
    Syntax.FOOTNOTE: FOOTNOTE_MARK,
    Syntax.HTML: r"</(?:p|a|b|i|em|strong|div|span|h[1-6]|[uo]l|li|blockquote|code|pre|table|figure)>",
}
_NAMES: dict[Syntax | None, str] = {
    Syntax.LINK: "A wiki link",
    Syntax.HTML: "An HTML tag",
    Syntax.SHORTCODE: "A shortcode",
    Syntax.TEMPLATE: "A template tag",
    Syntax.MERGE_TAG: "A merge tag",
    Syntax.ADMONITION: "An admonition's marker",
    Syntax.TAB: "A tab's marker",
    Syntax.INCLUDE: "An include",
    Syntax.ATTRIBUTES: "A list of attributes",
    Syntax.DIRECTIVE: "An instruction to the generator",
}
# With the names last, `re` can skip an alternative by its first character.
_ANY = re.compile("|".join(f"(?:{pattern})(?P<{name}>)" for name, pattern in SYNTAX.items()), re.MULTILINE)


def _find(post: AlignedPost) -> Iterator[Loss]:
    """Yields one loss for each kind of syntax that is shown raw, since one setting mends it."""
    shown: defaultdict[tuple[Syntax | None, str, bool], list[tuple[Markup, int]]] = defaultdict(list)
    for markup, count in shown_markup(post):
        opening = re.sub(r"\w.*|\s", "", markup.text, flags=re.DOTALL)[:2].rstrip("/") or markup.text[:1]
        shown[markup.syntax, opening, markup.in_code].append((markup, count))
    for pieces in shown.values():
        yield _as_one(
            [
                _markup_loss(post.alignment.source, each)
                for markup, count in pieces
                for each in _places_of(markup, count, post)
            ]
        )
    yield from _markdown_losses(
        post, {*post.expected.unrendered, *(syntax for syntax, _, _ in shown if syntax is Syntax.HTML)}
    )


def _places_of(markup: Markup, count: int, post: AlignedPost) -> list[Markup]:
    same = [
        each for each in post.expected.document.markup if (each.text, each.in_code) == (markup.text, markup.in_code)
    ]
    return [*same, *[markup] * count][:count]


def _as_one(losses: list[Loss]) -> Loss:
    """Joins the losses of one syntax. Their count is part of the id, so that accepting it accepts no further one."""
    first, count = losses[0], len(losses)
    name, _, text = first.subject.partition(" ")
    message = first.message.replace(" raw at ", f" raw {count} times, first at ", 1) if count > 1 else first.message
    return replace(first, message=message, subject=f"{name} {count} {text}", parts=tuple(losses))


def _markup_loss(source: Words, first: Markup) -> Loss:
    """Returns the loss for a piece of raw markup, placed at its own line or at the first text after it."""
    number, offset = source.position_of_line(first.line)
    message, subject = f"{_NAMES[first.syntax]} is shown raw at {quote(first.text)}", f"{first.syntax} {first.text}"
    return Loss(
        RAW_MARKUP, (number, offset), (number, offset), message, subject, shorten(first.text), header_line=first.line
    )


def _markdown_losses(post: AlignedPost, ignored: Collection[str]) -> Iterator[Loss]:
    alignment = post.alignment
    source, page = alignment.source, alignment.page
    shown = [
        (number, found)
        for number, block in enumerate(page.blocks)
        if not block.is_code and alignment.has_words_of_post(number)
        for found in _syntax_in(page, number)
        if found.lastgroup not in ignored
    ]
    if not shown:
        return
    origins = alignment.origins
    allowances: dict[int, Counter[str | None]] = {}
    raw: defaultdict[str | None, list[Loss]] = defaultdict(list)
    in_block = {n: [origins[word] for word in page.of_block(n) if word in origins] for n in dict(shown)}
    for number, found in shown:
        words = in_block[number]
        inside = [origins[word] for word in page.within(number, *found.span()) if word in origins] or words
        if found.lastgroup == "heading" and Role.HEADING not in source.block_at(inside[0]).role:
            continue
        if number not in allowances:
            allowances[number] = _written(source, words)
        allowances[number][found.lastgroup] -= 1
        if allowances[number][found.lastgroup] < 0:
            name, start, end = found.lastgroup, source.start_of(inside[0]), source.end_of(inside[-1])
            text = source.text_between(start, end)
            what = _NAMES[Syntax.HTML] if name == Syntax.HTML else f"Markdown ({name})"
            message = f"{what} is shown raw at {quote(text)}"
            raw[name].append(Loss(RAW_MARKUP, start, end, message, f"{name} {text}", shorten(found[0])))
    yield from map(_as_one, raw.values())


def _syntax_in(page: Words, number: int) -> Iterator[re.Match[str]]:
    block = page.blocks[number]
    for found in _ANY.finditer(block.text):
        is_anchor_glyph = found.lastgroup == "heading" and re.fullmatch(r"h\d", block.tag)
        code = page.spans_at(number, found.start(), found.start(), SpanKind.CODE)
        if not is_anchor_glyph and all(span.end == found.start() for span in code):
            yield found


def _written(source: Words, words: list[int]) -> Counter[str | None]:
    """Counts the syntax that the source itself shows as text in the blocks of these words."""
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
