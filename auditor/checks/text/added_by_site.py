"""Recognises text that a generator, a theme or a platform adds to a post, for `extra_text.py` to excuse."""

import re

from auditor.align.additions import PASSAGE_WORDS, Addition, Layout
from auditor.align.post import AlignedPost
from auditor.align.template import is_in_template
from auditor.align.words import count_words, keys_of
from auditor.checks.engine.ids import digest_of
from auditor.checks.media.known_embeds import recognise_embed, tag_of
from auditor.checks.text.repetition import AuthorsWords
from auditor.generators.syntax.tags import Body
from auditor.markup.elements import KNOWN
from auditor.model.document import Block, Role, Span, SpanKind, Style, StyledText
from auditor.model.syntax import FOOTNOTE_MARK, OPENING_TAG, Syntax

_GIVES_NO_PROSE = re.compile(
    r"(?i)(?:.*[-_/])?(?:toc(?:inline)?|table[-_]?of[-_]?contents|im(?:age|g)|figure)(?:\.\w+)?"
)
_MOST = 0.5  # With this share of its text in links, a block is a card or a menu.
_LABEL_WORDS = 7
_SENTENCE = re.compile(r"\w[\"”’)]?[.!。！](?:[\"”’)]?$|\s+[A-Z])")
_BETWEEN_ITEMS = re.compile(r",| - ")
_LONGEST_MARK = 100
_FOOTNOTE_MARK = re.compile(FOOTNOTE_MARK)
_ATTRIBUTE_VALUE = re.compile(r'="([^"]*)"')
_NUMBERED = re.compile(r"(?:\w+\.?\s)?(?:[A-Z]\.)?\d+(?:[.-]\d+)*")  # As in "2.1", "Figure 3" and "Appendix A.1".
_STOCK_PHRASES = (
    # Appeals to subscribe, share, comment or pay.
    r"\bsubscribe\b|(?:paid|free) subscriber|(?:my|our|the|this) (?:\w+ )?(?:newsletter|mailing list)",
    r"\bsign up\b|your inbox",
    r"thanks? (?:you )?for reading",
    r"share (?:this|it|on)\b|follow (?:me|us)\b|(?:leave|post) a (?:comment|reply)|in the comments|reply by e-?mail",
    r"(?:enjoyed|liked?|found) this (?:post|article|story)|buy me a|patreon|ko-fi",
    r"reader-supported|support (?:my|our) work",
    r"abonn[ei]|suscr[ií]b|inscreva|iscriviti|подпи[сш]|订阅|訂閱|購読|구독",
    # Notices of origin, age, rights and advertising.
    r"(?:originally|first) (?:published|appeared|posted)|appeared first on|cross-?posted",
    r"this (?:post|article|entry) (?:was|is)",
    r"(?:posted|published|filed) (?:in|on|under|by)\b|last (?:updated|modified|edited)",
    r"^(?:written )?by(?-i: [A-Z][\w.'-]*){1,3}$|^about (?:the authors?|me)$",
    r"\bmin(?:ute)?s? read|reading time",
    r"©|all rights reserved|licen[sc]ed under|creative commons|affiliate links?|sponsored|advertisement",
    r"转载|版权|本文链接",
    r"edit (?:this page|on github)|uses? cookies|enable javascript",
    # Pointers elsewhere, credits and captions.
    r"^\W*(?:related|read (?:also|more|next)|see also|you (?:may|might) also|previous|next|tags?|tagged)\b[^.]{0,20}:",
    r"^\W*(?:photo|image|illustration) (?:by|credit|courtesy)|^\W*(?:fig(?:ure|\.)|table|listing) \d|^\[\d+\]",
)
_STOCK_PHRASE = re.compile("|".join(_STOCK_PHRASES), re.IGNORECASE)


def _is_generated(addition: Addition) -> bool:
    """Whether the source has markup here that becomes text. A formula or an address explains no plain paragraph."""
    is_prose = count_words(addition.text) >= PASSAGE_WORDS and _SENTENCE.search(addition.text)
    if is_prose and addition.is_plain_paragraph and not _may_be_printed_there(addition):
        return False
    kinds = {span.kind for span in addition.source_spans if span.is_opaque}
    if addition.is_inline or addition.has_lone_syntax or not kinds.isdisjoint((SpanKind.EMBED, SpanKind.GENERATED)):
        return bool(kinds)
    return bool(kinds) and (
        any(block.spans for block in addition.blocks)
        or not _is_like_the_post(addition)
        or "\\" in addition.text
        or "$" in addition.text
    )


def _may_be_printed_there(addition: Addition) -> bool:
    """Whether anything at its place may print a paragraph."""
    source = addition.post.alignment.source
    spans = ((at[0], span) for at in source.stretches(*addition.place) for span in source.spans_at(*at))
    return any(span.is_opaque and not _prints_no_prose(source.blocks[number], span) for number, span in spans)


