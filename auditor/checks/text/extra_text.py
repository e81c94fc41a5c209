"""Finds text that only the page has, such as a paragraph that the author deleted and that is still live."""

import re
from collections.abc import Callable, Iterator

from auditor.align.additions import Addition, Layout, find_additions
from auditor.align.post import AlignedPost
from auditor.align.template import is_in_template
from auditor.align.words import count_words, keys_of
from auditor.checks.engine.check import Check, Differences, Excuse, Loss, excuse, quote, shorten
from auditor.checks.engine.ids import digest_of
from auditor.checks.media.known_embeds import recognise_embed, tag_of
from auditor.checks.text.leaks import leaked_blocks
from auditor.checks.text.repetition import AuthorsWords
from auditor.checks.text.words import TEXT_CHANGED
from auditor.generators.syntax.tags import Body
from auditor.markup.elements import KNOWN
from auditor.model.document import Block, Role, Span, SpanKind, Style, StyledText
from auditor.model.findings import Kind, Severity
from auditor.model.snapshot import SavedAs
from auditor.model.syntax import OPENING_TAG, Syntax

EXTRA_TEXT = Kind(
    "extra_text",
    Severity.ERROR,
    meaning="The body has a passage that is not in the source, and that is not the site's template or a widget",
    remedy="Publish the post again if the passage was deleted. If it was added on the platform, add it to the source.",
    mended_by_republishing=True,
    supersedes=("text_changed",),
)

_PASSAGE_WORDS = 8  # Fewer words inside a block are an edit of its wording.
CONTEXT_WORDS = 6  # A message quotes this many of the words before an addition.

_MOST = 0.5
_LABEL_WORDS = 7
_SHORT_LABEL_WORDS = 4  # A theme may well add so few words where a source once had them.
_SENTENCE = re.compile(r"\w[\"”’)]?[.!。！](?:[\"”’)]?$|\s+[A-Z])")
_LONGEST_MARK = 100
_FOOTNOTE_MARK = re.compile(rf"\[\^[^\]\s]{{1,{_LONGEST_MARK}}}\]")
_ATTRIBUTE_VALUE = re.compile(r'="([^"]*)"')
_GIVES_NO_PROSE = re.compile(
    r"(?i)(?:.*[-_/])?(?:toc(?:inline)?|table[-_]?of[-_]?contents|im(?:age|g)|figure)(?:\.\w+)?"
)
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


def _find(post: AlignedPost) -> Iterator[Loss]:
    additions = post.once(find_additions).values()
    leaked = leaked_blocks(post) if additions else set()
    for addition in additions:
        is_leak = not leaked.isdisjoint(addition.numbers)
        is_passage = _is_passage(addition)
        # Between two words of a block it is an edit too, which a leak or a passage then supersedes.
        if _is_between_words(addition) or not (is_leak or is_passage):
            yield _added_words(addition)
        if is_passage and not is_leak:
            yield _passage(addition)


def _is_passage(addition: Addition) -> bool:
    return not addition.is_inline or count_words(addition.text) >= _PASSAGE_WORDS


def _is_between_words(addition: Addition) -> bool:
    return addition.is_inline and not addition.opens_block and not addition.closes_block


def _neighbours(addition: Addition) -> range:
    """The source's words on each side of an addition inside a block."""
    return range(addition.before + addition.opens_block, addition.before + 2 - addition.closes_block)


def _added_words(addition: Addition) -> Loss:
    source, words = addition.post.alignment.source, _neighbours(addition)
    where = "before" if addition.opens_block else "after" if addition.closes_block else "inside"
    text = source.text_of(words)
    start, end, message = source.start_of(words[0]), source.end_of(words[-1]), f"Words were added {where} {quote(text)}"
    return Loss(TEXT_CHANGED, start, end, message, text, shorten(addition.text), page_span=addition.page_span)


