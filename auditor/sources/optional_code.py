"""Marks the parts of code that one site takes out and another prints."""

import re
from dataclasses import replace

from auditor.model.document import Block, Document, Span, SpanKind


def mark_optional_code(document: Document, pattern: re.Pattern[str]) -> Document:
    def marked(block: Block) -> Block:
        optional = (Span(SpanKind.OPTIONAL, *found.span()) for found in pattern.finditer(block.text))
        return replace(block, spans=(*block.spans, *optional)) if block.is_code else block

    return replace(document, blocks=tuple(map(marked, document.blocks)))
