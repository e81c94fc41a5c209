"""Tells the post's blocks from those that are plainly not the post: navigation, comments, contents and boilerplate."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from auditor.align.words import PHRASE_WORDS, WordedBlock, keys_of, shingles
from auditor.model.document import Block, Container, Role, SpanKind
from auditor.urls import picture_name

_COMMENTS_HEADING = re.compile(r"(?:\d+ )?(?:comments?|responses?|repl(?:y|ies)|discussion|thoughts on .*)(?: \d+)?")
_RELATED_HEADING = re.compile(r"related(?: \w+)?|read next")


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
        if Role.HEADING in worded.block.role:  # Themes add a word to headings, such as "Chapter" or "Permalink".
            words = _unnumbered(worded.keys)
            fingerprints.update(hash(("heading", *rest)) for rest in (words[1:], words[:-1]) if rest)
        without_its_number = hash(tuple(worded.keys[1:]))
        is_footnote = without_its_number in self._footnotes or not self._footnotes.isdisjoint(fingerprints)
        return PageBlock(worded, frozenset(fingerprints & self.main), is_footnote)


def _fingerprints_of(worded: WordedBlock) -> set[int]:
    block, keys = worded.block, worded.keys
    whole = [hash(tuple(keys))] if keys else []
    if Role.HEADING in block.role:  # Themes number headings.
        whole.append(hash(("heading", *_unnumbered(keys))))
    elif is_contents_entry(block):  # Without this, an author's list of contents would seem to repeat the headings.
        whole.append(hash(("contents", *_unnumbered(keys))))
    images = (hash(name) for image in block.images for name in (picture_name(image.address), image.alt) if name)
    return {*whole, *shingles(keys, PHRASE_WORDS), *images}


def without_surroundings(source: Sequence[WordedBlock], page: Sequence[PageBlock]) -> list[PageBlock]:
    trusted = _trusted_containers(source, page)
    authored = {tuple(worded.keys) for worded in source if worded.keys}
    has_contents = any(is_contents_entry(each.block) for each in page)
    generated_contents = _GeneratedContents(source) if has_contents else ()

    def is_outside(each: PageBlock) -> bool:
        block = each.block
        if Role.BOILERPLATE in block.role:
            return tuple(each.worded.keys) not in authored
        if not each.is_footnote and each.worded in generated_contents:
            return True
        return Role.SURROUNDINGS in block.role and any(
            Role.SURROUNDINGS in container.role and container not in trusted for container in block.path
        )

    return list(_without_comments(source, [each for each in page if not is_outside(each)]))


def _trusted_containers(source: Sequence[WordedBlock], page: Sequence[PageBlock]) -> set[Container]:
    """Returns the elements that hold the post, even if their names suggest navigation or comments."""
    authored = {_name_of(container) for each in source for container in each.block.path}
    in_the_midst = _boxes_in_the_midst(source, page)
    trusted: set[Container] = set()
    entered: set[Container] = set()
    for each in (each for each in page if Role.SURROUNDINGS in each.block.role):
        path = each.block.path
        is_source_heading = Role.HEADING in each.block.role and each.fingerprints
        for depth, container in enumerate(path):
            if container.tag == "main" or Role.BODY in container.role:
                trusted.update(path[: depth + 1])
            is_chapter = is_source_heading and container not in entered and container.tag != "nav"
            is_named = container.classes or container.id or container.tag == "nav"
            if is_chapter or (is_named and _name_of(container) in authored) or container in in_the_midst:
                trusted.add(container)
        entered.update(path)
        targets = [container for container in path if Role.TARGET in container.role]
        if targets and not any(target.tag == "section" for target in targets):
            trusted.update(path)  # The address names one comment, so that comment is the post.
    return trusted


def _boxes_in_the_midst(source: Sequence[WordedBlock], page: Sequence[PageBlock]) -> set[Container]:
    """Returns the elements that stand between the post's blocks, and hold whole blocks that it has nowhere else."""
    plain = [n for n, each in enumerate(page) if each.fingerprints and Role.SURROUNDINGS not in each.block.role]
    named = [each for each in page[plain[0] : plain[-1]] if Role.SURROUNDINGS in each.block.role] if plain else []
    if not any(each.fingerprints for each in named):
        return set()
    unseen = {tuple(worded.keys) for worded in source} - {tuple(page[n].worded.keys) for n in plain}
    own = (each.block for each in named if each.fingerprints and tuple(each.worded.keys) in unseen)
    return {
        box
        for block in own
        if not block.spans_of(SpanKind.LINK) or block.tag == "p"
        for box in block.path
        if box.tag != "nav"
    }


