"""Finding the post's body, so that what surrounds it cannot make up for a loss."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile

from auditor.align.fingerprints import PHRASE, Part, SourceMarks
from auditor.align.surroundings import without_surroundings
from auditor.align.words import WordedBlock, shingles
from auditor.model.document import Container, Role

# The body is never narrowed to one of these: its neighbours are the post's too.
_CONTENT = frozenset({"blockquote", "details", "dl", "figure", "ol", "p", "pre", "table", "ul"})


@dataclass(frozen=True, eq=False)
class _Child:
    """One child of the element being narrowed. A paragraph or list has no `container` to narrow further."""

    container: Container | None
    parts: list[Part]
    marks: frozenset[int]


def find_body(source: Sequence[WordedBlock], page: Sequence[WordedBlock]) -> list[WordedBlock]:
    """What a selector marked or, where there was none, the element in which the source aligns."""
    marks = SourceMarks(source)
    parts = without_surroundings(source, [marks.find_in(worded) for worded in page])
    roots = {next(c for c in each.block.path if Role.BODY in c.role) for each in page if Role.BODY in each.block.role}
    selected = [part for part in parts if Role.BODY in part.block.role] if roots else parts
    body = selected if len(roots) == 1 else _narrow(selected, marks)
    inside = set(body)
    if body and not roots and not source[-1].keys:  # It ends in a picture or a player, which bears no mark.
        inside.update(takewhile(lambda part: not part.worded.keys, parts[parts.index(body[-1]) + 1 :]))
    # Themes put footnotes in a footer or a margin.
    return [part.worded for part in parts if part in inside or (part.is_note and Role.QUOTE not in part.block.role)]


def _narrow(parts: list[Part], source: SourceMarks) -> list[Part]:
    """Walk down from the root for as long as one child holds all that the page has of the post."""
    depth = 0
    while True:
        children = _children(parts, depth)
        bearing = _bearing(children, source)
        if not bearing:
            return parts
        main = bearing[0]
        if len(bearing) == 1 and main.container and not _has_twin_with_image(main, children):
            parts, depth = main.parts, depth + 1
            continue
        if all(child.container or child.parts[0].block.tag == "h1" for child in bearing):
            children = _span(children, bearing)
        return [part for child in children for part in child.parts]


def _children(parts: list[Part], depth: int) -> list[_Child]:
    children = []
    for container, group in groupby(parts, lambda part: next(iter(part.block.path[depth:]), None)):
        members = list(group)
        is_aside = container is not None and Role.ASIDE in container.role
        is_aside = is_aside and not any(part.block.tag == "h1" for part in members)
        marks = frozenset().union(*(part.marks for part in members if not is_aside))
        is_content = container is None or container.tag in _CONTENT or Role.HEADING in container.role
        children.append(_Child(None if is_content else container, members, marks))
    return children


def _bearing(children: list[_Child], source: SourceMarks) -> list[_Child]:
    """The children that hold a part of the post which is their own."""
    bearing: list[_Child] = []
    for child in children:
        if child.marks and not (0 < len(bearing) <= 2 and _answers(child, bearing, source)):
            bearing.append(child)
    largest = max(bearing, key=lambda child: len(child.marks), default=None)
    return [
        child
        for child in bearing
        if child is largest or not (largest and child.marks <= largest.marks) or _are_twins(child, largest)
    ]


def _answers(child: _Child, earlier: list[_Child], source: SourceMarks) -> bool:
    """Whether a child quotes the post that came before it, as a comment does."""
    *title, post = earlier
    if not post.container or not child.container or _are_twins(child, post):
        return False
    if title and title[0].parts[0].block.tag != "h1":
        return False
    familiar = [part for part in child.parts if part.marks]
    if all(Role.QUOTE in part.block.role and not part.marks <= source.quoted for part in familiar):
        return True
    has_headings = any(Role.HEADING in part.block.role for part in familiar)
    is_teaser = post.container.tag == "header" or post.marks < child.marks
    if is_teaser or has_headings:
        return False
    if post.container.tag == "article":
        return True
    ours = [part for part in post.parts if part.marks]
    is_substantial = len(ours) > 1 or 3 * len(post.marks) >= len(source.main)
    return is_substantial and _is_introduced(child, familiar[0], {len(part.block.path) for part in ours})


def _is_introduced(child: _Child, first: Part, depths: set[int]) -> bool:
    """Whether other words, such as a name or "You wrote:", lead up to a child's first familiar block."""
    leading = [part for part in child.parts[: child.parts.index(first)] if part.is_foreign]
    if any(part.block.tag == "p" or Role.HEADING in part.block.role for part in leading):
        return True
    if first.block.tag in ("td", "th", "li") or first.block.is_code:  # These have labels and gutters.
        return False
    opens_with_other_words = not first.marks.issuperset(shingles(first.worded.keys[:PHRASE], PHRASE))
    return opens_with_other_words or (bool(leading) and len(first.block.path) not in depths)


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
