"""The whole comparison: find the body, align it with the source, and run every check."""

import hashlib
from bisect import bisect_right
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from auditor.compare.alignment import Alignment
from auditor.compare.body import find_body
from auditor.compare.code import code_losses
from auditor.compare.diagrams import excuse_diagrams
from auditor.compare.duplicates import duplicate_losses
from auditor.compare.images import image_losses
from auditor.compare.links import check_links
from auditor.compare.loss import Loss, quote, shorten
from auditor.compare.numbering import finding_id, number_losses
from auditor.compare.openings import Openings, is_loadable
from auditor.compare.raw_markup import markup_losses
from auditor.compare.side_by_side import side_by_side
from auditor.compare.text import text_losses
from auditor.compare.title import excuse_title, has_title
from auditor.compare.truncation import fold_truncation
from auditor.compare.words import WordedBlock, Words, split_words
from auditor.model.document import Document, Role, SpanKind
from auditor.model.findings import Finding, Kind, Severity
from auditor.model.results import CodeBlocks, LastLink, Row

_LANDMARK_WORDS = 6
_NEXT_TO_NOTHING = 0.1


@dataclass(frozen=True)
class Expected:
    """What a page should show."""

    document: Document
    title: str | None = None
    title_line: int = 1
    unrendered: Collection[str] = ()  # The kinds of Markdown that the platform shows as they are typed.

    @cached_property
    def worded(self) -> list[WordedBlock]:
        """With the footnotes last. Kept, since a page is compared at each of its readings."""
        notes_last = sorted(self.document.blocks, key=lambda block: Role.NOTE in block.role)
        return [split_words(block, without_opaque=True) for block in notes_last]


@dataclass(frozen=True)
class Comparison:
    findings: tuple[Finding, ...]
    coverage: float
    code_blocks: CodeBlocks
    last_link: LastLink | None
    shows_title: bool
    text_sha256: str
    _alignment: Alignment = field(repr=False)
    _losses: dict[str, Loss] = field(repr=False)  # By the id of each one's finding.
    _page: Document = field(repr=False)

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity is Severity.ERROR]

    @property
    def shows_next_to_nothing(self) -> bool:
        return self.coverage < _NEXT_TO_NOTHING

    @property
    def words_found(self) -> int:
        return len(self._alignment.partners)

    @property
    def words_shown(self) -> int:
        return len(self._alignment.page)

    def loadable_losses(self) -> dict[str, list[str]]:
        """The findings that something which did not load could mend, each with the openings at its place."""
        openings, source = Openings(self._alignment, self._page.blocks), self._alignment.source
        return {id_: openings.at(loss) for id_, loss in self._losses.items() if is_loadable(loss, source)}

    def unchecked(self, ids: Collection[str]) -> "Comparison":
        """With `not_checked` in place of these findings."""
        losses = [
            replace(loss, kind=Kind.NOT_CHECKED, message=f"May be in a part that did not load: {quote(loss.subject)}")
            if id_ in ids
            else loss
            for id_, loss in self._losses.items()
        ]
        findings = number_losses(losses, self._alignment.source)
        others = (finding for finding in self.findings if finding.id not in self._losses)
        return replace(self, findings=_by_line([*findings, *others]), _losses=_by_id(findings, losses))

    def rows(self) -> tuple[Row, ...]:
        return side_by_side(self._alignment, self._losses.values())

    def landmark(self) -> str:
        """The page's last words before the first error, for a screenshot to aim at."""
        starts = [loss.start for loss in self._losses.values() if loss.kind.severity is Severity.ERROR]
        if not starts:
            return ""
        (number, offset), _ = self._alignment.window(starts[0][0], starts[0][1], starts[0][1])
        page = self._alignment.page
        return page.text_of(page.within(number, 0, offset)[-_LANDMARK_WORDS:]) if offset else ""


def compare(expected: Expected, page: Document) -> Comparison:
    shown = [split_words(block) for block in page.blocks]
    written = list(excuse_diagrams(expected.worded, shown))
    source = Words(excuse_title(written, expected.title, page.title, shown))
    alignment = Alignment(source, body := Words(find_body(written, shown)))

    links = list(check_links(alignment))
    losses = [
        *text_losses(alignment),
        *code_losses(alignment),
        *(link.loss for link in links if link.loss),
        *image_losses(alignment),
        *_unchecked(source),
    ]
    losses = _without_echoes(fold_truncation(losses, alignment), source)
    losses += [*duplicate_losses(alignment), *markup_losses(alignment, expected.unrendered)]
    losses.sort(key=lambda loss: loss.start)
    findings = number_losses(losses, source)
    shows_title = bool(expected.title and has_title(expected.title, page.title, shown))
    if expected.title and not shows_title:
        message = f"The title {quote(expected.title)} appears nowhere on the page"
        findings.append(whole_post_finding(Kind.TITLE_MISMATCH, message, expected.title_line, page.title))

    return Comparison(
        findings=_by_line(findings),
        coverage=_coverage(alignment, findings),
        code_blocks=CodeBlocks(*(sum(block.is_code for block in side.blocks) for side in (source, body))),
        last_link=LastLink(shorten(links[-1].text), links[-1].is_present) if links else None,
        shows_title=shows_title,
        text_sha256=_hash_of_post(alignment),
        _alignment=alignment,
        _losses=_by_id(findings, losses),
        _page=page,
    )


