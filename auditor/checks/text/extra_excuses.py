"""Why a page may have text that its source has not. Evidence comes first, and guesses last."""

import re
from collections.abc import Callable

from auditor.align.additions import Addition, find_additions
from auditor.align.layout import Layout
from auditor.align.post import AlignedPost
from auditor.align.words import count_words, keys_of, shingles
from auditor.checks.engine.check import Excuse
from auditor.checks.engine.loss import Loss
from auditor.checks.text.vocabulary.theme_phrases import is_theme_phrase, is_widget_name
from auditor.model.document import Block, Role, Span, SpanKind, Style, StyledText
from auditor.model.findings import Kind
from auditor.site.template import is_in_template

_PHRASE_WORDS = 3
_MOST = 0.5
_LABEL_WORDS = 7
_SENTENCE = re.compile(r"\w[\"”’)]?[.!。！](?:[\"”’)]?$|\s+[A-Z])")
_NUMBERED = re.compile(r"(?:\w+\.?\s)?(?:[A-Z]\.)?\d+(?:[.-]\d+)*")  # As in "2.1", "Figure 3" and "Appendix A.1".


def _is_generated(addition: Addition) -> bool:
    """A formula or an address brings no paragraph of its own."""
    kinds = {span.kind for span in addition.source_spans if span.is_opaque}
    if addition.is_inline or not kinds.isdisjoint((SpanKind.SYNTAX, SpanKind.EMBED, SpanKind.GENERATED)):
        return bool(kinds)
    return bool(kinds) and (
        any(block.spans for block in addition.blocks)
        or not _is_like_the_post(addition)
        or "\\" in addition.text
        or "$" in addition.text
    )


def _authors_phrases(post: AlignedPost) -> set[int]:
    expected = post.expected
    texts = [expected.title or "", *expected.front_matter.values()]
    for block in expected.document.blocks:
        texts += [block.text, *(image.alt for image in block.images)]
    return set(shingles(keys_of(" ".join(texts)), _PHRASE_WORDS))


def _repeats_the_source(addition: Addition) -> bool:
    expected = addition.post.expected
    names = (expected.title or "", *expected.front_matter.values(), *(image.alt for image in addition.source_images))
    if any(addition.keys == keys_of(name) for name in names):
        return not addition.is_inline or bool(addition.source_images) or addition.opens_block
    phrases, known = shingles(addition.keys, _PHRASE_WORDS), addition.post.once(_authors_phrases)
    is_repeated = bool(phrases) and sum(phrase in known for phrase in phrases) >= _MOST * len(phrases)
    return is_repeated and (not addition.is_inline or bool(addition.source_images))


def _is_numbering(addition: Addition) -> bool:
    block, ((_, start), (_, end)) = addition.blocks[0], addition.page_span
    is_all_digits = all(map(str.isdecimal, addition.keys))
    if not addition.is_inline:
        return is_all_digits and not (_is_like_the_post(addition) and block.tag in ("p", "li"))
    if is_all_digits and _is_marked(block, start, end):
        return True
    opens_line = not any(map(str.isalnum, block.text[:start].rpartition("\n")[2]))
    is_set_off = Role.HEADING in block.role or block.tag != "p" or block.text[end : end + 1] in tuple(".):]、")
    return opens_line and is_set_off and bool(_NUMBERED.fullmatch(addition.text))


def _is_marked(block: Block, start: int, end: int) -> bool:
    """Whether a number is linked, raised or in brackets, as a footnote's is."""
    marks: list[Span | StyledText] = [*block.spans_of(SpanKind.LINK), *block.styled_as(Style.SUPERSCRIPT)]
    is_bracketed = block.text[start - 1 : start] + block.text[end : end + 1] == "[]"
    return is_bracketed or any(mark.start <= start < mark.end <= end + 1 for mark in marks)


def _is_like_the_post(addition: Addition) -> bool:
    return all(map(addition.post.once(Layout).is_like_the_post, addition.blocks))


def _is_label(addition: Addition) -> bool:
    block = addition.blocks[0]
    if addition.is_inline or count_words(addition.text) > _LABEL_WORDS or _SENTENCE.search(addition.text):
        return False
    is_content = block.is_code or block.tag in ("td", "th")
    return addition.is_outside or not (is_content or _is_like_the_post(addition))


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


def _is_named_a_widget(addition: Addition) -> bool:
    boxes = addition.post.once(Layout).boxes_of(addition.blocks[0])
    return any(is_widget_name(f"{box.classes} {box.id}") for box in boxes if Role.HEADING not in box.role)


def _is_stock_phrase(addition: Addition) -> bool:
    return addition.post.snapshot.template is None and is_theme_phrase(addition.text)


_EVIDENCE = {
    "generated_text": (_is_generated, "The source has markup here that the generator turns into text."),
    "repeated_text": (_repeats_the_source, "It repeats the author's words, as a caption or a summary does."),
    "numbering": (_is_numbering, "It is the number of a heading, an item, a figure, a footnote or a line."),
    "label": (_is_label, "It is a few words and no sentence, set apart from the post's own blocks."),
    "widget": (_is_widget, "It stands in a form, an aside or a navigation bar that holds nothing of the post."),
    "link_card": (_leads_elsewhere, "It is mostly links, set apart from the post's own blocks."),
    "widget_name": (_is_named_a_widget, "The page names its box as an advertisement, an appeal or a byline."),
    "template": (_is_template, "Most of the site's other pages have it too, and their sources do not."),
}
GUESSES = {"stock_phrase": (_is_stock_phrase, "No other page of the site is known, and themes often say this.")}


def excuses_for(*kinds: Kind) -> tuple[Excuse, ...]:
    def of_losses(covers: Callable[[Addition], bool]) -> Callable[[Loss, AlignedPost], bool]:
        return lambda loss, post: loss.page_span is not None and covers(post.once(find_additions)[loss.page_span])

    table = _EVIDENCE | GUESSES
    return tuple(Excuse(name, reason, kinds, of_losses(covers)) for name, (covers, reason) in table.items())
