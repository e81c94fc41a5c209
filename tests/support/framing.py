"""Puts a small case between two ordinary paragraphs, so that it is neither the post's start nor its end."""

from markdown_it import MarkdownIt

from tests.support.comparing import compared

OPENING = "The ferry timetable changes with the seasons, and these pages try to keep up with it.\n\n"
CLOSING = "\n\nWhatever the weather does, the harbour office can tell you more on the day itself."
LINE = 3  # A case begins on this line of the source.

render = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render


def framed(source, shown=None, *, header="", **options):
    """Compares Markdown with the HTML that a page shows for it, which by default is the Markdown rendered."""
    body = render(OPENING) + (render(source) if shown is None else shown) + render(CLOSING)
    return compared(header + OPENING + source + CLOSING, body, **options)


def faults(source, shown=None, **options):
    return [finding for finding in framed(source, shown, **options).findings if finding.severity != "info"]


def kinds(source, shown=None, **options):
    return [finding.kind for finding in faults(source, shown, **options)]


def swapped(source, *swaps):
    """Renders Markdown, and replaces each old text in it with the new text that follows."""
    html = render(source)
    for old, new in zip(swaps[::2], swaps[1::2], strict=True):
        assert old in html
        html = html.replace(old, new)
    return html
