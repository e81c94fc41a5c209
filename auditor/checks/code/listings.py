"""Compares listings line by line and character by character."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from rapidfuzz import fuzz

from auditor.align.alignment import Alignment
from auditor.align.code_lines import CodeLine, lines_of, page_lines_for, pieces_of, spaced
from auditor.align.post import AlignedPost
from auditor.align.runs import gaps, shared_runs
from auditor.align.words import squeeze
from auditor.checks.engine.check import Check, Loss, excuse, quote, shorten
from auditor.checks.engine.ids import digest
from auditor.model.document import SpanKind
from auditor.model.findings import Kind, Severity

MISSING_CODE = Kind(
    "missing_code",
    Severity.ERROR,
    meaning="A code block, or a line of one, is lost",
    remedy="Put the code back, in the platform's own kind of code block.",
    mended_by_waiting=True,
    mended_by_republishing=True,
    withholds_text=True,
)
CODE_ALTERED = Kind(
    "code_altered",
    Severity.ERROR,
    meaning="A character, a space or the indentation of code has changed, or lines are added or run together",
    remedy="Paste the code again, into a code block, where the editor leaves it as typed.",
    mended_by_waiting=True,
    mended_by_republishing=True,
    includes=("text_changed",),
)
CODE_AS_TEXT = Kind(
    "code_as_text",
    Severity.ERROR,
    meaning="Code is whole, but shown as prose",
    remedy="Mark the text as code in the platform's editor.",
    mended_by_republishing=True,
)
CODE_SPLIT = Kind(
    "code_split",
    Severity.INFO,
    meaning="A code block is split or merged, with nothing lost",
    remedy="Nothing is lost. Join or part the blocks if it bothers you.",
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
    losses: list[Loss] = []
    added: list[CodeLine] = []
    for lost, placed in gaps(runs, len(wanted), len(shown)):
        lines = shown[placed.start : placed.stop]
        if lost:
            instead = _hash_of(lines)
            written = wanted[lost.start : lost.stop]
            edit = (_text_of(written), _text_of(lines)) if len(written) == len(lines) else None
            losses += (replace(loss, shown=instead, edit=edit) for loss in _line_losses(written, lines))
        else:
            added += (line for line in lines if page.blocks[line.block].is_code)
    start, end = (number, -1), (number, len(block.text))
    if not pairs and [loss.kind for loss in losses] == [MISSING_CODE]:
        message = f"A code block is missing: {quote(block.text)}"
        yield Loss(MISSING_CODE, start, end, message, block.text, shown=losses[0].shown)
        return
    layout = [list(_indentation_losses(pairs)), list(_spacing_losses(pairs))]
    if reported := losses or [each[0] for each in layout if each]:
        # Only the gravest faults of a listing are reported, so their marks must hold the others too.
        others = digest("", _hash_of(added), [(loss.subject, loss.page_text) for each in layout for loss in each])
        for loss in reported:
            is_all = loss.kind is CODE_ALTERED and not (added or any(layout))
            yield replace(loss, shown=f"{loss.shown or ''} {others}", edit=loss.edit if is_all else None)
        return
    labelled = {line.key for line in wanted} - {line.key for line, _ in pairs}
    yield from _added_lines(alignment, pairs, [line for line in shown if not _is_one_of(labelled, line)])
    holders = {line.block for _, line in pairs} or set(alignment.page_blocks_of(number))
    if not all(page.blocks[holder].is_code for holder in holders):
        yield Loss(CODE_AS_TEXT, start, end, f"Code is shown as prose: {quote(block.text)}", block.text)
    elif len(holders) > 1 or holders & used_blocks:
        how = f"split in {len(holders)}" if len(holders) > 1 else "merged with the one before"
        message = f"A code block is {how}, with nothing lost: {quote(block.text)}"
        yield Loss(CODE_SPLIT, start, end, message, block.text)
    used_blocks.update(holders)


def _text_of(lines: Sequence[CodeLine]) -> str:
    return "\n".join(line.text for line in lines)


def _hash_of(lines: Sequence[CodeLine]) -> str:
    return digest("", [pieces_of(line.text) for line in lines])


def _line_losses(lost: Sequence[CodeLine], placed: Sequence[CodeLine]) -> Iterator[Loss]:
    """Yields the losses among the `lost` lines. `placed` are the page's lines that stand where those should."""
    wanted, shown = "".join(line.key for line in lost), "".join(line.key for line in placed)
    text = _text_of(lost)
    if wanted in shown:
        holder = next((line for line in placed if wanted in line.key), None)
        if len(lost) > 1 and (holder or len(placed) < len(lost)):
            yield _loss(CODE_ALTERED, lost, f"Lines of code run together: {quote(text)}", holder or placed[0])
        elif holder and not (_is_only_labelled(wanted, holder.key) and spaced(text) in spaced(holder.text)):
            yield _loss(CODE_ALTERED, lost, f"Code was altered: {quote(text)}", holder)
        return
    if len(lost) == len(placed) == 1 and fuzz.ratio(wanted, shown) >= _LIKENESS_IN_PLACE:
        yield _loss(CODE_ALTERED, lost, f"Code was altered: {quote(text)}", placed[0])
        return
    for is_missing, run in groupby(_altered_versions(lost, placed), lambda pair: pair[1] is None):
        lines, versions = zip(*run, strict=True)
        text = quote(_text_of(lines))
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