def _passage(addition: Addition) -> Loss:
    source, before, text = addition.post.alignment.source, addition.before, addition.text
    where = (
        "before the post's first words" if before < 0 else f"after {quote(source.text_up_to(before, CONTEXT_WORDS))}"
    )
    start = end = source.start_of(_neighbours(addition)[0]) if addition.is_inline else source.end_of(before)
    if _is_between_words(addition):
        end = source.end_of(before + 1)
    message = f"The page has a passage that is not in the source, {where}"
    message += ". An earlier commit had it, so the page is stale" * _is_stale(addition)
    return Loss(EXTRA_TEXT, start, end, message, text, shorten(text), page_span=addition.page_span)


def _is_generated(addition: Addition) -> bool:
    """A formula, an address or a piece of syntax among words, such as an item's number, brings no paragraph."""
    is_prose = count_words(addition.text) >= _PASSAGE_WORDS and _SENTENCE.search(addition.text)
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
    """A cell's output may stand after any of its lines."""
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
    """A list that is run together shows the numbers that its author typed."""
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
    if addition.is_inline or count_words(addition.text) > _LABEL_WORDS or _SENTENCE.search(addition.text):
        return False
    is_content = block.is_code or block.tag in ("td", "th")
    opens_box = any(markup.syntax in (Syntax.ADMONITION, Syntax.TAB) for markup in addition.markers)
    return addition.is_outside or opens_box or not (is_content or _is_like_the_post(addition))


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
    return _is_passage(addition) and digest_of(addition.text) in addition.post.snapshot.witnessed


def _is_stale(addition: Addition) -> bool:
    return digest_of(addition.text) in addition.post.snapshot.dropped


def _restates_a_listing(addition: Addition) -> bool:
    """A theme may show one configuration as YAML, TOML and JSON, each in a tab."""
    source, (start, end) = addition.post.alignment.source, addition.place
    listings = (block for block in source.blocks[start[0] : end[0] + 1] if block.is_code)
    is_code = all(block.is_code for block in addition.blocks)
    return is_code and any(set(addition.keys) == set(keys_of(block.text)) for block in listings)


def _is_stock_phrase(addition: Addition) -> bool:
    if addition.post.snapshot.template is not None:
        return False
    alignment = addition.post.alignment
    trailing = alignment.page.blocks[alignment.page.block_of[max(alignment.taken)] + 1 : addition.numbers.start]
    headings = [block.text for block in trailing if Role.HEADING in block.role]
    return any(map(_STOCK_PHRASE.search, (addition.text, *headings[-1:])))


_EVIDENCE = {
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
_UNLESS_STALE = ("label", "link_card", "in_project", "stock_phrase")


def doubtful_passages(differences: Differences) -> list[str]:
    """Returns the added texts that the project is asked about: those with no excuse, or only one by their looks."""
    weak = (loss for excuse, loss in differences.excused if excuse.name in _UNLESS_STALE)
    losses = [*differences.counted, *(loss for loss in weak if count_words(loss.subject) > _SHORT_LABEL_WORDS)]
    return [loss.subject for loss in losses if loss.kind is EXTRA_TEXT]


def _excuses_for(*kinds: Kind) -> tuple[Excuse, ...]:
    def excuse_of(name: str, fits: Callable[[Addition], bool], reason: str) -> Excuse:
        def covers(loss: Loss, post: AlignedPost) -> bool:
            addition = post.once(find_additions)[loss.page_span] if loss.page_span else None
            return addition is not None and fits(addition) and not (name in _UNLESS_STALE and _is_stale(addition))

        return Excuse(name, reason, kinds, covers)

    return tuple(excuse_of(name, *entry) for name, entry in (_EVIDENCE | GUESSES).items())


@excuse("senders_text", "It may be the newsletter's header or footer.", EXTRA_TEXT, leaves_doubt=True)
def _frames_a_newsletter(loss: Loss, post: AlignedPost) -> bool:
    if post.snapshot.saved_as not in (SavedAs.MESSAGE, SavedAs.PLAIN_TEXT) or not loss.page_span:
        return False
    addition = post.once(find_additions).get(loss.page_span)
    return addition is not None and not addition.is_inline and addition.before in (-1, post.alignment.last_found)


CHECK = Check(_find, (EXTRA_TEXT,), (*_excuses_for(EXTRA_TEXT, TEXT_CHANGED), _frames_a_newsletter))
