"""Sets the source and each view side by side where they differ, and folds all else."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import NamedTuple

from auditor.checks.appearance import SCREENS
from auditor.model.document import Location
from auditor.model.evidence import MarkedText, Row
from auditor.model.faults import is_kept_out, is_open_leak
from auditor.model.results import COPIES, Result, State, View, evidence_of
from auditor.reports import wording
from auditor.reports.fault_names import label_of
from auditor.reports.html.labels import Tone, gravity, reader, tone_of_finding

_LEAK = "leak"  # It stands for a finding's id where a stranger reads a restricted post, which is no finding.
_MARKUP_BYTES = 200  # About what the template puts round one cell.
_Tones = Mapping[str, Tone]  # By finding id.
ROWS_OF_ONE_FINDING = 4  # They show how a long loss begins. The rest of it is folded.
_CONTEXT_ROWS = 1
_LEAST_FOLDED_ROWS = 2  # A fold's own line takes the room of one row.
_FOLD_REMARKS = {
    None: "unchanged",
    Tone.BAD: "with the same fault",
    Tone.WARN: "with the same warning",
    Tone.INTENDED: "behind the paywall, as intended",
    Tone.ACCEPTED: "with the same accepted finding",
}


class Piece(NamedTuple):
    text: str
    tone: Tone | None


@dataclass
class Cell:
    text: str = ""
    pieces: list[Piece] = field(default_factory=list)
    images: list[Piece] = field(default_factory=list)
    remark: str = ""  # It stands in for text that the view lacks, or says what is wrong with what it has.
    tone: Tone | None = None


@dataclass
class Line:
    location: Location | None
    source: Cell | None  # None where only a page has the text.
    views: list[Cell]  # Empty where every view agrees with the source.
    finding_ids: set[str]
    tone: Tone | None
    is_code: bool
    is_heading: bool
    anchors: list[str] = field(default_factory=list)  # The ids of the findings that link to this line.

    @property
    def cells(self) -> list[Cell]:
        return [self.source, *self.views] if self.source else self.views

    @property
    def bytes(self) -> int:
        return sum(len(cell.text.encode(errors="replace")) + _MARKUP_BYTES for cell in self.cells)


def lines_of(result: Result, view_names: Sequence[str]) -> list[Line]:
    tones = {name: _tones_of(result, name) for name in view_names}
    joined: defaultdict[tuple[tuple[int, int], int], dict[str, Row]] = defaultdict(dict)
    for name in view_names:
        evidence, page_only = evidence_of(result.views[name]), 0
        for row in evidence.rows if evidence else ():
            page_only = 0 if row.source else page_only + 1
            joined[row.position, page_only][name] = row
    lines = [_line(result, joined[key], tones) for key in sorted(joined)]
    return [line for line in lines if line.tone or any(cell.text or cell.images for cell in line.cells)]


def _tones_of(result: Result, view_name: str) -> _Tones:
    tones = {each.id: tone_of_finding(result, view_name, each) for each in result.views[view_name].findings}
    return {id_: tone for id_, tone in tones.items() if tone is not Tone.NOTE} | {_LEAK: Tone.BAD}


def _line(result: Result, rows: dict[str, Row], tones: dict[str, _Tones]) -> Line:
    first = next(iter(rows.values()))
    marked = {name: _marked_by(result, name, row) & tones[name].keys() for name, row in rows.items()}
    own_tones = {name: _gravest(tones[name][each] for each in marked.get(name, ())) for name in tones}
    tone = _gravest(own_tones.values())
    sources = [(row.source, tones[name]) for name, row in rows.items() if row.source]
    source = _cell(sources) if sources else None
    if source and tone and not (source.text or source.images):
        source.remark = "an embed"
    views = [_view_cell(result, name, rows.get(name), first, tones[name], own_tones[name]) for name in tones]
    return Line(
        location=first.location,
        source=source,
        views=views if tone or not sources else [],
        finding_ids=set().union(*marked.values()),
        tone=tone,
        is_code=first.is_code,
        is_heading=first.is_heading,
    )


def _marked_by(result: Result, view_name: str, row: Row) -> set[str]:
    ids = {mark.id for passage in (row.source, row.page) if passage for mark in passage.marks}
    return ids | {_LEAK} if row.source and row.page.text and is_open_leak(result, view_name) else ids


def _view_cell(result: Result, name: str, row: Row | None, first: Row, tones: _Tones, tone: Tone | None) -> Cell:
    cell = _cell([(row.page, tones)]) if row else Cell()
    cell.tone = tone
    if row and row.source and cell.text and is_open_leak(result, name):
        cell.pieces = [Piece(cell.text, Tone.BAD)]
    if row and tone:
        cell.remark = _why_marked(result.views[name], row)
    if cell.text or cell.images or not first.source:
        return cell
    if is_kept_out(result, name) or tone is Tone.INTENDED:
        cell.remark = "behind the paywall"
    else:
        cell.remark = "not on the page" if tone or result.views[name].state is State.ABSENT else "nothing lost"
    return cell


def _why_marked(view: View, row: Row) -> str:
    """Names the faults of what the page does have, where its words alone would look right."""
    of_images, of_text = {image.id for image in row.page.images}, {mark.id for mark in row.page.marks}
    unseen = (each for each in view.findings if each.id in of_images or (each.id in of_text and each.kind in SCREENS))
    return ", ".join(dict.fromkeys(label_of(finding).lower() for finding in unseen))


def _cell(passages: Sequence[tuple[MarkedText, _Tones]]) -> Cell:
    """Makes one cell of passages that have the same text, each with its own view's marks."""
    text, images = passages[0][0].text, passages[0][0].images
    marks = [(mark, tones[mark.id]) for passage, tones in passages for mark in passage.marks if mark.id in tones]
    marks = [(mark, tone) for mark, tone in marks if tone is not Tone.INTENDED]
    edges = sorted({0, len(text), *(min(edge, len(text)) for mark, _ in marks for edge in (mark.start, mark.end))})
    pieces = [
        Piece(text[start:end], _gravest(tone for mark, tone in marks if mark.start <= start and end <= mark.end))
        for start, end in pairwise(edges)
    ]
    image_tones = (
        _gravest(tones.get(image.id or "") for passage, tones in passages for image in passage.images[n : n + 1])
        for n in range(len(images))
    )
    return Cell(text, pieces, [Piece(image.name, tone) for image, tone in zip(images, image_tones, strict=True)])


