"""Finds the small differences that change what a post says: those in a quantity, a sign or a negation."""

import re
import string
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from rapidfuzz import fuzz

from auditor.align.passages import Difference, Excerpt, Passage
from auditor.align.post import AlignedPost
from auditor.align.words import count_words
from auditor.checks.engine.check import Check, Excuse, Loss, quote, shorten
from auditor.checks.text.vocabulary.negations import count_prefixed, find_negations
from auditor.checks.text.vocabulary.quantities import Category, Term, find_terms
from auditor.model.document import Role, SpanKind
from auditor.model.findings import Kind, Severity

MEANING_CHANGED = Kind(
    "meaning_changed",
    Severity.ERROR,
    meaning="A number, power, unit, currency or rating differs, or a sign that is no punctuation; a “not” is lost or "
    "gained; text is struck out on one side only; a task's tick, a formula or a value's column differs",
    remedy="Publish the post again. If the difference stays, write this place in a way that the platform keeps.",
    mended_by_waiting=True,  # A script may count a figure up, or typeset it.
    mended_by_republishing=True,
    supersedes=("text_changed", "missing_text"),
)

_FEW_WORDS = 2  # Where more words than this are gone, the fault is lost text, whatever the words were.
_SMALL_EDIT_WORDS = 4  # A longer rewording may say the same with or without a "not".
_BARS_OF_A_TABLE = 3  # With this many, a paragraph may be a table to another Markdown.
_LIKENESS = 70  # With this likeness of letters, out of 100, a reworded block is still an edit of the source's.
# The platform may replace any part of a template tag, an address or a tag that the source's reader did not know.
_UNREAD_SYNTAX = re.compile(r"[{}]|[\w[]\[|\]\]|\]\(|://|</?[A-Za-z]")
_MENTION = re.compile(r"(?<!\w)[@#]\w")
_NUMBERING = re.compile(r"[\s(#*]*\d+(?:\.\d+)*[.):、]?\s|\s*[>+*~-]\s|-(?=[a-z]{3})")  # A theme may draw these itself.
_SIGNED = re.compile(r"[-+−–<>=!≤≥≠±≈√~×÷/]{1,3}\s?[-−]?[$£€]?\.?\d|[-./~]{1,3}[a-z]")
_SYMBOL_CATEGORIES = ("So", "Sm", "Pi", "Pf")


def _find(post: AlignedPost) -> Iterator[Loss]:
    for passage in post.passages:
        judge = _Judge(passage)
        for difference in passage.differences:
            source, page, start, end = difference.source, difference.page, difference.start, difference.end
            for change, excuse in judge.changes_in(difference):
                texts = f"{change} in {quote(source.in_context)}", f"{change} {source.text}", shorten(page.in_context)
                edit = (source.text, page.text) if source.keys == page.keys else None  # Only its signs differ.
                yield Loss(MEANING_CHANGED, start, end, *texts, instead=page.text, edit=edit, excused_by=excuse)


