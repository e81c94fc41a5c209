"""The nodes that stand for what only the site's own build can know."""

from docutils import nodes

from auditor.sources.stand_ins import GENERATED, unchecked_html


def generated() -> nodes.raw:
    return nodes.raw("", GENERATED, format="html")


def unchecked(name: str) -> nodes.raw:
    return nodes.raw("", unchecked_html(name), format="html")
