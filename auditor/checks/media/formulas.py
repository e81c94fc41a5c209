"""Checks that each formula is typeset at its place, and from the same TeX where the page keeps that."""

import html
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from auditor.align.gaps import Gap, Gaps
from auditor.align.image_pairs import ImagePair
from auditor.align.post import AlignedPost
from auditor.align.words import Position
from auditor.checks.engine.check import NOT_CHECKED, Check, Loss, first_of, quote, shorten, unchecked_span
from auditor.checks.media.embeds import why_not_drawn
from auditor.checks.structure.raw_markup import RAW_MARKUP
from auditor.checks.text.meaning import MEANING_CHANGED
from auditor.model.document import Image, SpanKind
from auditor.model.findings import Kind, Severity

MISSING_FORMULA = Kind(
    "missing_formula",
    Severity.ERROR,
    meaning="A formula is gone, or shows its renderer's error",
    remedy="Correct the TeX if the page shows an error. Otherwise write the formula in a way that the platform keeps.",
    mended_by_waiting=True,
    mended_by_republishing=True,
    supersedes=(NOT_CHECKED,),
)
_NOT_TYPESET = MISSING_FORMULA.varied(mended_by_republishing=False)
_RAW_TEX = RAW_MARKUP.varied(mended_by_republishing=False, supersedes=(NOT_CHECKED,))  # The site lacks a renderer.

_SMALL_DRAWING = "<svg>"  # The page script's hint for a drawing of an icon's size.
_RENDERER = re.compile(r"katex|mathjax|temml|latex|\btex\b|\bmath", re.IGNORECASE)

_DELIMITED = re.compile(r"(?:\$+|\\{1,2}[(\[])(?P<inside>.*?)(?:\$+|\\{1,2}[)\]])", re.DOTALL)
_COMMAND = re.compile(
    r"\\(?:[A-Za-z]+\{|(?:(?:var)?(?i:alpha|beta|gamma|delta|epsilon|zeta|eta|theta|kappa|lambda|mu|nu|xi|pi|rho|sigma|tau"
    r"|phi|chi|psi|omega)|approx|c?dots?|cap|cup|equiv|exists|forall|[dt]?frac|[gln]eq?|in|infty|int|[KL]aTeX|ldots|left"
    r"|lim|ln|log|max|min|nabla|partial|pm|prod|(?i:rightarrow)|sim|sin|cos|tan|sqrt|subset|sum|times|to)(?![A-Za-z\\]))"
)
_SCRIPTED = re.compile(r"[\w)}]\^[-\w{(]|\w_\{|\b[A-Za-z]_\w\b")
_WORD = re.compile(r"[^\W\d_]{3}")
_ALGEBRA = re.compile(r"[A-Za-z](?:\([^()]+\))?$|(?=.*[A-Za-z]).*[\w)] ?[-+=<>/] ?[\w(]")  # x, f(x), or 2a + 1
_DEFINITIONS = re.compile(r"\W*\\(?:(?:re)?newcommand|def|DeclareMathOperator|require)\b")
_LAYOUT = re.compile(
    r"\\(?:begin|end|label|tag)\*?\{[^{}]*\}|\\(?:displaystyle|qquad|quad)\b|\{#[^{}]*\}|<!\[CDATA\[|\]\]>"
)
_LONGEST_KEPT = 4000  # The page script cuts it here.
# What is left of TeX when it is shown raw, even after Markdown has eaten the backslash of its delimiters.
_RAW_SIGN = re.compile(r"\\[A-Za-z(\[]|[$^]|_\{")


class _Fate(Enum):
    RAW = auto()
    FAILED = auto()
    GONE = auto()
    UNCLEAR = auto()