def _prints_no_prose(block: Block, span: Span) -> bool:
    """A player, a picture and a table of contents say what they give. A pair of tags frames the author's text."""
    if embed := recognise_embed(block, span):
        return embed.noun != "embed"
    if tag := tag_of(block, span):
        is_frame = tag.body is Body.TEXT and (span.rule == OPENING_TAG or (tag.is_closing and tag.name != ""))
        return is_frame or bool(_GIVES_NO_PROSE.fullmatch(tag.key))
    return span.rule.startswith("contents_marker")


def _is_output(addition: Addition) -> bool:
    """Whether it stands in a cell that is run, whose output may follow any of its lines."""
    first = addition.place[0][0]
    blocks = addition.post.alignment.source.blocks[first : first + 2]
    return not addition.is_inline and blocks[0].is_code and bool(blocks[-1].spans_of(SpanKind.GENERATED))


def _is_written_there(addition: Addition) -> bool:
    (_, start), (_, end) = addition.page_span
    if addition.text in KNOWN and addition.blocks[0].text[start - 1 : end + 1] == f"<{addition.text}>":
        return True  # A lone tag may be the subject of its sentence.
    if _is_a_row_of_labels(addition):
        return True
    marks = _FOOTNOTE_MARK.finditer(addition.blocks[0].text, max(start - _LONGEST_MARK, 0), end + _LONGEST_MARK)
    if addition.is_inline and any(mark.start() < start and end < mark.end() for mark in marks):
        return Role.NOTE in addition.post.alignment.source.blocks[-1].role
    return any(f" {' '.join(addition.keys)} " in f" {' '.join(keys_of(text))} " for text in addition.source_markup)


def _is_a_row_of_labels(addition: Addition) -> bool:
    """Whether each block is an attribute of one tag in a series that starts here, as the labels of tabs are."""
    if addition.is_inline:
        return False
    labels = [keys_of(block.text) for block in addition.blocks]
    for first in addition.markers:
        name = first.text.split()[:1]
        series = (each for each in addition.post.expected.document.markup if each.line >= first.line)
        tags = [each.text for each in series if each.text.split()[:1] == name][: len(labels)]
        values = [list(map(keys_of, _ATTRIBUTE_VALUE.findall(tag))) for tag in tags]
        if len(tags) == len(labels) and all(label in own for label, own in zip(labels, values, strict=True)):
            return True
    return False


def _is_a_links_address(addition: Addition) -> bool:
    return all(tuple(keys_of(line)) in addition.post.once(_link_targets) for line in addition.text.split("\n"))


def _link_targets(post: AlignedPost) -> set[tuple[str, ...]]:
    blocks = post.alignment.source.blocks
    return {tuple(keys_of(link.target)) for block in blocks for link in block.spans_of(SpanKind.LINK)}


def _is_anchor_link(addition: Addition) -> bool:
    block, ((_, start), (_, end)) = addition.blocks[0], addition.page_span
    links = addition.post.alignment.page.spans_at(addition.numbers.start, start, end, SpanKind.LINK)
    own = (link for link in links if keys_of(block.text_of(link)) == addition.keys)
    is_beside_text = addition.is_inline and (Role.HEADING in block.role or addition.closes_block)
    page = addition.post.snapshot.final_url
    return is_beside_text and any(link.start <= start and end <= link.end and _stays_on(page, link) for link in own)


def _stays_on(page: str, link: Span) -> bool:
    address, _, fragment = link.target.partition("#")
    return bool(fragment) and address in ("", page.partition("#")[0])


def _repeats_the_source(addition: Addition) -> bool:
    expected = addition.post.expected
    names = (expected.title or "", *expected.front_matter.values(), *(image.alt for image in addition.source_images))
    if any(addition.keys == keys_of(name) for name in names):
        return not addition.is_inline or bool(addition.source_images) or addition.opens_block
    may_repeat = not addition.is_inline or bool(addition.source_images)
    return may_repeat and addition.post.once(AuthorsWords).are_repeated_in(addition.text)


def _is_numbering(addition: Addition) -> bool:
    block, ((_, start), (_, end)) = addition.blocks[0], addition.page_span
    is_all_digits = all(map(str.isdecimal, addition.keys))
    if not addition.is_inline:
        return is_all_digits and not (_is_like_the_post(addition) and block.tag in ("p", "li"))
    if is_all_digits and (_is_marked(addition) or _opens_a_step(addition)):
        return True
    opens_line = not any(map(str.isalnum, block.text[:start].rpartition("\n")[2]))
    is_set_off = Role.HEADING in block.role or block.tag != "p" or block.text[end : end + 1] in tuple(".):]、")
    return opens_line and is_set_off and bool(_NUMBERED.fullmatch(addition.text))


def _opens_a_step(addition: Addition) -> bool:
    """Whether it is the number of a list's item, which a list that is run together shows as text."""
    source, following = addition.post.alignment.source, addition.before + 1
    if following >= len(source) or following != source.firsts[source.block_of[following]]:
        return False
    item = source.block_at(following).innermost("li")
    return item is not None and item.marker.isdecimal() and len(addition.keys) == 1


