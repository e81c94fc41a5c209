"""Joins the rows of a post's views into lines, each with the source and a cell for every view."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from auditor.model.document import Location
from auditor.model.evidence import MarkedText, Row
from auditor.model.faults import is_kept_out, is_open_leak
from auditor.model.results import Result, State, evidence_of
from auditor.reports.html.tones import Tone, gravity, tone_of_finding

_LEAK = "leak"  # It stands for a finding's id where a stranger reads a restricted post, which is no finding.
_MARKUP_BYTES = 200  # About what the template puts round one cell.
_Tones = Mapping[str, Tone]  # By finding id.


class Piece(NamedTuple):
    text: str
    tone: Tone | None


@dataclass
class Cell:
    text: str = ""
    pieces: list[Piece] = field(default_factory=list)
    images: list[Piece] = field(default_factory=list)
    remark: str = ""  # It stands in for text that the view lacks.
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
    def bytes(self) -> int:
        return sum(
            len(cell.text.encode(errors="replace")) + _MARKUP_BYTES for cell in [self.source, *self.views] if cell
        )


def lines_of(result: Result, view_names: Sequence[str]) -> list[Line]:
    tones = {name: _tones_of(result, name) for name in view_names}
    joined: defaultdict[tuple[tuple[int, int], int], dict[str, Row]] = defaultdict(dict)
    for name in view_names:
        evidence, page_only = evidence_of(result.views[name]), 0
        for row in evidence.rows if evidence else ():
            page_only = 0 if row.source else page_only + 1
            joined[row.position, page_only][name] = row
    lines = [_line(result, joined[key], tones) for key in sorted(joined)]
    return [
        line
        for line in lines
        if line.tone or any(cell and (cell.text or cell.images) for cell in [line.source, *line.views])
    ]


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
    if cell.text or cell.images or not first.source:
        return cell
    if is_kept_out(result, name) or tone is Tone.INTENDED:
        cell.remark = "behind the paywall"
    else:
        cell.remark = "not on the page" if tone or result.views[name].state is State.ABSENT else "nothing lost"
    return cell


def _cell(passages: Sequence[tuple[MarkedText, _Tones]]) -> Cell:
    """The passages have one text, and each brings its own view's marks."""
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
