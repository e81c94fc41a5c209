"""Dropping what says that it is not the post: navigation, comments, contents lists and boilerplate."""

import re
from collections.abc import Iterator, Sequence

from auditor.align.fingerprints import Part
from auditor.align.words import WordedBlock
from auditor.model.document import Block, Container, Role, SpanKind

_AFTERWORD_HEADING = re.compile(
    r"(?:\d+ )?(?:comments?|responses?|repl(?:y|ies)|discussion|thoughts on .*|related(?: \w+)?|read next)(?: \d+)?"
)


def without_surroundings(source: Sequence[WordedBlock], parts: Sequence[Part]) -> list[Part]:
    trusted = _trusted_containers(source, parts)
    authored = {tuple(worded.keys) for worded in source if worded.keys}
    authored_links = {tuple(worded.keys) for worded in source if worded.block.spans_of(SpanKind.LINK)}

    def is_outside(part: Part) -> bool:
        block = part.block
        if Role.BOILERPLATE in block.role:
            return tuple(part.worded.keys) not in authored
        if _is_contents_entry(block) and not part.is_note and tuple(part.worded.keys) not in authored_links:
            return True
        return Role.SURROUNDINGS in block.role and any(
            Role.SURROUNDINGS in container.role and container not in trusted for container in block.path
        )

    return list(_without_afterwords(source, [part for part in parts if not is_outside(part)]))


def _is_contents_entry(block: Block) -> bool:
    linked = sum(link.end - link.start for link in block.spans_of(SpanKind.LINK) if link.target.startswith("#"))
    return linked > 0.8 * len(block.text) and any(container.tag == "li" for container in block.path[-2:])


def _trusted_containers(source: Sequence[WordedBlock], parts: Sequence[Part]) -> set[Container]:
    """Elements that hold the post, whatever they are called."""
    authored = {(c.tag, c.classes) for each in source for c in each.block.path}
    trusted: set[Container] = set()
    opened: set[Container] = set()
    for part in (part for part in parts if Role.SURROUNDINGS in part.block.role):
        path = part.block.path
        is_chapter = Role.HEADING in part.block.role and part.marks
        for depth, container in enumerate(path):
            if container.tag == "main" or Role.BODY in container.role:
                trusted.update(path[: depth + 1])
            opens_as_chapter = is_chapter and container not in opened and container.tag != "nav"
            is_authored = (container.classes or container.tag == "nav") and (
                container.tag,
                container.classes,
            ) in authored
            if opens_as_chapter or is_authored:
                trusted.add(container)
        opened.update(path)
        if Role.TARGET in part.block.role and not any(
            each.tag == "section" for each in path if Role.TARGET in each.role
        ):
            trusted.update(path)  # The address names one comment, so that is the post.
    return trusted


def _without_afterwords(source: Sequence[WordedBlock], parts: Sequence[Part]) -> Iterator[Part]:
    """From a heading such as "Comments" that is not the source's, to the end of its container."""
    heading_words = {key for worded in source if Role.HEADING in worded.block.role for key in worded.keys}
    afterword: tuple[Container, ...] | None = None
    has_begun = False
    for part in parts:
        block, keys = part.block, part.worded.keys
        if afterword is not None and block.path[: len(afterword)] == afterword:
            continue
        is_heading = has_begun and Role.HEADING in block.role and part.is_foreign
        is_foreign = is_heading and not heading_words.issuperset(key for key in keys if not key.isdecimal())
        if is_foreign and _AFTERWORD_HEADING.fullmatch(" ".join(keys)):
            afterword = block.path[:-1]
        else:
            has_begun = has_begun or bool(part.marks) or block.tag == "h1"
            yield part
