"""Names each gap in the prose as `missing_text` or `text_changed`."""

import re
from collections import defaultdict
from collections.abc import Iterator

from rapidfuzz import fuzz
from rapidfuzz.distance import Postfix, Prefix

from auditor.align.alignment import Alignment
from auditor.align.post import AlignedPost
from auditor.align.words import count_words, exceeds_a_sentence, keys_of
from auditor.checks.code.listings import CODE_ALTERED
from auditor.checks.engine.check import Check, Excuse, Loss, excuse, quote, shorten
from auditor.checks.text.rearranged import is_cross_reference, is_gathered_label
from auditor.model.document import Block, Role, Span, SpanKind
from auditor.model.findings import Kind, Severity

TRUNCATED = Kind(
    "truncated",
    Severity.ERROR,
    meaning="The post stops before its end",
    remedy="Publish the post again, and let the editor finish saving before you close it.",
    mended_by_waiting=True,
    mended_by_republishing=True,
    withholds_text=True,
)
MISSING_TEXT = Kind(
    "missing_text",
    Severity.ERROR,
    meaning="A paragraph, another block or at least three words in a row are lost, or more than a sentence is replaced",
    remedy="Publish the post again. If the text stays away, the platform refuses its markup.",
    mended_by_waiting=True,
    mended_by_republishing=True,
    withholds_text=True,
    includes=("missing_link", "code_altered"),
)
TEXT_CHANGED = Kind(
    "text_changed",
    Severity.ERROR,
    meaning="A word or a few are lost, replaced or added, or a block has moved",
    remedy="Bring the source and the post to the same wording.",
    mended_by_waiting=True,
    mended_by_republishing=True,
)

_CITED = re.compile(r"@[^\s@,]+,? *$")
_SPELLED_SIGNS = {"c": "©", "r": "®", "tm": "™", "sm": "℠", "p": "℗§"}
# An editor may drop a word or two. From this many on, text was lost.
_LOST_WORDS = 3
# The page glues a suffix of up to this many letters to a formula, as in "$n$th".
_SUFFIX_LETTERS = 2
# A cut leaves a part of one word on each of its two sides at most.
_WORDS_BESIDE_A_CUT = 2

# With this likeness of letters, out of 100, a block is a corrected spelling of the source's and not another text.
_EDIT_LIKENESS = 70
# A heading, cell or item of up to this many words may be swapped for any other as short.
_LABEL_WORDS = 2
# Among more unmatched blocks than this, a like one is there by chance.
_MAX_CANDIDATES = 8

# Cloudflare writes "[email protected]", GitHub "***@***.***", and mailing lists' archives "an...@example.org".
_MASK = re.compile(r"\[email\sprotected\]|(?:[*•…]|\.\.\.)@|@[*•…]|[\[<(](?:e-?mail\s)?(?:redacted|hidden)", re.I)
_SPELLED_IN_EMAILS = frozenset({"at", "dot"})


def _find(post: AlignedPost) -> Iterator[Loss]:
    alignment = post.alignment
    edited = _find_edited_blocks(alignment)
    for number, block in enumerate(alignment.source.blocks):
        if number in alignment.moved:
            message = f"The page has this at another place: {quote(block.text)}"
            yield Loss(TEXT_CHANGED, (number, 0), (number, len(block.text)), message, block.text)
        if block.is_code:
            continue
        for lost in alignment.runs_in(alignment.source.of_block(number), are_found=False):
            if lost == alignment.source.of_block(number):
                yield _lost_block(alignment, number, edited.get(number))
            elif loss := _lost_words(alignment, number, lost):
                yield loss
        for span in _find_lost_emails(alignment, number):
            address = block.text_of(span)
            message = f"The email address {quote(address)} is missing"
            yield Loss(MISSING_TEXT, (number, span.start), (number, span.end), message, address)


def _lost_block(alignment: Alignment, number: int, edited_version: int | None) -> Loss:
    text = alignment.source.blocks[number].text
    start, end = (number, 0), (number, len(text))
    if edited_version is not None:
        shown = alignment.page.blocks[edited_version].text
        is_cut = text.startswith(shown)
        return Loss(TEXT_CHANGED, start, end, f"Reads differently: {quote(text)}", text, shorten(shown), is_cut)
    return Loss(MISSING_TEXT, start, end, f"Missing: {quote(text)}", text, is_removal=True)


