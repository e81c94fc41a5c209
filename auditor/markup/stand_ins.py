"""The HTML that a source's reader writes in place of what only the site's own build can know."""

from html import escape

from auditor.model.syntax import LABEL

# Each opens a <div>: one whose text a page may leave out, and one that holds a footnote.
OPTIONAL_DIV, NOTE_DIV = '<div data-auditor="optional">', '<div data-auditor="note">'


def generated_html(name: str) -> str:
    """Returns a place where the page may show anything or nothing, such as a cross-reference's title."""
    return f'<slot name="{escape(" ".join(name.split()))}"></slot>'


LABEL_HTML = generated_html(LABEL)


def formula_html(tex: str) -> str:
    return f'<math title="{escape(" ".join(tex.split()))}"></math>'


def embed_html(name: str, whole: str = "") -> str:
    """Returns an embed that stands for a tag. `whole` is all of a tag whose `name` is only its first line."""
    data = f' data="{escape(" ".join(whole.split()))}"' if "\n" in whole else ""
    return f'<object title="{escape(" ".join(name.split()))}"{data}></object>'


def unchecked_html(name: str) -> str:
    """Returns an embed of an unknown kind, beside which the page may show any words."""
    return f'<object title="{escape(name)}"></object>{LABEL_HTML}'
