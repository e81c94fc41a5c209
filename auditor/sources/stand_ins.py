"""HTML that stands in a source for what only the site's own build can know."""

from html import escape

# The page may show anything here, or nothing: a cross-reference's title, or a table of contents.
GENERATED = '<slot name="generated"></slot>'


def unchecked_html(name: str) -> str:
    """Something that readers should get, but that cannot be compared. The report says so."""
    return f'<object title="{escape(name)}"></object>{GENERATED}'