def _is_marked(addition: Addition) -> bool:
    """Whether a number is linked, raised or in brackets, as a footnote's is."""
    page, block, ((number, start), (_, end)) = addition.post.alignment.page, addition.blocks[0], addition.page_span
    raised = (each for each in page.styles_at(number, start, end) if each.style is Style.SUPERSCRIPT)
    marks: list[Span | StyledText] = [*page.spans_at(number, start, end, SpanKind.LINK), *raised]
    is_bracketed = block.text[start - 1 : start] + block.text[end : end + 1] == "[]"
    return is_bracketed or any(mark.start <= start < mark.end <= end + 1 for mark in marks)


def _is_like_the_post(addition: Addition) -> bool:
    return all(map(addition.post.once(Layout).is_like_the_post, addition.blocks))


def _is_label(addition: Addition) -> bool:
    block = addition.blocks[0]
    if addition.is_inline or _SENTENCE.search(addition.text) or _words_beside_fields(addition) > _LABEL_WORDS:
        return False
    is_content = block.is_code or block.tag in ("td", "th")
    opens_box = any(markup.syntax in (Syntax.ADMONITION, Syntax.TAB) for markup in addition.markers)
    return addition.is_outside or opens_box or not (is_content or _is_like_the_post(addition))


def _words_beside_fields(addition: Addition) -> float:
    """Counts the words that do not come from the front matter, as the names in a byline do."""
    text, values = f" {' '.join(addition.keys)} ", addition.post.expected.front_matter.values()
    for item in (keys_of(item) for value in values for item in _BETWEEN_ITEMS.split(value)):
        text = text.replace(f" {' '.join(item)} ", " ")
    return count_words(addition.text) - (len(addition.keys) - len(text.split()))


def _is_widget(addition: Addition) -> bool:
    boxes = addition.post.once(Layout).boxes_of(addition.blocks[0])
    return any(box.holds_form or box.role & (Role.ASIDE | Role.SURROUNDINGS) for box in boxes)


def _leads_elsewhere(addition: Addition) -> bool:
    links = [link for block in addition.blocks for link in block.spans_of(SpanKind.LINK)]
    is_mostly_links = sum(link.end - link.start for link in links) >= _MOST * len(addition.text)
    return not addition.is_inline and is_mostly_links and (addition.is_outside or not _is_like_the_post(addition))


def _is_template(addition: Addition) -> bool:
    template = addition.post.snapshot.template
    return template is not None and is_in_template(addition.text, template)


def _is_in_project(addition: Addition) -> bool:
    return addition.is_passage and digest_of(addition.text) in addition.post.snapshot.witnessed


def _restates_a_listing(addition: Addition) -> bool:
    """Whether it is code with just the words of the listing beside it, as when YAML is also shown as TOML."""
    is_code = all(block.is_code for block in addition.blocks)
    return is_code and any(set(addition.keys) == set(keys_of(block.text)) for block in addition.source_listings)


def _is_stock_phrase(addition: Addition) -> bool:
    if addition.post.snapshot.template is not None:
        return False
    alignment = addition.post.alignment
    trailing = alignment.page.blocks[alignment.page.block_of[max(alignment.taken)] + 1 : addition.numbers.start]
    headings = [block.text for block in trailing if Role.HEADING in block.role]
    return any(map(_STOCK_PHRASE.search, (addition.text, *headings[-1:])))


EVIDENCE = {
    "generated_text": (_is_generated, "The source has markup here that the generator turns into text."),
    "cell_output": (_is_output, "It stands inside a code cell that the generator runs."),
    "written_markup": (_is_written_there, "The source has these words here, in a tag, an address or a formula."),
    "link_address": (_is_a_links_address, "It spells out where one of the post's links leads."),
    "anchor_link": (_is_anchor_link, "It is a link to a place on the same page, beside a heading or a footnote."),
    "repeated_text": (_repeats_the_source, "It repeats the author's words, as a caption or a summary does."),
    "numbering": (_is_numbering, "It is the number of a heading, an item, a figure, a footnote or a line."),
    "label": (_is_label, "It is a few words and no sentence, set apart from the post's own blocks."),
    "widget": (_is_widget, "It stands in a form, an aside or a navigation bar that holds nothing of the post."),
    "link_card": (_leads_elsewhere, "It is mostly links, set apart from the post's own blocks."),
    "restated_listing": (_restates_a_listing, "It is a listing with just the words of the listing beside it."),
    "in_project": (_is_in_project, "It stands in another of the project's files, such as a template or data."),
    "template": (_is_template, "Most of the site's other pages have it too, and their sources do not."),
}
GUESSES = {"stock_phrase": (_is_stock_phrase, "No other page of the site is known, and themes often say this.")}