def _name_of(container: Container) -> tuple[str, str]:
    return container.tag, container.classes or container.id


def _carries_on(each: PageBlock, seen: set[int], authored: set[tuple[str, ...]]) -> bool:
    """Whether it is one of the source's blocks, whole, that the page has not shown so far."""
    is_new = bool(each.fingerprints) and not each.fingerprints <= seen
    return is_new and tuple(each.worded.keys) in authored and Role.QUOTE not in each.block.role


def _without_comments(source: Sequence[WordedBlock], page: Sequence[PageBlock]) -> Iterator[PageBlock]:
    """Drops all from a heading such as "Comments" to the end of its container. After "Related" the post may go on."""
    heading_words = {key for worded in source if Role.HEADING in worded.block.role for key in worded.keys}
    dropped_path: tuple[Container, ...] | None = None
    has_post_begun = may_go_on = False
    seen: set[int] = set()
    authored = {tuple(worded.keys) for worded in source}
    for each in page:
        block, keys = each.block, each.worded.keys
        is_beside_heading = dropped_path is not None and block.path[:-1] == dropped_path
        if may_go_on and is_beside_heading and _carries_on(each, seen, authored):
            dropped_path = None
        if dropped_path is not None and block.path[: len(dropped_path)] == dropped_path:
            continue
        seen |= each.fingerprints
        is_heading = has_post_begun and Role.HEADING in block.role and each.is_foreign
        is_foreign = is_heading and not heading_words.issuperset(key for key in keys if not key.isdecimal())
        may_go_on = is_foreign and bool(_RELATED_HEADING.fullmatch(" ".join(keys)))
        if may_go_on or (is_foreign and _COMMENTS_HEADING.fullmatch(" ".join(keys))):
            dropped_path = block.path[:-1]
        else:
            has_post_begun = has_post_begun or bool(each.fingerprints) or block.tag == "h1"
            yield each


def is_contents_entry(block: Block) -> bool:
    """Whether a block is a list item whose words, apart from its number, all link to an anchor."""
    links = [link for link in block.spans_of(SpanKind.LINK) if "#" in link.target]
    if not links or not _is_list_item(block):
        return False
    return not _unnumbered(keys_of(f"{block.text[: links[0].start]} {block.text[links[0].end :]}"))


class _GeneratedContents:
    """Finds the entries that a theme made. They must not make up for a lost heading, nor count as a copy of one."""

    def __init__(self, source: Sequence[WordedBlock]) -> None:
        self._headings: set[tuple[str, ...]] = set()
        self._authored: set[tuple[str, ...]] = set()
        for block, keys, _ in source:
            is_heading = Role.HEADING in block.role
            if is_heading or _is_list_item(block) or block.spans_of(SpanKind.LINK):
                spellings = self._headings if is_heading else self._authored
                spellings.update(map(_unnumbered, (keys, keys_of(block.text))))  # A page may show a formula's letters.
        entries = (each.block for each in source if is_contents_entry(each.block))
        self._authored_targets = {_target_of(entry) for entry in entries}

    def __contains__(self, worded: WordedBlock) -> bool:
        if not is_contents_entry(worded.block):
            return False
        words, target = _unnumbered(worded.keys), _target_of(worded.block)
        if words in self._authored or target in self._authored_targets:
            return False
        return target.startswith("#") or words in self._headings  # Some themes write the page's whole address.


def _is_list_item(block: Block) -> bool:
    return any(container.tag == "li" for container in block.path[-2:])  # Its text may be in a paragraph of its own.


def _target_of(entry: Block) -> str:
    return next(link.target for link in entry.spans_of(SpanKind.LINK) if "#" in link.target)


def _unnumbered(keys: Sequence[str]) -> tuple[str, ...]:
    return tuple(key for key in keys if not key.isdecimal())
