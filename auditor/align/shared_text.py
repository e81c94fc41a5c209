"""Tells which blocks of a page share text or pictures with the source, in whatever order."""

from collections.abc import Sequence
from dataclasses import dataclass

from auditor.align.contents import is_contents_entry, unnumbered
from auditor.align.same_address import picture_name
from auditor.align.words import PHRASE_WORDS, WordedBlock, shingles
from auditor.model.document import Block, Role


@dataclass(frozen=True, eq=False)
class PageBlock:
    """A block of the page, with the fingerprints that it shares with the source."""

    worded: WordedBlock
    fingerprints: frozenset[int]
    is_footnote: bool

    @property
    def block(self) -> Block:
        return self.worded.block

    @property
    def is_foreign(self) -> bool:
        """Whether it has words, and nothing shows them to be the source's."""
        return bool(self.worded.keys) and not self.fingerprints and not self.is_footnote


class SourceFingerprints:
    """A fingerprint is the hash of a whole block, of a phrase, or of an image's name."""

    def __init__(self, source: Sequence[WordedBlock]) -> None:
        self.main: set[int] = set()  # All but the footnotes'.
        self.quoted: set[int] = set()
        self._footnotes: set[int] = set()
        for worded in source:
            fingerprints, role = _fingerprints_of(worded), worded.block.role
            (self._footnotes if Role.NOTE in role else self.main).update(fingerprints)
            self.quoted.update(fingerprints if Role.QUOTE in role else ())

    def find_in(self, worded: WordedBlock) -> PageBlock:
        fingerprints = _fingerprints_of(worded)
        if (
            Role.HEADING in worded.block.role
        ):  # Themes add a word to headings: "Chapter", "Permalink" or an icon's name.
            words = unnumbered(worded.keys)
            fingerprints.update(hash(("heading", *rest)) for rest in (words[1:], words[:-1]) if rest)
        without_its_number = hash(tuple(worded.keys[1:]))
        is_footnote = without_its_number in self._footnotes or not self._footnotes.isdisjoint(fingerprints)
        return PageBlock(worded, frozenset(fingerprints & self.main), is_footnote)


def _fingerprints_of(worded: WordedBlock) -> set[int]:
    block, keys = worded.block, worded.keys
    whole = [hash(tuple(keys))] if keys else []
    if Role.HEADING in block.role:  # Themes number headings.
        whole.append(hash(("heading", *unnumbered(keys))))
    elif is_contents_entry(block):  # Without this, an author's list of contents would seem to repeat the headings.
        whole.append(hash(("contents", *unnumbered(keys))))
    images = (hash(name) for image in block.images for name in (picture_name(image.address), image.alt) if name)
    return {*whole, *shingles(keys, PHRASE_WORDS), *images}
