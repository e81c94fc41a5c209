"""A diagram's code is compared where the page prints it, and is an embed where the page draws it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from auditor.align.words import WordedBlock, split_words
from auditor.model.document import Role, Span, SpanKind

_OPENING_WORDS = 4


def excuse_diagrams(source: Sequence[WordedBlock], page: Sequence[WordedBlock]) -> Iterator[WordedBlock]:
    printed = {tuple(each.keys[:_OPENING_WORDS]) for each in page if each.block.is_code}
    for worded in source:
        block = worded.block
        if Role.DIAGRAM in block.role and tuple(worded.keys[:_OPENING_WORDS]) not in printed:
            drawn = replace(block, role=block.role & ~Role.CODE, spans=(Span(SpanKind.EMBED, 0, len(block.text)),))
            worded = split_words(drawn, without_opaque=True)
        yield worded
