"""Reads the XML of feeds and sitemaps, which may be damaged or hostile."""

from typing import Any

from lxml import etree

Element = Any  # lxml's.


def recover_xml(body: bytes) -> tuple[Element | None, bool]:
    """Returns the root of a site's untrusted XML, as far as it can be read, and whether the file was sound."""
    parser = etree.XMLParser(recover=True, resolve_entities=False, no_network=True, remove_comments=True)
    try:
        # A stray blank line before the declaration is a common fault of WordPress themes, and loses nothing.
        root = etree.fromstring(body.lstrip(), parser)
    except etree.XMLSyntaxError:
        return None, False
    return root, not any(error.level_name == "FATAL" for error in parser.error_log)


def tag_of(element: Element | None) -> str:
    """Returns the tag without its namespace."""
    return "" if element is None else str(element.tag).rpartition("}")[2]


def child_text(element: Element, *names: str) -> str:
    """Returns the text of the first of these children that has any, in whichever namespace."""
    texts = ((child.text or "").strip() for name in names for child in element.iterfind(f"{{*}}{name}"))
    return next(filter(None, texts), "")
