"""Code, compared line by line and character by character."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from rapidfuzz import fuzz

from auditor.align.alignment import Alignment
from auditor.align.post import AlignedPost
from auditor.align.runs import gaps, shared_runs
from auditor.align.words import squeeze
from auditor.checks.check import Check
from auditor.checks.loss import Loss, quote, shorten
from auditor.model.document import Block, Span, SpanKind
from auditor.model.findings import Kind, Severity

MISSING_CODE = Kind(
    "missing_code",
    Severity.ERROR,
    meaning="A code block or a line of one",
    remedy="Put the code back, in the platform's own kind of code block.",
    mended_by_waiting=True,
    mended_by_republishing=True,
    withholds_text=True,
)
CODE_ALTERED = Kind(
    "code_altered",
    Severity.ERROR,
    meaning="A character changed, in a block or inline; lines run together; or a step of indentation lost",
    remedy="Paste the code again, into a code block, where the editor leaves it as typed.",
    mended_by_waiting=True,
    mended_by_republishing=True,
    includes=("text_changed",),
)
CODE_AS_TEXT = Kind(
    "code_as_text",
    Severity.WARNING,
    meaning="Code is whole, but shown as prose",
    remedy="Mark the text as code in the platform's editor.",
    mended_by_waiting=False,
    mended_by_republishing=True,
)
CODE_SPLIT = Kind(
    "code_split",
    Severity.INFO,
    meaning="A code block is split or merged, with nothing lost",
    remedy="Nothing is lost. Join or part the blocks if it bothers you.",
    mended_by_waiting=False,
    mended_by_republishing=False,
)

# Instructions to a site generator, which it takes out of the code that it shows.
_DIRECTIVES = re.compile(
    r"\{%-?\s*(?:end)?raw\s*-?%\}"  # Liquid's escape
    r"|(?<=\{\{[<%])/\*|\*/(?=[>%]\}\})"  # Hugo's escape
    r"|(?://|#|<!--|\{?/\*)\s*(?:highlight-(?:next-line|line|start|end)|\[!code [^\]]*\]|\(\d+\)!).*"
    r"|^\s*-+8<-+ .*|^#!\w+ "  # MkDocs's snippets, and the language of inline code
)
_GUTTER = re.compile(r"\s*(\d+)[:|.]?")
_LIKENESS = 60  # Of 100: from here a line is the source's, altered, and not another line.
_TAB_SIZES = (4, 8, 2)


@dataclass(frozen=True, slots=True)
class _Line:
    block: int
    start: int
    text: str
    key: str


def _find(post: AlignedPost) -> Iterator[Loss]:
    alignment = post.alignment
    claimed: set[_Line] = set()
    shared: set[int] = set()
    for number, block in enumerate(alignment.source.blocks):
        if block.is_code:
            yield from _block_losses(alignment, number, claimed, shared)
        else:
            for span in block.spans_of(SpanKind.CODE):
                yield from _inline_losses(alignment, number, span)


def _lines(number: int, block: Block) -> list[_Line]:
    lines = (_Line(number, m.start(), m[0], _key(m[0])) for m in re.finditer(".+", block.text))
    return [line for line in lines if line.key]


def _key(code: str) -> str:
    return squeeze(_DIRECTIVES.sub("", code))


def _without_gutter(lines: list[_Line], source_keys: set[str]) -> list[_Line]:
    """Line numbers that are text, at the start of each line or on lines of their own."""
    first = _GUTTER.match(lines[0].text) if lines and lines[0].key not in source_keys else None
    if not first or len(first[1]) > 9:
        return lines
    number, stripped = int(first[1]), []
    for line in lines:
        if found := re.match(rf"\s*{number}(?:[:|]|\.(?= ))?", line.text):
            number += 1
            line = _Line(line.block, line.start, line.text[found.end() :], _key(line.text[found.end() :]))
        stripped += [line] if line.key else []
    helps = sum(line.key in source_keys for line in stripped) >= sum(line.key in source_keys for line in lines)
    return stripped if helps else lines


def _candidates(alignment: Alignment, number: int, keys: set[str]) -> list[_Line]:
    page = alignment.page
    (first, start), (last, _) = alignment.window(number, 0, len(alignment.source.blocks[number].text))
    own = alignment.page_blocks_of(number)
    if own and not all(map(str.isalnum, keys)):  # Lines of punctuation may have been split off next to it.
        first, start, last = max(first, own[0] - 2), start and first >= own[0] - 2, min(last, own[-1] + 3)
    between = [n for n in range(first + bool(start), last) if not own or not page.of_block(n) or own[0] < n < own[-1]]
    free = [n for n in between if page.blocks[n].is_code or not page.of_block(n)]
    return [line for n in sorted({*own, *free}) for line in _without_gutter(_lines(n, page.blocks[n]), keys)]


def _block_losses(alignment: Alignment, number: int, claimed: set[_Line], shared: set[int]) -> Iterator[Loss]:
    block, page = alignment.source.blocks[number], alignment.page
    if not (ours := _lines(number, block)):
        return
    candidates = _candidates(alignment, number, {line.key for line in ours})
    theirs = [line for line in candidates if line not in claimed]
    runs = shared_runs([line.key for line in ours], [line.key for line in theirs])
    pairs = [(ours[run.source + step], theirs[run.page + step]) for run in runs for step in range(run.size)]
    claimed.update(line for _, line in pairs)
    losses = [
        loss
        for lost, placed in gaps(runs, len(ours), len(theirs))
        if lost
        for loss in _line_losses(ours[lost.start : lost.stop], theirs[placed.start : placed.stop])
    ]
    start, end = (number, -1), (number, len(block.text))
    if not pairs and [loss.kind for loss in losses] == [MISSING_CODE]:
        yield Loss(MISSING_CODE, start, end, f"A code block is missing: {quote(block.text)}", block.text)
        return
    if losses := losses or list(_indentation_losses(pairs)):
        yield from losses
        return
    holders = {line.block for _, line in pairs} or set(alignment.page_blocks_of(number))
    if not all(page.blocks[holder].is_code for holder in holders):
        yield Loss(CODE_AS_TEXT, start, end, f"Code is shown as prose: {quote(block.text)}", block.text)
    elif len(holders) > 1 or holders & shared:
        how = f"split in {len(holders)}" if len(holders) > 1 else "merged with the one before"
        message = f"A code block is {how}, with nothing lost: {quote(block.text)}"
        yield Loss(CODE_SPLIT, start, end, message, block.text)
    shared.update(holders)


def _line_losses(lost: Sequence[_Line], placed: Sequence[_Line]) -> Iterator[Loss]:
    ours, theirs = "".join(line.key for line in lost), "".join(line.key for line in placed)
    text = "\n".join(line.text for line in lost)
    if ours in theirs:
        holder = next((line for line in placed if ours in line.key), None)
        if len(lost) > 1 and (holder or len(placed) < len(lost)):
            yield _loss(CODE_ALTERED, lost, f"Lines of code run together: {quote(text)}", holder or placed[0])
        elif holder and not _is_only_labelled(ours, holder.key):
            yield _loss(CODE_ALTERED, lost, f"Code was altered: {quote(text)}", holder)
        return
    if placed and len(lost) == len(placed) == 1 and _is_alike(ours, theirs, _LIKENESS / 2):
        yield _loss(CODE_ALTERED, lost, f"Code was altered: {quote(text)}", placed[0])
        return
    for is_missing, run in groupby(_counterparts(lost, placed), lambda pair: pair[1] is None):
        lines, shown = zip(*run, strict=True)
        text = quote("\n".join(line.text for line in lines))
        if is_missing:
            what = "A line of code is" if len(lines) == 1 else f"{len(lines)} lines of code are"
            yield _loss(MISSING_CODE, lines, f"{what} missing: {text}")
        else:
            yield _loss(CODE_ALTERED, lines, f"Code was altered: {text}", shown[0])


def _counterparts(lost: Sequence[_Line], placed: Sequence[_Line]) -> Iterator[tuple[_Line, _Line | None]]:
    position = 0
    for line in lost:
        nearby = range(position, min(position + 4, len(placed)))
        index = next((n for n in nearby if _is_alike(line.key, placed[n].key, _LIKENESS)), None)
        yield line, None if index is None else placed[index]
        if index is not None:  # Where lines ran together, the same line of the page holds the next one too.
            position = index + (len(placed[index].key) < 1.5 * len(line.key))


def _is_alike(ours: str, theirs: str, likeness: float) -> bool:
    return (len(ours) > 3 and ours in theirs) or fuzz.ratio(ours, theirs) >= likeness


def _is_only_labelled(code: str, line: str) -> bool:
    """A copy button's label or a prompt, on the same line as the code."""
    return bool(re.fullmatch(r"\$?(?:copy(?:code|toclipboard)?|copied!?)?", line.replace(code, "", 1).lower()))


