"""Finds the post's body on a page, so that the text around it cannot make up for a loss."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile

from auditor.align.surroundings import PageBlock, SourceFingerprints, without_surroundings
from auditor.align.words import PHRASE_WORDS, WordedBlock, shingles, split_words
from auditor.model.document import Container, Role

# The body is never narrowed to one of these elements, since their neighbours belong to the post too.
_CONTENT_TAGS = frozenset({"blockquote", "details", "dl", "figure", "ol", "p", "pre", "table", "ul"})
# A single paragraph with less than this share of the source is taken for a lead-in, and not for the post.
_LONE_PARAGRAPH_SHARE = 1 / 3
_ADDED_WORDS = 50  # What a theme may put inside a short notice, such as a date and a byline.


@dataclass(frozen=True, eq=False)
class _Child:
    """One child of the element being narrowed. A paragraph or list has no `container` to narrow further."""

    container: Container | None
    blocks: list[PageBlock]
    fingerprints: frozenset[int]

    @property
    def is_title(self) -> bool:
        return self.blocks[0].block.tag == "h1"


def find_body(source: Sequence[WordedBlock], page: Sequence[WordedBlock]) -> list[WordedBlock]:
    """Returns what a selector marked or, without a selector, the smallest element that holds the source's text."""
    fingerprints = SourceFingerprints(source)
    blocks = without_surroundings(source, [fingerprints.find_in(worded) for worded in page])
    roots = {next(c for c in each.block.path if Role.BODY in c.role) for each in page if Role.BODY in each.block.role}
    selected = [each for each in blocks if Role.BODY in each.block.role] if roots else blocks
    body = selected if len(roots) == 1 else _narrow(selected, fingerprints)
    inside = set(body)
    if body and not roots and not source[-1].keys:
        # The source ends in a picture or a player, and no words can show that it belongs to the post.
        inside.update(takewhile(lambda each: not each.worded.keys, blocks[blocks.index(body[-1]) + 1 :]))
    # Footnotes are kept wherever they stand, because themes put them in a footer or a margin.
    return [
        each.worded for each in blocks if each in inside or (each.is_footnote and Role.QUOTE not in each.block.role)
    ]


def own_stretch(source: Sequence[WordedBlock], page: Sequence[WordedBlock]) -> Sequence[WordedBlock]:
    """Returns the shortest run of a shared page's blocks that has the most of the source.

    The run's length is limited, so that a similar paragraph in a distant notice cannot make up for a loss.
    """
    # An address that is written out has no words that a page must show, but it marks the stretch's end all the same.
    fingerprints = SourceFingerprints([*source, *(split_words(worded.block) for worded in source)])
    found = [fingerprints.find_in(worded) for worded in page]
    longest = 2 * sum(len(worded.keys) for worded in source) + _ADDED_WORDS
    best, stretch = (0, 0), slice(0, 0)
    for start in (at for at, each in enumerate(found) if each.fingerprints):
        seen, words = set[int](), 0
        for end in range(start, len(page)):
            seen |= found[end].fingerprints
            words += len(page[end].keys)
            if (len(seen), -words) > best:
                best, stretch = (len(seen), -words), slice(start, end + 1)
            if words > longest:
                break
    after = page[stretch.stop :]
    # A picture or a player may end the source, and footnotes may stand at the end of the page.
    closing = list(takewhile(lambda worded: not worded.keys, after))
    return [*page[stretch], *closing, *(each.worded for each in found[stretch.stop :] if each.is_footnote)]


def _narrow(blocks: list[PageBlock], source: SourceFingerprints) -> list[PageBlock]:
    """Walks down from the root for as long as one child holds all that the page has of the post."""
    depth = 0
    while True:
        children = _children(blocks, depth)
        holders = _holders_of_post(children, source)
        if not holders:
            return blocks
        first = holders[0]
        if len(holders) == 1 and first.container and not _has_twin_with_image(first, children):
            blocks, depth = first.blocks, depth + 1
            continue
        if all(child.container or child.is_title for child in holders):
            children = _from_first_to_last(children, holders)
        return [each for child in children for each in child.blocks]