def _lost_words(alignment: Alignment, number: int, lost: range) -> Loss | None:
    source = alignment.source
    start, end, text = source.start_of(lost[0]), source.end_of(lost[-1]), source.text_of(lost)
    placed = _in_place_of(alignment, number, lost)
    letters, shown_letters = source.joined(lost), "".join(map(alignment.page.joined, placed))
    if letters == shown_letters:
        return None
    shown = " ".join(map(alignment.page.text_of, placed))
    if _touches_opaque(alignment, number, lost):  # The words that stand there are the formula's or the embed's.
        shown_letters = shown = ""
    count, shown_count = count_words(text), count_words(shown)
    # A cut can fall inside a word, or join the words on its two sides.
    kept_letters = Prefix.similarity(letters, shown_letters) + Postfix.similarity(letters, shown_letters)
    is_cut = kept_letters >= len(shown_letters) and shown_count <= _WORDS_BESIDE_A_CUT
    is_mostly_gone = count - shown_count >= max(_LOST_WORDS, shown_count)
    has_only_leftovers = set(keys_of(shown)) <= set(keys_of(text)) and count - shown_count >= shown_count + _LOST_WORDS
    if has_only_leftovers or (is_cut and count >= _LOST_WORDS + bool(shown)):
        return Loss(MISSING_TEXT, start, end, f"Missing: {quote(text)}", text, is_removal=True)
    if not shown:
        return Loss(TEXT_CHANGED, start, end, f"Left out: {quote(text)}", text, is_removal=True)
    is_removal = is_mostly_gone or (letters.startswith(shown_letters) and len(lost) > sum(map(len, placed)))
    if exceeds_a_sentence(text):
        return Loss(MISSING_TEXT, start, end, f"Replaced: {quote(text)}", text, shorten(shown), is_removal)
    return Loss(TEXT_CHANGED, start, end, f"Reads differently: {quote(text)}", text, shorten(shown), is_removal)


def _in_place_of(alignment: Alignment, number: int, lost: range) -> list[range]:
    """Returns the page's words that replace the lost ones. A widget after the paragraph is no replacement."""
    block = alignment.source.of_block(number)
    sides = ((lost.start - 1, 1), (lost.stop, -1))
    runs = [alignment.free_run(alignment.partners[word], step) for word, step in sides if word in block]
    return [run for run in dict.fromkeys(runs) if run]


def _touches_opaque(alignment: Alignment, number: int, words: range) -> bool:
    start, end = _stretch_around(alignment, number, words)
    has_image = bool(alignment.source.images_at(number, start, end))  # An image may bring a caption.
    return has_image or any(span.is_opaque for span in alignment.source.spans_at(number, start, end))


def _stretch_around(alignment: Alignment, number: int, words: range) -> tuple[int, int]:
    """Returns the offsets from the end of the word before these words to the start of the word after."""
    source = alignment.source
    block = source.of_block(number)
    start = source.bounds[words.start - 1][1] if words.start - 1 in block else 0
    return start, source.bounds[words.stop][0] if words.stop in block else len(source.blocks[number].text)


@excuse("glued_letters", "The page joins these letters to a formula, as in $n$th.", TEXT_CHANGED)
def _is_glued_to_markup(loss: Loss, post: AlignedPost) -> bool:
    (number, start), (_, end) = loss.start, loss.end
    block = post.alignment.source.blocks[number]
    start -= block.text[start - 1 : start] in ("'", "’", "-")
    spans = post.alignment.source.spans_at(number, start, end)
    is_glued = any(span.is_opaque and (span.end == start or span.start == end) for span in spans)
    return is_glued and loss.is_removal and len(loss.subject) <= _SUFFIX_LETTERS


@excuse("joined_to_a_tag", "The page has these letters in one word with a tag's output.", TEXT_CHANGED, MISSING_TEXT)
def _is_joined_to_a_tag(loss: Loss, post: AlignedPost) -> bool:
    (number, start), (last, end) = loss.start, loss.end
    alignment, source = post.alignment, post.alignment.source
    tags = source.spans_at(number, start, end, SpanKind.EMBED, SpanKind.GENERATED)
    lost = source.within(number, start, end) if tags and number == last else ()
    shown = keys_of(alignment.page.text_between(*alignment.window(number, start, end))) if lost else []

    def is_shown(word: int) -> bool:
        key, (first, stop) = source.keys[word], source.bounds[word]
        before, after = any(tag.end == first for tag in tags), any(tag.start == stop for tag in tags)
        pattern = re.compile(f"{'.*' * before}{re.escape(key)}{'.*' * after}")
        return (before or after) and any(map(pattern.fullmatch, shown))

    return bool(lost) and all(map(is_shown, lost))


@excuse("citation_page", "A citation's style drops the “p.” before its page.", TEXT_CHANGED)
def _is_page_label(loss: Loss, post: AlignedPost) -> bool:
    number, start = loss.start
    return loss.subject in ("p", "pp") and bool(_CITED.search(post.alignment.source.blocks[number].text, 0, start))


@excuse("typeset_sign", "The page shows the sign that these letters spell, as © for (c).", TEXT_CHANGED)
def _is_typeset_as_sign(loss: Loss, post: AlignedPost) -> bool:
    """Whether the page has the sign for these letters. The "(c)" of "501(c)", or after a "(b)", must stay a letter."""
    (number, start), (_, end) = loss.start, loss.end
    alignment, text = post.alignment, post.alignment.source.blocks[number].text
    letters = keys_of(loss.subject)
    if not letters or not set(letters) <= _SPELLED_SIGNS.keys():
        return False
    written = text[max(start - 2, 0) : end + 1].lower()
    shown = alignment.page.text_between(*alignment.window(number, start, end))
    is_letter = "c" in letters and (written[0].isdecimal() or number in post.once(_blocks_after_item_b))
    return not is_letter and all(f"({each})" in written and set(_SPELLED_SIGNS[each]) & set(shown) for each in letters)


