"""The source and each view side by side where they differ, with all else folded."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby

from auditor.model.results import Result, evidence_of
from auditor.reports import wording
from auditor.reports.html.labels import reader
from auditor.reports.html.lines import Line, lines_of
from auditor.reports.html.tones import Tone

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


@dataclass
class Section:
    lines: list[Line]  # Empty if the file has no room for them.
    fold: str | None = None  # What the fold says. With none, the lines are shown at once.
    tone: Tone | None = None


class Texts:
    def __init__(self, result: Result, allowed_bytes: int) -> None:
        has_evidence = any(map(evidence_of, result.views.values()))
        names = [name for name, view in result.views.items() if view.observed] if has_evidence else []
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
    """What is shown at once gets its room first, and the folds share what remains."""
    for index, section in enumerate(sections):
        for count, line in enumerate(() if section.fold else section.lines, 1):
            allowed_bytes -= line.bytes
            # The cut falls only after a marked line, so that every post shows at least its first.
            if allowed_bytes < 0 and line.tone:
                rest = [*section.lines[count:], *(each for later in sections[index + 1 :] for each in later.lines)]
                kept = [Section([] if each.fold else each.lines, each.fold) for each in sections[:index]]
                return [
                    *kept,
                    Section(section.lines[:count]),
                    *([Section([], f"{_counted(rest)} more")] if rest else []),
                ]
    for fold in (section for section in sections if section.fold):
        if (cost := sum(line.bytes for line in fold.lines)) > allowed_bytes:
            fold.lines = []
        else:
            allowed_bytes -= cost
    return sections