def _gravest(tones: Iterable[Tone | None]) -> Tone | None:
    return min((tone for tone in tones if tone), key=gravity, default=None)


@dataclass
class Section:
    lines: list[Line]  # Empty if the file has no room for them.
    fold: str | None = None  # What the fold says. With none, the lines are shown at once.
    tone: Tone | None = None


class Texts:
    def __init__(self, result: Result, allowed_bytes: int) -> None:
        has_evidence = any(map(evidence_of, result.views.values()))
        names = [name for name, view in result.views.items() if view.observed] if has_evidence else []
        names = [name for name in names if name not in COPIES or evidence_of(result.views[name])]
        self.headings = [reader(result, name) for name in names]
        lines = lines_of(result, names)
        self.sections = _within(allowed_bytes, _sections(lines)) if any(line.tone for line in lines) else []
        # A finding links to the first line that it marks.
        self.linked: set[str] = set()
        for line in (line for section in self.sections for line in section.lines):
            line.anchors = sorted(line.finding_ids - self.linked)
            self.linked |= line.finding_ids


def _sections(lines: list[Line]) -> list[Section]:
    rows_so_far: Counter[str] = Counter()
    shown = set()
    for index, line in enumerate(lines):
        rows_so_far.update(line.finding_ids)
        allowed = 1 if line.tone is Tone.INTENDED else ROWS_OF_ONE_FINDING
        if any(rows_so_far[each] <= allowed for each in line.finding_ids):
            around = range(max(index - _CONTEXT_ROWS, 0), min(index + _CONTEXT_ROWS + 1, len(lines)))
            shown |= {index, *(other for other in around if not lines[other].tone)}
    # Text that only the page has is its theme's, unless it is marked or stands next to a loss.
    kept = [(index in shown, line) for index, line in enumerate(lines) if index in shown or line.source or line.tone]
    sections = []
    for (is_shown, tone), run in groupby(kept, lambda pair: (pair[0], None if pair[0] else pair[1].tone)):
        members = [line for _, line in run]
        if is_shown or len(members) < _LEAST_FOLDED_ROWS:
            sections.append(Section(members))
        else:
            sections.append(Section(members, f"{_counted(members)} {_FOLD_REMARKS[tone]}", tone))
    return sections


def _counted(lines: list[Line]) -> str:
    code = sum(line.is_code for line in lines)
    passages = [wording.counted(len(lines) - code, "passage")] if code < len(lines) else []
    return " and ".join([*passages, *([f"{wording.counted(code, 'line')} of code"] if code else [])])


def _within(allowed_bytes: int, sections: list[Section]) -> list[Section]:
    """Cuts the sections down to a size. What is shown at once gets its room first, and the folds share the rest."""
    for index, section in enumerate(sections):
        for count, line in enumerate(() if section.fold else section.lines, 1):
            allowed_bytes -= line.bytes
            # The cut falls only after a marked line, so that every post shows at least its first.
            if allowed_bytes < 0 and line.tone:
                rest = [*section.lines[count:], *(each for later in sections[index + 1 :] for each in later.lines)]
                kept = [Section([] if each.fold else each.lines, each.fold) for each in sections[:index]]
                left_out = [Section([], f"{_counted(rest)} more")] if rest else []
                return [*kept, Section(section.lines[:count]), *left_out]
    for fold in (section for section in sections if section.fold):
        if (cost := sum(line.bytes for line in fold.lines)) > allowed_bytes:
            fold.lines = []
        else:
            allowed_bytes -= cost
    return sections