def _is_one_of(codes: Collection[str], line: CodeLine) -> bool:
    return any(code in line.key and _is_only_labelled(code, line.key) for code in codes if code != line.key)


def _loss(kind: Kind, lines: Sequence[CodeLine], message: str, shown: CodeLine | None = None) -> Loss:
    subject = "".join(line.key for line in lines)
    return Loss(kind, lines[0].start, lines[-1].end, message, subject, shorten(shown.text) if shown else None)


def _spacing_losses(pairs: Sequence[tuple[CodeLine, CodeLine]]) -> Iterator[Loss]:
    for line, shown in pairs:
        if line.text != shown.text and pieces_of(line.text) != pieces_of(shown.text):
            yield _loss(CODE_ALTERED, [line], f"Code gained or lost a space: {quote(line.text)}", shown)


def _added_lines(
    alignment: Alignment, pairs: Sequence[tuple[CodeLine, CodeLine]], shown: Sequence[CodeLine]
) -> Iterator[Loss]:
    page, written_as = alignment.page, {partner: line for line, partner in pairs}
    holders = {line.block for line in written_as if page.blocks[line.block].is_code}
    before = pairs[0][0] if pairs else None
    for is_added, run in groupby(
        (line for line in shown if line.block in holders), lambda line: line not in written_as
    ):
        lines = list(run)
        if before and is_added:
            text, place = _text_of(lines), before.start
            message = f"The page has code that is not in the source, beside {quote(before.text)}"
            page_span = lines[0].start, lines[-1].end
            yield Loss(CODE_ALTERED, place, place, message, text, shorten(text), page_span=page_span, shown=text)
        else:
            before = written_as[lines[-1]]


def _indentation_losses(pairs: Sequence[tuple[CodeLine, CodeLine]]) -> Iterator[Loss]:
    """Yields the lines whose indentation no longer steps in or out as it did. The step's width does not matter."""
    for (before, shown_before), (line, shown) in pairwise(pairs):
        if (before.text, line.text) == (shown_before.text, shown.text):
            continue
        steps, shown_steps = _steps(before, line), _steps(shown_before, shown)
        if 0 not in steps and steps.isdisjoint(shown_steps):
            yield _loss(CODE_ALTERED, [line], f"Code lost its indentation at {quote(line.text)}")


def _steps(before: CodeLine, after: CodeLine) -> set[int]:
    """Returns 1 for a step in, -1 for a step out and 0 for none, at each usual width of a tab."""

    def indent(line: CodeLine, tab_size: int) -> int:
        return len(line.text[: len(line.text) - len(line.text.lstrip())].expandtabs(tab_size))

    changes = (indent(after, size) - indent(before, size) for size in _TAB_SIZES)
    return {(change > 0) - (change < 0) for change in changes}