def _children(blocks: list[PageBlock], depth: int) -> list[_Child]:
    children = []
    for step, group in groupby(blocks, lambda each: each.block.path[depth : depth + 1]):
        members, container = list(group), next(iter(step), None)
        is_aside = container is not None and Role.ASIDE in container.role
        is_aside = is_aside and not any(each.block.tag == "h1" for each in members)
        fingerprints = frozenset().union(*(each.fingerprints for each in members if not is_aside))
        is_content = container is None or container.tag in _CONTENT_TAGS or Role.HEADING in container.role
        children.append(_Child(None if is_content else container, members, fingerprints))
    return children


def _holders_of_post(children: list[_Child], source: SourceFingerprints) -> list[_Child]:
    """Returns the children that hold a part of the post, leaving out those that only repeat another's part."""
    holders: list[_Child] = []
    for child in children:
        follows_whole_post = len(holders) == 1 or (len(holders) == 2 and holders[0].is_title)
        if child.fingerprints and not (follows_whole_post and _is_reply(child, holders[-1], source)):
            holders.append(child)
    if not holders:
        return []
    largest = max(holders, key=lambda child: len(child.fingerprints))
    return [
        child
        for child in holders
        if child is largest or not child.fingerprints <= largest.fingerprints or _are_twins(child, largest)
    ]


def _is_reply(child: _Child, post: _Child, source: SourceFingerprints) -> bool:
    """Whether a child quotes the post, as a reader's comment does, and does not carry it on."""
    if not post.container or not child.container or _are_twins(child, post):
        return False
    shared = [each for each in child.blocks if each.fingerprints]
    if all(Role.QUOTE in each.block.role and not each.fingerprints <= source.quoted for each in shared):
        return True
    has_headings = any(Role.HEADING in each.block.role for each in shared)
    is_post_a_teaser = post.container.tag == "header" or post.fingerprints < child.fingerprints
    if is_post_a_teaser or has_headings:
        return False
    if post.container.tag == "article":
        return True
    paragraphs = [each for each in post.blocks if each.fingerprints]
    if len(paragraphs) == 1 and len(post.fingerprints) < _LONE_PARAGRAPH_SHARE * len(source.main):
        return False
    return _is_introduced(child, shared[0], {len(each.block.path) for each in paragraphs})


def _is_introduced(child: _Child, first: PageBlock, depths_of_post: set[int]) -> bool:
    """Whether other words, such as a name or "You wrote:", come before the first of the source's text in a child."""
    leading = [each for each in child.blocks[: child.blocks.index(first)] if each.is_foreign]
    if any(each.block.tag == "p" or Role.HEADING in each.block.role for each in leading):
        return True
    if first.block.tag in ("td", "th", "li") or first.block.is_code:  # Themes add labels and line numbers to these.
        return False
    first_phrase = shingles(first.worded.keys[:PHRASE_WORDS], PHRASE_WORDS)
    if not first.fingerprints.issuperset(first_phrase):
        return True
    return bool(leading) and len(first.block.path) not in depths_of_post


def _are_twins(one: _Child, other: _Child) -> bool:
    """Whether two children have the same tag and classes, as the sections of one post do."""
    return bool(one.container and other.container and one.container.is_styled_like(other.container))


def _has_twin_with_image(holder: _Child, children: list[_Child]) -> bool:
    return any(
        child is not holder and _are_twins(child, holder) and any(each.block.images for each in child.blocks)
        for child in children
    )


def _from_first_to_last(children: list[_Child], holders: list[_Child]) -> list[_Child]:
    """Returns the children from the first holder or twin of one to the last, and the wordless ones after them."""
    own = set(holders)
    styles = {(c.container.tag, c.container.classes) for c in holders if c.container and c.container.classes}
    inside = [
        index
        for index, child in enumerate(children)
        if child in own or (child.container and (child.container.tag, child.container.classes) in styles)
    ]
    first, last = inside[0], inside[-1]
    while last + 1 < len(children) and not any(each.worded.keys for each in children[last + 1].blocks):
        last += 1
    return children[first : last + 1]