@dataclass(frozen=True)
class _Formula:
    unchecked: Loss  # Its place and its text, as `not_checked` gives them.
    is_tex: bool  # Otherwise it may be two prices, and is right when it is shown as typed.

    def loss(self, kind: Kind, what_happened: str, page_text: str = "") -> Loss:
        has_text = self.unchecked.subject != "<math>"  # A Word draft's formula has none to quote.
        message = f"{f'The formula {quote(self.unchecked.subject)}' if has_text else 'A formula'} {what_happened}"
        return replace(self.unchecked, kind=kind, message=message, page_text=shorten(page_text) or None)


def _find(post: AlignedPost) -> Iterator[Loss]:
    if not (formulas := list(_formulas_of(post))):
        return
    excuse = why_not_drawn(post.snapshot, _RENDERER)
    defines_macros = any("\\newcommand" in block.text for block in post.alignment.source.blocks)  # Pandoc expands them.
    errors, raw, unchecked = list[Loss](), [], []
    for gap, neighbours in _by_gap(formulas, post).items():
        errors += () if defines_macros else _other_formulas(gap, neighbours)
        for formula, fate, page_text in _fates(gap, neighbours):
            if fate is _Fate.FAILED:
                errors += [formula.loss(_NOT_TYPESET, "is not typeset: the page shows its renderer's error", page_text)]
            elif fate is _Fate.UNCLEAR or excuse:
                cause = excuse or "what the page has at its place is not known to be a formula"
                unchecked.append(formula.loss(NOT_CHECKED, f"was not checked: {cause}"))
            elif fate is _Fate.RAW:
                loss = formula.loss(_RAW_TEX, "is shown as raw TeX", page_text)
                raw.append(replace(loss, page_span=_place_on_page(loss, post)))
            else:
                errors.append(formula.loss(MISSING_FORMULA, _say_gone(len(neighbours))))
    if raw:  # The count is part of the id, so that accepting this finding does not accept a further formula.
        errors.append(replace(first_of(raw, "formulas"), subject=f"tex {len(raw)} {raw[0].subject}"))
    yield from errors
    if unchecked:
        yield first_of(unchecked, "formulas")


def _place_on_page(loss: Loss, post: AlignedPost) -> tuple[Position, Position] | None:
    """Returns the stretch of the page that shows a formula's TeX raw."""
    page = post.alignment.page
    raw = [
        (number, start, min(end, len(text)))
        for number, start, end in page.stretches(*post.alignment.window(*loss.start, loss.end[1]))
        if _RAW_SIGN.search((text := page.blocks[number].text)[start:end])
    ]
    return ((raw[0][0], raw[0][1]), (raw[-1][0], raw[-1][2])) if raw else None


def _other_formulas(gap: Gap, formulas: Sequence[_Formula]) -> Iterator[Loss]:
    typeset = gap.spans_of(SpanKind.FORMULA)
    for formula, span in zip(formulas, typeset, strict=True) if len(formulas) == len(typeset) else ():
        if not span.error and not _says_the_same(formula.unchecked.subject, span.target):
            loss = formula.loss(MEANING_CHANGED, "says something else on the page", span.target)
            yield replace(loss, shown=span.target)


def formula_pictures(post: AlignedPost) -> Iterator[ImagePair]:
    """Yields the images that the page shows in place of formulas, since they must load too."""
    formulas = list(_formulas_of(post))
    if not formulas or not any(block.images for block in post.alignment.page.blocks):
        return
    for gap, neighbours in _by_gap(formulas, post).items():
        if not gap.source_images and not gap.spans_of(SpanKind.FORMULA) and len(gap.images) == len(neighbours):
            for formula, image in zip(neighbours, gap.images, strict=True):
                yield ImagePair(formula.unchecked.start, Image(0, formula.unchecked.subject), image)


def _by_gap(formulas: Sequence[_Formula], post: AlignedPost) -> dict[Gap, list[_Formula]]:
    gaps = post.once(Gaps)
    by_gap: defaultdict[Gap, list[_Formula]] = defaultdict(list)
    for formula in formulas:
        (number, start), (_, end) = formula.unchecked.start, formula.unchecked.end
        if not gaps.is_lost_with_its_text(number, start) and not _only_defines_macros(formula.unchecked.subject):
            by_gap[gaps.at(number, start, end)].append(formula)
    return by_gap