def _loss(kind: Kind, lines: Sequence[_Line], message: str, shown: _Line | None = None) -> Loss:
    start, end = (lines[0].block, lines[0].start), (lines[-1].block, lines[-1].start + len(lines[-1].text))
    return Loss(kind, start, end, message, "".join(line.key for line in lines), shorten(shown.text) if shown else None)


def _indentation_losses(pairs: Sequence[tuple[_Line, _Line]]) -> Iterator[Loss]:
    """A step in or out must still be one. How wide it is does not matter."""
    for (before, shown_before), (line, shown) in pairwise(pairs):
        if (before.text, line.text) == (shown_before.text, shown.text):
            continue
        ours, theirs = _steps(before, line), _steps(shown_before, shown)
        if 0 not in ours and ours.isdisjoint(theirs):
            yield _loss(CODE_ALTERED, [line], f"Code lost its indentation at {quote(line.text)}")
            return


def _steps(before: _Line, after: _Line) -> set[int]:
    def indent(line: _Line, tab_size: int) -> int:
        return len(line.text[: len(line.text) - len(line.text.lstrip())].expandtabs(tab_size))

    changes = (indent(after, size) - indent(before, size) for size in _TAB_SIZES)
    return {(change > 0) - (change < 0) for change in changes}


def _inline_losses(alignment: Alignment, number: int, span: Span) -> Iterator[Loss]:
    code = alignment.source.blocks[number].text[span.start : span.end]
    shown = alignment.page.text_between(*alignment.window(number, span.start, span.end))
    if code in shown or _key(code) in _key(shown):
        return
    words = alignment.source.within(number, span.start, span.end)
    if found := alignment.found(words):  # Its first or last word may be glued to a neighbour.
        holder = alignment.page.blocks[alignment.page.block_of[found[0]]].text
        start = alignment.page.bounds[found[0]][0]
        if _key(code) in _key(holder[max(start - len(code), 0) : start + 2 * len(code)]):
            return
    message = f"Inline code was altered: {quote(code)}"
    yield Loss(CODE_ALTERED, (number, span.start), (number, span.end), message, code, shorten(shown) or None)


CHECK = Check(_find, (MISSING_CODE, CODE_ALTERED, CODE_AS_TEXT, CODE_SPLIT))
