"""Which blocks of a page bear some mark of the source, in whatever order."""

from collections.abc import Sequence
from dataclasses import dataclass

from auditor.align.addresses import picture_name
from auditor.align.words import WordedBlock, shingles
from auditor.model.document import Block, Role

PHRASE = 4


@dataclass(frozen=True, eq=False)
class Part:
    """A block of the page, with the marks of the source that it bears."""

    worded: WordedBlock
    marks: frozenset[int]
    is_note: bool

    @property
    def block(self) -> Block:
        return self.worded.block

    @property
    def is_foreign(self) -> bool:
        return bool(self.worded.keys) and not self.marks and not self.is_note


class SourceMarks:
    """A mark is a whole block, a phrase or an image's name."""

    def __init__(self, source: Sequence[WordedBlock]) -> None:
        self.main: set[int] = set()
        self.quoted: set[int] = set()
        self._notes: set[int] = set()
        for worded in source:
            marks, role = _marks(worded), worded.block.role
            (self._notes if Role.NOTE in role else self.main).update(marks)
            self.quoted.update(marks if Role.QUOTE in role else ())

    def find_in(self, worded: WordedBlock) -> Part:
        marks = _marks(worded)
        without_its_number = hash(tuple(worded.keys[1:]))
        is_note = without_its_number in self._notes or not self._notes.isdisjoint(marks)
        return Part(worded, frozenset(marks & self.main), is_note)


def _marks(worded: WordedBlock) -> set[int]:
    whole = [hash(tuple(worded.keys))] if worded.keys else []
    if Role.HEADING in worded.block.role:  # Themes number them.
        whole.append(hash(("heading", *(key for key in worded.keys if not key.isdecimal()))))
    images = (hash(name) for image in worded.block.images for name in (picture_name(image.address), image.alt) if name)
    return {*whole, *shingles(worded.keys, PHRASE), *images}
