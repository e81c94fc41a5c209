"""Telling the post from what surrounds it, so that the surroundings cannot make up for a loss."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from auditor.compare.images import identity
from auditor.compare.words import WordedBlock, shingles
from auditor.model.document import Block, Container, Role, SpanKind

_PHRASE = 4
# The body is never narrowed to one of these: its neighbours are the post's too.
_CONTENT = frozenset({"blockquote", "details", "dl", "figure", "ol", "p", "pre", "table", "ul"})
_AFTERWORD_HEADING = re.compile(
    r"(?:\d+ )?(?:comments?|responses?|repl(?:y|ies)|discussion|thoughts on .*|related(?: \w+)?|read next)(?: \d+)?"
)


def find_body(source: Sequence[WordedBlock], page: Sequence[WordedBlock]) -> list[WordedBlock]:
    """What a selector marked or, where there was none, the element in which the source aligns."""
    finder = _Finder(source, page)
    selected = [part for part in finder.parts if Role.BODY in part.block.role]
    if len({_outermost(part.block, Role.BODY) for part in selected}) == 1:
        return [part.worded for part in finder.without_surroundings(selected)]
    return [part.worded for part in finder.by_alignment(selected or finder.parts)]


@dataclass(frozen=True, eq=False)
class _Part:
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


@dataclass(frozen=True, eq=False)
class _Child:
    """One child of the element being narrowed. A paragraph or list has no `container` to narrow further."""

    container: Container | None
    parts: list[_Part]
    marks: frozenset[int]


def _marks(worded: WordedBlock) -> set[int]:
    whole = [hash(tuple(worded.keys))] if worded.keys else []
    images = (hash(name) for image in worded.block.images if (name := identity(image)))
    return {*whole, *shingles(worded.keys, _PHRASE), *images}


def _outermost(block: Block, role: Role) -> int:
    return next(container.number for container in block.path if role in container.role)


def _is_contents_entry(block: Block) -> bool:
    links = [link for link in block.spans_of(SpanKind.LINK) if link.target.startswith("#")]
    linked = sum(link.end - link.start for link in links)
    return (
        bool(links) and linked >= 0.8 * len(block.text) and any(each.tag == "li" for each in block.path[-2:])
    )


class _Finder:
    def __init__(self, source: Sequence[WordedBlock], page: Sequence[WordedBlock]) -> None:
        self._source = source
        self._whole_blocks = {hash(tuple(worded.keys)) for worded in source}
        self._main: set[int] = set()
        self._notes: set[int] = set()
        self._quoted: set[int] = set()
        self._heading_words: set[str] = set()
        for worded in source:
            marks, role = _marks(worded), worded.block.role
            (self._notes if Role.NOTE in role else self._main).update(marks)
            self._quoted.update(marks if Role.QUOTE in role else ())
            self._heading_words.update(worded.keys if Role.HEADING in role else ())
        self.parts = [self._part(worded) for worded in page if not self._is_only_boilerplate(worded)]

    def _is_only_boilerplate(self, worded: WordedBlock) -> bool:
        is_authored = hash(tuple(worded.keys)) in self._whole_blocks and (
            worded.keys or not worded.block.images
        )
        return Role.BOILERPLATE in worded.block.role and not is_authored

    def _part(self, worded: WordedBlock) -> _Part:
        marks = _marks(worded)
        is_note = not self._notes.isdisjoint({*marks, hash(tuple(worded.keys[1:]))})
        return _Part(worded, frozenset(marks & self._main), is_note)

    def by_alignment(self, parts: Sequence[_Part]) -> list[_Part]:
        parts = self.without_surroundings(parts)
        body = set(self._narrow(parts))
        # Themes put footnotes in a footer or a margin.
        return [
            part for part in parts if part in body or (part.is_note and Role.QUOTE not in part.block.role)
        ]

    def without_surroundings(self, parts: Sequence[_Part]) -> list[_Part]:
        trusted = self._trusted_containers(parts)
        linked = (w.keys for w in self._source if w.block.spans_of(SpanKind.LINK))
        authored_entries = set(map(tuple, linked))
        kept: list[_Part] = []
        afterword: tuple[Container, ...] | None = None
        has_begun = False
        for part in parts:
            block = part.block
            if afterword is not None and block.path[: len(afterword)] == afterword:
                continue
            if has_begun and self._opens_afterword(part):
                afterword = block.path[:-1]
            elif (
                _is_contents_entry(block)
                and tuple(part.worded.keys) not in authored_entries
                and not part.is_note
            ):
                continue
            elif not self._surrounds(block, trusted):
                kept.append(part)
                has_begun = has_begun or bool(part.marks) or block.tag == "h1"
        return kept

    def _trusted_containers(self, parts: Sequence[_Part]) -> set[int]:
        """Elements that hold the post, whatever they are called."""
        authored = {
            (c.tag, c.classes) for w in self._source for c in w.block.path if Role.SURROUNDINGS in c.role
        }
        trusted: set[int] = set()
        opened: set[int] = set()
        for part in parts:
            path = part.block.path
            is_chapter = Role.HEADING in part.block.role and part.marks
            for depth, container in enumerate(path):
                if container.tag == "main" or container.role & (Role.BODY | Role.TARGET):
                    trusted.update(outer.number for outer in path[: depth + 1])
                opens_as_chapter = is_chapter and container.number not in opened and container.tag != "nav"
                if opens_as_chapter or (container.tag, container.classes) in authored:
                    trusted.add(container.number)
                opened.add(container.number)
            if part.block.role & Role.TARGET:
                trusted.update(container.number for container in path)
        return trusted

    def _surrounds(self, block: Block, trusted: set[int]) -> bool:
        return Role.SURROUNDINGS in block.role and any(
            Role.SURROUNDINGS in container.role and container.number not in trusted
            for container in block.path
        )

    def _opens_afterword(self, part: _Part) -> bool:
        return self._is_foreign_heading(part) and bool(
            _AFTERWORD_HEADING.fullmatch(" ".join(part.worded.keys))
        )

    def _is_foreign_heading(self, part: _Part) -> bool:
        words = (key for key in part.worded.keys if not key.isdecimal())
        return (
            Role.HEADING in part.block.role and part.is_foreign and not self._heading_words.issuperset(words)
        )

    def _narrow(self, parts: list[_Part]) -> list[_Part]:
        """Walk down from the root for as long as one child holds all that the page has of the post."""
        depth = 0
        while True:
            children = self._children(parts, depth)
            bearing = self._bearing(children)
            if not bearing:
                return parts
            main = bearing[0]
            if len(bearing) == 1 and main.container and not _has_twin_with_image(main, children):
                parts, depth = main.parts, depth + 1
                continue
            if all(child.container or child.parts[0].block.tag == "h1" for child in bearing):
                children = _span(children, bearing)
            return [part for child in children for part in child.parts]

    def _children(self, parts: list[_Part], depth: int) -> list[_Child]:
        children = []
        for container, group in groupby(parts, lambda part: next(iter(part.block.path[depth:]), None)):
            members = list(group)
            is_aside = container is not None and Role.ASIDE in container.role
            is_aside = is_aside and not any(part.block.tag == "h1" for part in members)
            marks = frozenset().union(*(part.marks for part in members if not is_aside))
            is_content = container is None or container.tag in _CONTENT or Role.HEADING in container.role
            children.append(_Child(None if is_content else container, members, marks))
        return children

    def _bearing(self, children: list[_Child]) -> list[_Child]:
        """The children that hold a part of the post which is their own."""
        bearing: list[_Child] = []
        for child in children:
            if child.marks and not (0 < len(bearing) <= 2 and self._answers(child, bearing)):
                bearing.append(child)
        largest = max(bearing, key=lambda child: len(child.marks), default=None)
        return [
            child
            for child in bearing
            if child is largest
            or not (largest and child.marks <= largest.marks)
            or _are_twins(child, largest)
        ]

    def _answers(self, child: _Child, earlier: list[_Child]) -> bool:
        """Whether a child quotes the post that came before it, as a comment does."""
        *title, post = earlier
        if not post.container or not child.container or _are_twins(child, post):
            return False
        if title and title[0].parts[0].block.tag != "h1":
            return False
        familiar = [part for part in child.parts if part.marks]
        if all(Role.QUOTE in part.block.role and not part.marks <= self._quoted for part in familiar):
            return True
        has_headings = any(Role.HEADING in part.block.role for part in familiar)
        is_teaser = post.container.tag == "header" or post.marks < child.marks
        if is_teaser or has_headings:
            return False
        if post.container.tag == "article":
            return True
        ours = [part for part in post.parts if part.marks]
        is_substantial = len(ours) > 1 or 3 * len(post.marks) >= len(self._main)
        return is_substantial and _is_introduced(child, familiar[0], {len(part.block.path) for part in ours})


def _is_introduced(child: _Child, first: _Part, depths: set[int]) -> bool:
    """Whether other words, such as a name or "You wrote:", lead up to a child's first familiar block."""
    if first.block.tag in ("td", "th", "li") or first.block.is_code:
        return False
    leading = [part for part in child.parts[: child.parts.index(first)] if part.is_foreign]
    opening = shingles(first.worded.keys[:_PHRASE], _PHRASE)
    if not first.marks.issuperset(opening):
        return True
    return bool(leading) and len(first.block.path) not in depths


def _are_twins(one: _Child, other: _Child | None) -> bool:
    return bool(other and one.container and other.container and one.container.is_styled_like(other.container))


def _has_twin_with_image(main: _Child, children: list[_Child]) -> bool:
    return any(
        child is not main and _are_twins(child, main) and any(part.block.images for part in child.parts)
        for child in children
    )


def _span(children: list[_Child], bearing: list[_Child]) -> list[_Child]:
    """From the first child that belongs to the post to the last, with the wordless ones next to them."""
    own = set(bearing)
    styles = {(c.container.tag, c.container.classes) for c in bearing if c.container and c.container.classes}
    inside = [
        index
        for index, child in enumerate(children)
        if child in own or (child.container and (child.container.tag, child.container.classes) in styles)
    ]
    first, last = inside[0], inside[-1]
    while last + 1 < len(children) and not any(part.worded.keys for part in children[last + 1].parts):
        last += 1
    return children[first : last + 1]