@excuse("merged_listings", "The lines are those of the listing beside it.", CODE_ALTERED)
def _is_from_another_listing(loss: Loss, post: AlignedPost) -> bool:
    number, blocks = loss.start[0], post.alignment.source.blocks
    holders = set(post.alignment.page_blocks_of(number))
    keys: set[str] = set()
    for step in (-1, 1):
        other = number + step
        while 0 <= other < len(blocks) and holders.issuperset(post.alignment.page_blocks_of(other)):
            keys.update(line.key for line in lines_of(other, blocks[other]))
            other += step
    return _adds_only(keys, loss)


@excuse("code_output", "The generator runs this code, or includes a file in it.", CODE_ALTERED)
def _is_generated(loss: Loss, post: AlignedPost) -> bool:
    own_and_next = post.alignment.source.blocks[loss.start[0] : loss.start[0] + 2]
    return bool(loss.page_span) and any(block.spans_of(SpanKind.GENERATED) for block in own_and_next)


def optional_lines(post: AlignedPost) -> set[str]:
    """Returns the keys of the source's lines that some generators take out or hide."""
    blocks = post.expected.document.blocks
    directives = (block.text_of(span) for block in blocks for span in block.spans_of(SpanKind.OPTIONAL))
    return {squeeze(line) for text in directives for line in text.split("\n")}


@excuse("printed_directive", "The source has this line, and some generators take it out.", CODE_ALTERED)
def _is_directive(loss: Loss, post: AlignedPost) -> bool:
    return _adds_only(post.once(optional_lines), loss)


@excuse("code_label", "The source's fence gives the listing this name or language.", CODE_ALTERED)
def _is_label(loss: Loss, post: AlignedPost) -> bool:
    info = post.alignment.source.blocks[loss.start[0]].path[-1].classes.removeprefix("language-")
    label = re.escape("_".join(loss.subject.lower().split()))
    return bool(loss.page_span and re.search(rf"""(?:^|[=:"'\[]){label}(?:$|[_,:"'\]])""", info))


@excuse("shown_fence", "The source asks for the cell to be shown with its fences.", CODE_ALTERED)
def _is_fence_of_a_cell(loss: Loss, post: AlignedPost) -> bool:
    is_cell = post.alignment.source.blocks[loss.start[0]].path[-1].classes.startswith("language-{{")
    return is_cell and bool(loss.page_span) and all(line.lstrip()[:3] == "```" for line in loss.subject.split("\n"))


@excuse("annotation_number", "The line starts with the number of the note that the source gives it.", CODE_ALTERED)
def _has_only_annotations(loss: Loss, post: AlignedPost) -> bool:
    number = loss.start[0]
    block, wanted = post.alignment.source.blocks[number], lines_of(number, post.alignment.source.blocks[number])
    marks = (each for each in post.expected.document.markup if each.in_code)
    notes = {each.line: found[1] for each in marks if (found := re.search(r"<(\d+)>", each.text))}
    shown = page_lines_for(post.alignment, number, {line.key for line in wanted}) if notes else []
    return len(shown) == len(wanted) and all(
        partner.text.removeprefix(notes.get(block.line_at(line.start[1]), "")).rstrip() == line.text.rstrip()
        for line, partner in zip(wanted, shown, strict=True)
    )


def _adds_only(lines: set[str], loss: Loss) -> bool:
    return bool(loss.page_span) and lines.issuperset(map(squeeze, loss.subject.split("\n")))


_EXCUSES = (
    _is_from_another_listing,
    _is_generated,
    _is_directive,
    _is_label,
    _is_fence_of_a_cell,
    _has_only_annotations,
)
CHECK = Check(_find, (MISSING_CODE, CODE_ALTERED, CODE_AS_TEXT, CODE_SPLIT), _EXCUSES)
