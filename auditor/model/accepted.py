"""The entries of `accepted.yaml`, and which findings they cover."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from auditor.model.findings import Finding

FILE_NAME = "accepted.yaml"
EVERY_POST = "*"
ABSENCES = ("gone", "not_published")  # Which of the two a missing post gets depends only on what a run remembers.
NEVER_ACCEPTED = ("paywall_too_late",)  # It makes a post `exposed`.
# A site does these to whatever it is given, so they are one fault whichever words they befall.
_HABITS = (
    *("author_mismatch", "canonical_mismatch", "code_as_text", "code_split", "covered", "date_mismatch", "missing_alt"),
    *("structure_changed", "unreadable_in_dark", "unreadable_on_phone"),
)


@dataclass(frozen=True, slots=True, kw_only=True, order=True)
class Entry:
    source: str  # Its path from the file's folder, the id of a post that has no file, or `EVERY_POST`.
    site: str = ""  # The live site's host. Empty for a built folder.
    kind: str
    quote: str = ""
    reason: str = ""
    id: str
    marks: tuple[str, ...] = ()  # As a finding has them. For `EVERY_POST`, what `sameness` gives.
    # A run that lacks one of these cannot tell that the fault is gone.
    signed_in: bool = False
    with_links: bool = False


class Mark(NamedTuple):
    """One occurrence of a fault. It is written with hyphens between its parts."""

    fault: str  # A hash of what was lost, and of what stands in its place.
    size: int  # How far it reaches, where the hash does not say.
    before: str  # Hashes of the text around it. They only tell apart two faults that are the same.
    after: str

    @classmethod
    def parse(cls, written: str) -> "Mark":
        fault, size, before, after = written.split("-")
        return cls(fault, int(size), before, after)

    def __str__(self) -> str:
        return "-".join(map(str, self))


def sameness(finding: Finding) -> str | None:
    """What a finding has in common with the same fault in other posts. A cut is always its post's own."""
    if finding.kind in _HABITS or (finding.kind == "missing_text" and (finding.element or "").startswith("raw HTML")):
        return f"any {finding.element or 'text'}"
    faults = {Mark.parse(mark).fault for mark in finding.marks}
    return faults.pop() if len(faults) == 1 and finding.kind != "truncated" else None


class Cover(NamedTuple):
    uncovered: list[list[int]]  # For each finding, the indexes of its marks that no entry covers.
    used: set[Entry]


def cover(entries: Iterable[Entry], findings: Sequence[Finding]) -> Cover:
    """Each mark of an entry covers one occurrence, and that one whose surroundings are most like its own."""
    everywhere: dict[tuple[str, str | None], Entry] = {}
    spare: defaultdict[tuple[str, str], list[tuple[Mark, Entry]]] = defaultdict(list)
    for entry in entries:
        for written in entry.marks:
            if entry.source == EVERY_POST:
                everywhere[entry.kind, written] = entry
            else:
                spare[entry.kind, Mark.parse(written).fault].append((Mark.parse(written), entry))
    found = Cover([list(range(len(finding.marks))) for finding in findings], set())

    def take(kind: str, mark: Mark, least_alike: int) -> bool:
        for known, entry in (candidates := spare[kind, mark.fault]):
            if mark.size <= known.size and (known.before == mark.before) + (known.after == mark.after) >= least_alike:
                candidates.remove((known, entry))
                found.used.add(entry)
                return True
        return False

    for least_alike in (2, 1, 0) if spare else ():
        for finding, left in zip(findings, found.uncovered, strict=True):
            left[:] = [at for at in left if not take(finding.kind, Mark.parse(finding.marks[at]), least_alike)]
    for finding, left in zip(findings, found.uncovered, strict=True):
        if everywhere and (shared := everywhere.get((finding.kind, sameness(finding)))):
            left.clear()
            found.used.add(shared)
    return found