def _formulas_of(post: AlignedPost) -> Iterator[_Formula]:
    for number, block in enumerate(post.alignment.source.blocks):
        for span in block.spans_of(SpanKind.FORMULA):
            unchecked = unchecked_span(number, block, span)
            yield _Formula(unchecked, _is_tex(unchecked.subject, block.text[span.end : span.end + 1]))


def _fates(gap: Gap, formulas: Sequence[_Formula]) -> Iterator[tuple[_Formula, _Fate, str]]:
    """Yields each formula of one gap that is not known to be typeset, with its fate and the page's text for it."""
    typeset = gap.spans_of(SpanKind.FORMULA)
    # Where the counts differ, a surplus on the page goes to the last formula.
    for index, span in enumerate(typeset):
        if span.error or span.is_pending:
            yield formulas[min(index, len(formulas) - 1)], _Fate.FAILED if span.error else _Fate.UNCLEAR, span.error
    pictures = max(len(gap.images) - gap.source_images, 0) + len(gap.spans_of(SpanKind.EMBED))
    pictures += sum(hint.text == _SMALL_DRAWING for hint in gap.hints)
    if len(rest := formulas[len(typeset) :]) <= pictures:
        return
    if _RAW_SIGN.search(gap.text):
        yield from ((formula, _Fate.RAW, gap.text) for formula in _likeliest_raw(formulas, len(rest), gap.text))
    else:
        fate = _Fate.UNCLEAR if _has_symbols(gap.text) else _Fate.GONE
        yield from ((each, fate, "") for each in rest[pictures:] if each.is_tex or fate is _Fate.GONE)


def _likeliest_raw(formulas: Sequence[_Formula], count: int, text: str) -> list[_Formula]:
    """Picks `count` of a place's formulas as the raw ones, and first those whose TeX is in the text."""
    shown = "".join(filter(str.isalnum, text))
    ranked = sorted(formulas, key=lambda each: "".join(filter(str.isalnum, each.unchecked.subject)) not in shown)
    return sorted((each for each in ranked[:count] if each.is_tex), key=lambda each: each.unchecked.start)


def _has_symbols(text: str) -> bool:
    """Whether a text could be a formula in ordinary letters, as Pandoc writes a simple one."""
    return any(character.isalnum() or unicodedata.category(character) in ("Sm", "So") for character in text)


def _say_gone(neighbours: int) -> str:
    if neighbours == 1:
        return "is gone: the page has nothing at its place"
    return f"or one beside it is gone: the source has {neighbours} formulas there, and the page has fewer"


def _is_tex(written: str, following: str) -> bool:
    """Whether a formula is surely TeX. `following` is the character after it, which tells `$HOME/$USER` from one."""
    if not (found := _DELIMITED.fullmatch(written)):
        return True  # An environment, a fence or a template tag says that it holds a formula.
    inside = found["inside"].strip()
    if _COMMAND.search(inside):
        return True
    if written.endswith("$") and re.match(r"[A-Za-z0-9_{(]", following):
        return False
    return bool(_SCRIPTED.search(inside) or (not _WORD.search(inside) and _ALGEBRA.match(inside)))


def _only_defines_macros(written: str) -> bool:
    """Whether a formula only defines macros, so that it draws nothing."""
    return bool(_DEFINITIONS.match(written))


def _says_the_same(written: str, kept: str) -> bool:
    """Whether the TeX that a page keeps of a formula is the source's. If either is unknown, it is taken to be."""
    if not written.startswith(("$", "\\")) or kept.startswith("<") or len(kept) >= _LONGEST_KEPT:
        return True
    return _symbols(written) == _symbols(kept)


def _symbols(tex: str) -> list[str]:
    return re.findall(r"[^\W_]|[-+=<>/^]", _LAYOUT.sub("", html.unescape(tex)))


CHECK = Check(_find, (MISSING_FORMULA,))
