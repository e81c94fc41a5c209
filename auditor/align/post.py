"""Aligns a whole source with a whole snapshot of a page."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from auditor.align.alignment import Alignment, Studied
from auditor.align.body import find_body, own_stretch
from auditor.align.image_pairs import ImagePair, pair_images
from auditor.align.optional import excuse_diagrams, excuse_title, has_title, settle_optional
from auditor.align.passages import Passage, find_passages
from auditor.align.tags import with_filled_tags
from auditor.align.words import WordedBlock, Words, split_words
from auditor.model.document import Document, Role
from auditor.model.publication import Access
from auditor.model.snapshot import Snapshot


@dataclass(frozen=True)
class Expected:
    """What a page should show."""

    document: Document
    title: str | None = None
    title_line: int = 1
    unrendered: Collection[str] = ()  # The kinds of Markdown that the platform shows as they are typed.
    front_matter: Mapping[str, str] = field(default_factory=dict)
    access: Access = Access.PUBLIC
    is_preview: bool = False
    shares_page: bool = False  # Other sources have the rest of the page.

    @cached_property
    def worded(self) -> list[WordedBlock]:
        """The blocks, with the footnotes last. They are kept, since a page is aligned each time that it changes."""
        notes_last = sorted(self.document.blocks, key=lambda block: Role.NOTE in block.role)
        return [split_words(block, without_opaque=True) for block in notes_last]


@dataclass(frozen=True)
class AlignedPost(Studied):
    """All that a check is given. `alignment.page` is the post's body, and `whole_page` has what surrounds it too."""

    expected: Expected
    snapshot: Snapshot
    whole_page: list[WordedBlock]
    alignment: Alignment
    shows_title: bool

    # These two are kept with the alignment, which stays the same when more is added to the snapshot.
    @property
    def passages(self) -> list[Passage]:
        return self.alignment.once(find_passages)

    @property
    def images(self) -> list[ImagePair]:
        return self.alignment.once(pair_images)


def align(expected: Expected, snapshot: Snapshot) -> AlignedPost:
    page_title = snapshot.document.title
    page = [split_words(block) for block in snapshot.document.blocks]
    source = list(excuse_diagrams(list(settle_optional(expected.worded, page)), page))

    def aligned() -> Alignment:
        body = find_body(source, own_stretch(source, page) if expected.shares_page else page)
        return Alignment(Words(excuse_title(source, expected.title, page_title, page)), Words(body))

    alignment = aligned()
    if filled := with_filled_tags(alignment):
        for number, block in filled.items():
            source[number] = split_words(block, without_opaque=True)
        alignment = aligned()
    shows_title = bool(expected.title and has_title(expected.title, page_title, page))
    return AlignedPost(expected, snapshot, page, alignment, shows_title)