class _Judge:
    """Says which of a passage's differences change its meaning. It reads each side's text at most once."""

    def __init__(self, passage: Passage) -> None:
        self._passage = passage
        self._named: set[Term] = set()

    def changes_in(self, difference: Difference) -> Iterator[tuple[str, str]]:
        """Yields each change with the name of its excuse, up to the first change that has none."""
        source, page = difference.source, difference.page
        if not _is_edit(difference) or _is_only_padded(source, page):
            return
        excuse = "heading_marks" if Role.HEADING in self._passage.block.role and _is_decorated(source, page) else ""
        excuse = "unread_syntax" if not difference.has_unknown_text and _has_unread_syntax(difference) else excuse
        if change := self._changed_negation(difference):
            yield change, excuse
            return
        written, shown = _overlapping(self._source_terms, source), _overlapping(self._page_terms, page)
        for category in Category:
            candidates = [term for term in shown if term.category is category]
            expected = [term for term in written if term.category is category]
            missing, extra = _unmatched(expected, candidates)
            # Of several signs, the first may only have lost its place in a word, as the colon of "D:Shop" has.
            for term in missing if category is Category.SIGN else missing[:1]:
                if term not in self._named and not _is_accounted_for(term, extra, difference):
                    why = excuse or self._excuse_for(term, extra, difference)
                    verb = "differs" if extra else "is lost"
                    yield f"The {category} {quote(source.whole[term.start : term.end])} {verb}", why
                    if not why:
                        self._named.add(term)
                        return
        if change := _gained_sign(written, shown, difference):
            yield change, excuse

    def _excuse_for(self, term: Term, replacements: list[Term], difference: Difference) -> str:
        """Names the way in which the page may still say a term that it lacks, if there is one."""
        source, page = difference.source, difference.page
        if difference.has_unknown_text and not replacements:
            return "beside_markup"
        numbering = None if self._passage.block.tag in ("td", "th") else _NUMBERING.match(source.whole)
        is_drawn = _may_be_drawn(term, source.whole[term.start : term.end]) or (
            numbering and term.end <= numbering.end()
        )
        is_restyled = term.category is not Category.NAME and _has_other_symbol(page, source)
        return "" if replacements else "drawn_sign" if is_drawn else "other_symbol" if is_restyled else ""

    def _changed_negation(self, difference: Difference) -> str | None:
        source, page = difference.source, difference.page
        if "".join(source.keys) == "".join(page.keys) or (
            difference.has_unknown_text and not difference.has_lost_words
        ):
            return None
        if max(count_words(source.text), count_words(page.text)) > _SMALL_EDIT_WORDS:
            return None
        in_source, on_page = self._negations
        lost = [span for span in in_source if span[0] < source.end and span[1] > source.start]
        gained = [span for span in on_page if span[0] < page.end and span[1] > page.start]
        by_prefix = count_prefixed(source.keys, page.keys) - count_prefixed(page.keys, source.keys)
        here, in_all = len(lost) - len(gained) + by_prefix, len(in_source) - len(on_page) + by_prefix
        if not here or (not in_all and self._has_moved_nearby(difference)):
            return None
        # Words before or after the whole block may be a label of the theme's.
        if here < 0 and not source.keys and (source.start == 0 or source.end == len(source.whole)):
            return "A negation was added" if len(page.keys) <= _FEW_WORDS else None
        return "A negation is lost" if here > 0 else "A negation was added"

    def _has_moved_nearby(self, difference: Difference) -> bool:
        """Whether the words around it hold as many negations on both sides, as "not to go" and "to not go" do."""
        return len(find_negations(difference.source.in_context)) == len(find_negations(difference.page.in_context))

    @cached_property
    def _negations(self) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
        return find_negations(self._passage.source_text), find_negations(self._passage.page_text)

    @cached_property
    def _source_terms(self) -> list[Term]:
        block = replace(self._passage.block, text=self._passage.source_text)
        return find_terms(block.text_without((span for span in block.spans if span.kind is not SpanKind.LINK), "\0"))

    @cached_property
    def _page_terms(self) -> list[Term]:
        return find_terms(self._passage.page_text)


def _is_edit(difference: Difference) -> bool:
    """Whether few words differ. The check of words reports any larger change."""
    source, page = difference.source, difference.page
    if count_words(source.text) - count_words(page.text) > _FEW_WORDS:
        return False
    is_whole_block = source.text == source.whole and difference.has_lost_words
    is_reworded = is_whole_block and max(len(_other_words(source, page)), len(_other_words(page, source))) > _FEW_WORDS
    return not is_reworded or fuzz.ratio(source.text, page.text) >= _LIKENESS


def _is_only_padded(source: Excerpt, page: Excerpt) -> bool:
    """Whether the page only keeps runs of spaces, as it does between the columns of a listing."""
    return "  " in page.text and re.sub(r"\s+", " ", page.text) == re.sub(r"\s+", " ", source.text)


def _is_accounted_for(term: Term, replacements: list[Term], difference: Difference) -> bool:
    """Whether the page has an unmatched term after all, or has other words there, which another check reports."""
    source, page, is_sign = difference.source, difference.page, term.category is Category.SIGN
    written = source.whole[term.start : term.end]
    is_elsewhere = not _is_inside(term, source) and not any(_is_inside(other, page) for other in replacements)
    if is_elsewhere or (written == "-" and _is_kept(written, source, page)):
        return True
    if difference.has_unknown_text:  # What the platform put there may stick to the term.
        return (is_sign and difference.has_lost_words) or written in page.text
    # A number in words, such as "one", is often no quantity. One in digits may have become a subscript.
    is_restyled = term.category is Category.NUMBER and (written.isalpha() or written in _numerals(page.text))
    is_reworded = term.category is not Category.NAME and bool(_other_words(page, source))
    return not replacements and (is_restyled or is_reworded or (is_sign and _is_kept(written, source, page)))


def _overlapping(terms: Sequence[Term], excerpt: Excerpt) -> Sequence[Term]:
    """Returns the terms in an excerpt or touching it, since the words at its edges may be units or parts of names."""
    first = bisect_left(terms, excerpt.start, key=lambda term: term.end)
    return terms[first : bisect_right(terms, excerpt.end, key=lambda term: term.start)]


def _unmatched(written: list[Term], shown: list[Term]) -> tuple[list[Term], list[Term]]:
    """Pairs equal terms in order, and returns those that are left on each side."""
    missing, extra, position = [], [], 0
    for term in written:
        found = next((n for n in range(position, len(shown)) if shown[n].readings & term.readings), None)
        if found is None:
            missing.append(term)
        else:
            extra += shown[position:found]
            position = found + 1
    return missing, extra + shown[position:]


