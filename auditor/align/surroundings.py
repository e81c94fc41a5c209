"""Drops the parts of a page that are plainly not the post: navigation, comments, contents lists and boilerplate."""

import re
from collections.abc import Iterator, Sequence

from auditor.align.contents import GeneratedContents
from auditor.align.shared_text import PageBlock
from auditor.align.words import WordedBlock
from auditor.model.document import Container, Role, SpanKind

_COMMENTS_HEADING = re.compile(r"(?:\d+ )?(?:comments?|responses?|repl(?:y|ies)|discussion|thoughts on .*)(?: \d+)?")
_RELATED_HEADING = re.compile(r"related(?: \w+)?|read next")


def without_surroundings(source: Sequence[WordedBlock], page: Sequence[PageBlock]) -> list[PageBlock]:
    trusted = _trusted_containers(source, page)
    authored = {tuple(worded.keys) for worded in source if worded.keys}
    generated_contents = GeneratedContents(source)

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
