"""HTML that stands in a source for what only the site's own build can know."""

from html import escape

from auditor.model.syntax import LABEL


def generated_html(name: str) -> str:
    """The page may show anything here, or nothing, as for a cross-reference's title. The report names it."""
    return f'<slot name="{escape(" ".join(name.split()))}"></slot>'


LABEL_HTML = generated_html(LABEL)


def formula_html(tex: str) -> str:
    return f'<math title="{escape(" ".join(tex.split()))}"></math>'


def unchecked_html(name: str) -> str:
    """An embed of an unknown kind, beside which the page may show any words."""
    return f'<object title="{escape(name)}"></object>{LABEL_HTML}'