def _by_line(findings: list[Finding]) -> tuple[Finding, ...]:
    return tuple(sorted(findings, key=lambda finding: finding.source_line))


def _by_id(findings: list[Finding], losses: list[Loss]) -> dict[str, Loss]:
    return {finding.id: loss for finding, loss in zip(findings, losses, strict=False)}  # The title's has no loss.


def whole_post_finding(kind: Kind, message: str, line: int = 1, page_text: str = "") -> Finding:
    return Finding(
        id=finding_id(kind, message),
        kind=kind,
        severity=kind.severity,
        source_line=line,
        end_line=line,
        message=message,
        page_text=shorten(page_text) or None,
    )


def _unchecked(source: Words) -> Iterator[Loss]:
    """Each embed, and the formulas together: a paper may have a thousand."""
    formulas = []
    for number, block in enumerate(source.blocks):
        for span in block.spans_of(SpanKind.EMBED, SpanKind.FORMULA):
            text = block.text[span.start : span.end] or span.target
            message = f"An embed cannot be compared: {quote(text)}"
            loss = Loss(Kind.NOT_CHECKED, (number, span.start), (number, span.end), message, text)
            if span.kind is SpanKind.EMBED:
                yield loss
            else:
                formulas.append(loss)
    if formulas:
        what = (
            "A formula cannot be compared:"
            if len(formulas) == 1
            else f"{len(formulas)} formulas cannot be compared, from"
        )
        yield replace(formulas[0], message=f"{what} {quote(formulas[0].subject)}")


def _without_echoes(losses: list[Loss], source: Words) -> list[Loss]:
    """One loss, one finding: a lost paragraph takes its links along, and a lost row its other cells."""
    passages = sorted((loss for loss in losses if loss.kind is Kind.MISSING_TEXT), key=lambda loss: loss.start)
    altered = sorted((loss for loss in losses if loss.kind is Kind.CODE_ALTERED), key=lambda loss: loss.start)

    def lies_in(loss: Loss, others: list[Loss]) -> bool:
        index = bisect_right(others, loss.end, key=lambda other: other.start) - 1
        return index >= 0 and others[index].start < loss.end and loss.start < others[index].end

    echoed_by = {Kind.MISSING_LINK: passages, Kind.CODE_ALTERED: passages, Kind.TEXT_CHANGED: altered}
    kept = [
        loss
        for loss in losses
        if loss.kind is not Kind.MISSING_TEXT and not lies_in(loss, echoed_by.get(loss.kind, []))
    ]
    return [*kept, *_rows_joined(passages, source)]


def _rows_joined(passages: list[Loss], source: Words) -> list[Loss]:
    def row_of(loss: Loss) -> object:
        block = source.blocks[loss.start[0]]
        return block.path[-2] if block.tag in ("td", "th") and len(block.path) > 1 else loss

    joined: list[Loss] = []
    for loss in passages:
        if joined and row_of(joined[-1]) == row_of(loss) and joined[-1].end[0] + 1 == loss.start[0]:
            subject = f"{joined[-1].subject} | {loss.subject}"
            joined[-1] = replace(joined[-1], end=loss.end, subject=subject, message=f"Missing: {quote(subject)}")
        else:
            joined.append(loss)
    return joined


def _coverage(alignment: Alignment, findings: list[Finding]) -> float:
    if not alignment.source:
        return float(all(finding.severity is not Severity.ERROR for finding in findings))
    return len(alignment.partners) * 10_000 // len(alignment.source) / 10_000  # Never rounded up to 1.


def _hash_of_post(alignment: Alignment) -> str:
    """Of the blocks that hold the post's words, so that a counter or an advertisement does not change it."""
    page = alignment.page
    blocks = (block for n, block in enumerate(page.blocks) if not alignment.taken.isdisjoint(page.of_block(n)))
    return hashlib.sha256("\n".join(block.text for block in blocks).encode(errors="replace")).hexdigest()
