"""The nodes that stand for what only the site's own build can know."""

from docutils import nodes

from auditor.markup.stand_ins import LABEL_HTML, generated_html, unchecked_html


def generated(name: str) -> nodes.raw:
    return nodes.raw("", generated_html(name), format="html")


def label() -> nodes.raw:
    return nodes.raw("", LABEL_HTML, format="html")


def unchecked(name: str) -> nodes.raw:
    return nodes.raw("", unchecked_html(name), format="html")
