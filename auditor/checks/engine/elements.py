"""Names the part of a source that a loss lies in, so that reports can say what many posts have lost."""

from auditor.model.document import Block, Role

_NAMES = {
    "table": "table",
    "details": "fold",
    "figure": "figure",
    "blockquote": "quotation",
    "dl": "list",
    "ol": "list",
    "ul": "list",
}


def element_holding(first: Block, last: Block) -> str | None:
    """The outermost part that holds both blocks. None for plain paragraphs."""
    shared = [container for container, other in zip(first.path, last.path, strict=False) if container == other]
    if Role.NOTE in first.role & last.role:
        return "footnote"
    for container in shared:
        if name := _NAMES.get(container.tag):
            return f"raw HTML {name}" if container.is_raw_html else name
    if any(container.is_raw_html for container in shared):
        return "raw HTML block"
    return "heading" if first is last and Role.HEADING in first.role else None