def _other_words(excerpt: Excerpt, other: Excerpt) -> list[str]:
    """Returns the words, apart from numbers, that only the first excerpt has."""
    if "".join(excerpt.keys) == "".join(other.keys):  # A lost sign joins the words on its two sides.
        return []
    words, shared = ([key.strip(string.digits) for key in each.keys] for each in (excerpt, other))
    return [word for word in words if word.isalpha() and word not in shared]


def _has_unread_syntax(difference: Difference) -> bool:
    """Whether the source has syntax here that no dialect has read, such as a command, a table's row or a mention."""
    source, page = difference.source, difference.page
    is_command = "".join(source.keys) != "".join(page.keys) and not set("\\@|").isdisjoint(source.text)
    is_row = "|" in source.text and source.whole.count("|") >= _BARS_OF_A_TABLE
    is_mention = difference.touches_link and bool(_MENTION.search(source.whole, source.start, source.end + 1))
    return is_command or is_row or is_mention or bool(_UNREAD_SYNTAX.search(source.text))


def _is_kept(sign: str, source: Excerpt, page: Excerpt) -> bool:
    """Whether the page has the sign in other surroundings, or has made a new item or cell of it."""
    return page.text.count(sign) >= source.text.count(sign) or (
        sign in "-+>|" and page.text.count("\n") > source.text.count("\n")
    )


def _may_be_drawn(term: Term, written: str) -> bool:
    """Whether a platform may put a picture in the term's place, as it does for an emoji."""
    return term.category is Category.TICK or (term.category is Category.RATING and written[0] > "✯")


def _is_decorated(source: Excerpt, page: Excerpt) -> bool:
    """Whether the page only puts a section's number before a heading, or an anchor's sign after it."""
    is_numbered = source.start == 0 and page.text.endswith(source.text)
    return is_numbered or (source.end == len(source.whole) and page.text.rstrip("#¶§ ") == source.text)


def _numerals(text: str) -> list[str]:
    return re.findall(r"\d+(?:[.,]\d+)*", unicodedata.normalize("NFKC", text))


def _has_other_symbol(page: Excerpt, source: Excerpt) -> bool:
    return any(unicodedata.category(c) in _SYMBOL_CATEGORIES and c not in "“”‘’" for c in {*page.text} - {*source.text})


def _is_inside(term: Term, excerpt: Excerpt) -> bool:
    return excerpt.start < term.end and term.start < excerpt.end


def _is_punctuation(term: Term, source: Excerpt, page: Excerpt) -> bool:
    """Whether a sign on the page is a bullet, a quotation's ">" or a dash that the source has too."""
    is_dash = "-" in term.readings and any(unicodedata.category(c) == "Pd" for c in source.text)
    return is_dash or (term.start == 0 and bool(_NUMBERING.match(page.whole)))


def _is_added(sign: Term, source: Excerpt, page: Excerpt) -> bool:
    """Whether a new sign belongs to the number or the word after it. A theme's own signs stand apart, or at the end."""
    written = page.whole[sign.start : sign.end]
    is_attached = _SIGNED.match(page.whole, sign.start) or page.whole[sign.start - 1 : sign.end].rstrip("+").isdecimal()
    return bool(is_attached) and page.text.count(written) > source.text.count(written)


def _gained_sign(written: Sequence[Term], shown: Sequence[Term], difference: Difference) -> str | None:
    """Names a sign or a unit that the page has added to the author's numbers or names, which no theme does."""
    source, page = difference.source, difference.page
    if difference.has_unknown_text or _other_words(source, page) or _has_other_symbol(source, page):
        return None
    numbers = [sum(term.category is Category.NUMBER for term in terms) for terms in (written, shown)]
    for category in (Category.SIGN, Category.UNIT, Category.NAME):
        _, extra = _unmatched(*([term for term in terms if term.category is category] for terms in (written, shown)))
        extra = [term for term in extra if _is_inside(term, page) and not _is_punctuation(term, source, page)]
        extra = [term for term in extra if category is not Category.SIGN or _is_added(term, source, page)]
        if extra and numbers[0] == numbers[1] and not _other_words(page, source):
            return f"A {category} has changed" if category is Category.NAME else f"A {category} was added"
    return None


_EXCUSES = {
    "unread_syntax": "The source has a template's or a link's signs here, which the generator may replace.",
    "heading_marks": "The page only puts a number before a heading, or an anchor's sign after it.",
    "beside_markup": "It stands beside code, a formula or a tag, and the page has no other in its place.",
    "drawn_sign": "It is a tick, a rating or a list's marker, which a theme may draw itself.",
    "other_symbol": "The page has another symbol here, which may be its typeset form.",
}
CHECK = Check(_find, (MEANING_CHANGED,), tuple(Excuse(*each, (MEANING_CHANGED,)) for each in _EXCUSES.items()))
