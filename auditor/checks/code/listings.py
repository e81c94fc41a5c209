"""Compares code line by line and character by character."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from rapidfuzz import fuzz

from auditor.align.alignment import Alignment
from auditor.align.code_lines import CodeLine, lines_of, page_lines_for
from auditor.align.post import AlignedPost
from auditor.align.runs import gaps, shared_runs
from auditor.align.words import squeeze
from auditor.checks.engine.check import Check
from auditor.checks.engine.loss import Loss, quote, shorten
from auditor.model.document import Span, SpanKind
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

# The next four numbers only choose between `code_altered` and `missing_code`, which are both errors.
# With this likeness of characters, out of 100, a line is the source's, altered, and not another line.
_LIKENESS = 60
# Less is enough where one line stands exactly in the place of one other.
_LIKENESS_IN_PLACE = 30
# A shorter line, such as "end" or "});", is inside other lines by chance.
_DISTINCT_CHARACTERS = 4
# An altered line is looked for among this many, since a highlighter adds only a label or two before it.
_LINES_SEARCHED = 4
_TAB_SIZES = (4, 8, 2)


def _find(post: AlignedPost) -> Iterator[Loss]:
    alignment = post.alignment
    used_lines: set[CodeLine] = set()
    used_blocks: set[int] = set()
    for number, block in enumerate(alignment.source.blocks):
        if block.is_code:
            yield from _block_losses(alignment, number, used_lines, used_blocks)
        else:
            for span in block.spans_of(SpanKind.CODE):
                yield from _inline_losses(alignment, number, span)


def _block_losses(
    alignment: Alignment, number: int, used_lines: set[CodeLine], used_blocks: set[int]
) -> Iterator[Loss]:
    block, page = alignment.source.blocks[number], alignment.page
    if not (wanted := lines_of(number, block)):
        return
    candidates = page_lines_for(alignment, number, {line.key for line in wanted})
    shown = [line for line in candidates if line not in used_lines]
    runs = shared_runs([line.key for line in wanted], [line.key for line in shown])
    pairs = [(wanted[run.source + step], shown[run.page + step]) for run in runs for step in range(run.size)]
    used_lines.update(line for _, line in pairs)
    losses = [
        loss
        for lost, placed in gaps(runs, len(wanted), len(shown))
        if lost
        for loss in _line_losses(wanted[lost.start : lost.stop], shown[placed.start : placed.stop])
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
    elif len(holders) > 1 or holders & used_blocks:
        how = f"split in {len(holders)}" if len(holders) > 1 else "merged with the one before"
        message = f"A code block is {how}, with nothing lost: {quote(block.text)}"
        yield Loss(CODE_SPLIT, start, end, message, block.text)
    used_blocks.update(holders)


def _line_losses(lost: Sequence[CodeLine], placed: Sequence[CodeLine]) -> Iterator[Loss]:
    """`placed` are the page's lines that stand where the `lost` ones should."""
    wanted, shown = "".join(line.key for line in lost), "".join(line.key for line in placed)
    text = "\n".join(line.text for line in lost)
    if wanted in shown:
        holder = next((line for line in placed if wanted in line.key), None)
        if len(lost) > 1 and (holder or len(placed) < len(lost)):
            yield _loss(CODE_ALTERED, lost, f"Lines of code run together: {quote(text)}", holder or placed[0])
        elif holder and not _is_only_labelled(wanted, holder.key):
            yield _loss(CODE_ALTERED, lost, f"Code was altered: {quote(text)}", holder)
        return
    if len(lost) == len(placed) == 1 and fuzz.ratio(wanted, shown) >= _LIKENESS_IN_PLACE:
        yield _loss(CODE_ALTERED, lost, f"Code was altered: {quote(text)}", placed[0])
        return
    for is_missing, run in groupby(_altered_versions(lost, placed), lambda pair: pair[1] is None):
        lines, versions = zip(*run, strict=True)
        text = quote("\n".join(line.text for line in lines))
        if is_missing:
            what = "A line of code is" if len(lines) == 1 else f"{len(lines)} lines of code are"
            yield _loss(MISSING_CODE, lines, f"{what} missing: {text}")
        else:
            yield _loss(CODE_ALTERED, lines, f"Code was altered: {text}", versions[0])


def _altered_versions(
    lost: Sequence[CodeLine], placed: Sequence[CodeLine]
) -> Iterator[tuple[CodeLine, CodeLine | None]]:
    position = 0
    for line in lost:
        nearby = range(position, min(position + _LINES_SEARCHED, len(placed)))
        index = next((n for n in nearby if _is_alike(line.key, placed[n].key)), None)
        yield line, None if index is None else placed[index]
        if index is not None:  # Where lines ran together, the same line of the page holds the next one too.
            position = index + (line.key not in placed[index].key)


def _is_alike(wanted: str, shown: str) -> bool:
    return (len(wanted) >= _DISTINCT_CHARACTERS and wanted in shown) or fuzz.ratio(wanted, shown) >= _LIKENESS


def _is_only_labelled(code: str, line: str) -> bool:
    """Whether the line has nothing but the code and a prompt or a copy button's label."""
    return bool(re.fullmatch(r"\$?(?:copy(?:code|toclipboard)?|copied!?)?", line.replace(code, "", 1).lower()))


def _loss(kind: Kind, lines: Sequence[CodeLine], message: str, shown: CodeLine | None = None) -> Loss:
    start, end = (lines[0].block, lines[0].start), (lines[-1].block, lines[-1].start + len(lines[-1].text))
    return Loss(kind, start, end, message, "".join(line.key for line in lines), shorten(shown.text) if shown else None)


def _indentation_losses(pairs: Sequence[tuple[CodeLine, CodeLine]]) -> Iterator[Loss]:
    """A step in or out must still be one. How wide it is does not matter."""
    for (before, shown_before), (line, shown) in pairwise(pairs):
        if (before.text, line.text) == (shown_before.text, shown.text):
            continue
        steps, shown_steps = _steps(before, line), _steps(shown_before, shown)
        if 0 not in steps and steps.isdisjoint(shown_steps):
            yield _loss(CODE_ALTERED, [line], f"Code lost its indentation at {quote(line.text)}")
            return


def _steps(before: CodeLine, after: CodeLine) -> set[int]:
    """Returns 1 for a step in, -1 for a step out and 0 for none, at each usual width of a tab."""

    def indent(line: CodeLine, tab_size: int) -> int:
        return len(line.text[: len(line.text) - len(line.text.lstrip())].expandtabs(tab_size))

    changes = (indent(after, size) - indent(before, size) for size in _TAB_SIZES)
    return {(change > 0) - (change < 0) for change in changes}


def _inline_losses(alignment: Alignment, number: int, span: Span) -> Iterator[Loss]:
    code = alignment.source.blocks[number].text[span.start : span.end]
    shown = alignment.page.text_between(*alignment.window(number, span.start, span.end))
    if code in shown or squeeze(code) in squeeze(shown):
        return
    words = alignment.source.within(number, span.start, span.end)
    if found := alignment.found(words):  # Its first or last word may be glued to a neighbour.
        holder = alignment.page.blocks[alignment.page.block_of[found[0]]].text
        start = alignment.page.bounds[found[0]][0]
        if squeeze(code) in squeeze(holder[max(start - len(code), 0) : start + 2 * len(code)]):
            return
    message = f"Inline code was altered: {quote(code)}"
    yield Loss(CODE_ALTERED, (number, span.start), (number, span.end), message, code, shorten(shown) or None)


CHECK = Check(_find, (MISSING_CODE, CODE_ALTERED, CODE_AS_TEXT, CODE_SPLIT))
