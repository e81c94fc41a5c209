"""Aligns a whole source with a whole snapshot of a page."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar, cast

from auditor.align.alignment import Alignment
from auditor.align.body import find_body, own_stretch
from auditor.align.image_pairs import ImagePair, pair_images
from auditor.align.optional import excuse_diagrams, excuse_title, has_title, settle_optional
from auditor.align.passages import Passage, find_passages
from auditor.align.tags import with_filled_tags
from auditor.align.words import WordedBlock, Words, split_words
from auditor.model.document import Document, Role
from auditor.model.publication import Access
from auditor.model.snapshot import Snapshot

_Result = TypeVar("_Result")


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
class AlignedPost:
    """All that a check is given. `alignment.page` is the post's body, and `whole_page` has what surrounds it too."""

    expected: Expected
    snapshot: Snapshot
    whole_page: list[WordedBlock]
    alignment: Alignment
    shows_title: bool

    @cached_property
    def passages(self) -> list[Passage]:
        return find_passages(self.alignment)

    @cached_property
    def images(self) -> list[ImagePair]:
        return pair_images(self.alignment)

    def once(self, study: Callable[["AlignedPost"], _Result]) -> _Result:
        """Returns `study(self)`, which runs only once, so that the checks and their excuses can share the work."""
        if study not in self._studies:
            self._studies[study] = study(self)
        return cast(_Result, self._studies[study])

    @cached_property
    def _studies(self) -> dict[object, object]:
        return {}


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