def _blocks_after_item_b(post: AlignedPost) -> set[int]:
    blocks = enumerate(post.alignment.source.blocks)
    return {number + step for number, block in blocks if "(b)" in block.text.lower() for step in (0, 1)}


def _find_edited_blocks(alignment: Alignment) -> dict[int, int]:
    """Maps the source's block to the page's. A block of the page stands for one of the source at most."""
    source, page = alignment.source, alignment.page
    lost_at: defaultdict[range, list[int]] = defaultdict(list)
    for number, block in enumerate(source.blocks):
        if not block.is_code and alignment.is_lost_whole(number):
            (first, _), (last, _) = alignment.window(number, 0, len(block.text))
            lost_at[range(first, min(last + 1, len(page.blocks)))].append(number)
    edited: dict[int, int] = {}
    for place, lost in lost_at.items():
        free = [n for n in place if page.of_block(n) and not alignment.has_words_of_post(n)]
        if len(free) <= _MAX_CANDIDATES:
            edited.update(_pair(alignment, lost, free))
    return edited


def _pair(alignment: Alignment, lost: list[int], free: list[int]) -> Iterator[tuple[int, int]]:
    source, page = alignment.source, alignment.page
    if len(lost) == len(free) == 1 and _is_swapped_label(alignment, lost[0], free[0]):
        yield lost[0], free[0]
        return
    for number in lost:
        if not free or exceeds_a_sentence(source.blocks[number].text):
            continue
        letters = source.joined(source.of_block(number))
        alike = (n for n in free if fuzz.ratio(letters, page.joined(page.of_block(n))) >= _EDIT_LIKENESS)
        if (found := next(alike, None)) is not None:
            yield number, found
            free = [n for n in free if n > found]


def _is_swapped_label(alignment: Alignment, number: int, page_number: int) -> bool:
    source, page = alignment.source, alignment.page
    block, shown = source.blocks[number], page.blocks[page_number]
    is_label = Role.HEADING in block.role or block.tag in ("td", "th", "li")
    longest = max(len(source.of_block(number)), len(page.of_block(page_number)))
    if not is_label or shown.tag != block.tag or longest > _LABEL_WORDS:
        return False
    is_last = source.of_block(number).start > alignment.last_found
    return not is_last or (page_number > 0 and _carries_on(page.blocks[page_number - 1], shown))


def _carries_on(previous: Block, block: Block) -> bool:
    """Whether a block is the next item or cell. After a cut post comes the theme's heading, or a link to "…more"."""
    is_sibling = previous.path[:-1] == block.path[:-1] and Role.HEADING not in block.role
    return is_sibling and "…" not in block.text and "..." not in block.text


def _find_lost_emails(alignment: Alignment, number: int) -> Iterator[Span]:
    block = alignment.source.blocks[number]
    for span in block.spans_of(SpanKind.EMAIL):
        shown = alignment.page.text_between(*alignment.window(number, span.start, span.end))
        address = _spelling(block.text_of(span))
        is_shown = address in _spelling(shown) or _MASK.search(shown) or _is_as_often_in(alignment, number, address)
        if not is_shown and not alignment.is_lost_whole(number):  # A lost block is a finding already.
            yield span


def _is_as_often_in(alignment: Alignment, number: int, address: str) -> bool:
    """Counts an address in its whole block, since a word beside it may have been paired with that word inside it."""
    shown = " ".join(alignment.page.blocks[each].text for each in alignment.page_blocks_of(number))
    times = re.compile(rf"(?={re.escape(address)})").findall
    return len(times(_spelling(shown))) >= len(times(_spelling(alignment.source.blocks[number].text)))


def _spelling(text: str) -> str:
    """Gives "ann [at] example [dot] org" the same spelling as the address itself."""
    return f" {' '.join(key for key in keys_of(text) if key not in _SPELLED_IN_EMAILS)} "


CROSS_REFERENCE = Excuse(
    "cross_reference",
    "The code has become a link, which shows the last part of its name.",
    (CODE_ALTERED, MISSING_TEXT, TEXT_CHANGED),
    is_cross_reference,
)
_TAB_LABEL = Excuse("tab_label", "The page gathers the labels of tabs in a row.", (TEXT_CHANGED,), is_gathered_label)
_EXCUSES = (_is_glued_to_markup, _is_joined_to_a_tag, _is_page_label, _is_typeset_as_sign, CROSS_REFERENCE, _TAB_LABEL)
CHECK = Check(_find, (TRUNCATED, MISSING_TEXT, TEXT_CHANGED), _EXCUSES)
