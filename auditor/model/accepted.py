"""The entries of `accepted.yaml`, and which findings they cover."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from auditor.model.findings import Finding

FILE_NAME = "accepted.yaml"
EVERY_POST = "*"
ABSENCES = ("gone", "not_published")  # Which of the two a missing post gets depends only on what a run remembers.
NEVER_ACCEPTED = ("paywall_too_late",)  # It makes a post `exposed`.
ANY = "any "  # In an entry for `EVERY_POST`, a mark with this prefix covers any number of faults of one habit.
MARK = re.compile(r"[0-9a-f]{12}-[0-9]{1,9}-[0-9a-f]{3}-[0-9a-f]{3}(?:-[0-9a-f]{12}){0,2}")
_NARROW_HABIT = re.compile(ANY + "[0-9a-f]{12}")


@dataclass(frozen=True, slots=True, kw_only=True, order=True)
class Entry:
    source: str  # Its path from the file's folder, the id of a post that has no file, or `EVERY_POST`.
    post: str = ""  # Its id, if several posts of the site have that source.
    site: str = ""  # The live site's host. Empty for a built folder.
    kind: str
    quote: str = ""
    reason: str = ""
    id: str
    marks: tuple[str, ...] = ()  # As a finding has them. For `EVERY_POST`, as `shared_marks` gives them.
    # A run that lacks one of these cannot tell that the fault is gone.
    signed_in: bool = False
    with_links: bool = False


@dataclass(frozen=True, slots=True, order=True)
class Narrowing:
    """An entry that 2.0 wrote, and the more exact marks that are to replace its own."""

    entry: Entry
    marks: tuple[str, ...]


class Mark(NamedTuple):
    """One occurrence of a fault. It is written with hyphens between its parts."""

    fault: str  # A hash of the words that were lost.
    size: int  # How far it reaches, where the hash does not say.
    before: str  # Hashes of the text around it. They only tell apart two faults that are the same.
    after: str
    shown: str = ""  # A hash of what was lost and of what the page showed, signs included. 2.0 wrote none.
    habit: str = ""  # A hash of what the site does to every part of this sort, if the fault is such a thing.

    @classmethod
    def parse(cls, written: str) -> "Mark":
        fault, size, *others = written.split("-")
        return cls(fault, int(size), *others)

    def __str__(self) -> str:
        return "-".join(map(str, self)).rstrip("-")

    def covers(self, found: "Mark") -> bool:
        return self.fault == found.fault and self.size >= found.size and self.shown in ("", found.shown)

    @property
    def shared(self) -> str:
        """Returns the mark by which an entry for every post recognises this fault in any post."""
        return ANY + self.habit if self.habit else str(self._replace(before="000", after="000"))


def is_broad(written: str) -> bool:
    """Whether 2.0 wrote this mark. Its marks say nothing of what the page showed, and so cover too much."""
    return not (Mark.parse(written).shown if MARK.fullmatch(written) else _NARROW_HABIT.fullmatch(written))


def _broad_shared_marks(finding: Finding) -> tuple[str, ...]:
    """Returns the marks under which 2.0 may have accepted this finding for every post."""
    faults = {Mark.parse(mark).fault for mark in finding.marks}
    return ANY + (finding.element or "text"), *(faults if len(faults) == 1 else ())


class Use(NamedTuple):
    """A mark of an entry, and the occurrence that it covers."""

    entry: Entry
    known: str
    found: Mark


class Cover(NamedTuple):
    uncovered: list[list[int]]  # For each finding, the indexes of its marks that no entry covers.
    uses: list[Use]


def cover(entries: Iterable[Entry], findings: Sequence[Finding]) -> Cover:
    """Finds the occurrences in one view that the entries cover.

    A habit covers any number of them. Any other mark covers the one whose surroundings are most like its own.
    """
    habits: dict[tuple[str, str], Entry] = {}
    spare: defaultdict[tuple[str, str], list[tuple[Mark, Entry]]] = defaultdict(list)
    for entry in entries:
        for written in entry.marks:
            if MARK.fullmatch(written):
                spare[entry.kind, Mark.parse(written).fault].append((Mark.parse(written), entry))
            else:
                habits[entry.kind, written] = entry
    found = Cover([list(range(len(finding.marks))) for finding in findings], [])

    def take(kind: str, mark: Mark, least_alike: int) -> bool:
        for known, entry in (candidates := spare[kind, mark.fault]):
            if known.covers(mark) and (known.before == mark.before) + (known.after == mark.after) >= least_alike:
                candidates.remove((known, entry))
                found.uses.append(Use(entry, str(known), mark))
                return True
        return False

    def take_as_habit(kind: str, mark: Mark, broad: tuple[str, ...]) -> bool:
        if known := next((each for each in (mark.shared, *broad) if (kind, each) in habits), None):
            found.uses.append(Use(habits[kind, known], known, mark))
        return bool(known)

    for least_alike in (2, 1, 0) if spare else ():
        for finding, left in zip(findings, found.uncovered, strict=True):
            left[:] = [at for at in left if not take(finding.kind, Mark.parse(finding.marks[at]), least_alike)]
    for finding, left in zip(findings, found.uncovered, strict=True) if habits else ():
        broad = _broad_shared_marks(finding)
        left[:] = [at for at in left if not take_as_habit(finding.kind, Mark.parse(finding.marks[at]), broad)]
    return found


def shared_marks(views: Iterable[Iterable[Mark]]) -> tuple[str, ...]:
    """Returns the marks of an entry for every post: each habit once, and other faults as often as a view had them."""
    most: Counter[str] = Counter()
    for marks in views:
        most |= Counter(mark.shared for mark in marks)
    return tuple(sorted(mark for mark, count in most.items() for _ in range(1 if mark.startswith(ANY) else count)))
