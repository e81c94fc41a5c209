"""Reads the XML of sitemaps and feeds, which comes from a site and so is not trusted."""

import gzip
import io
import zlib
from typing import Any

from lxml import etree

from auditor.discovery.listing.lister import NotWholeError

MAX_UNPACKED_BYTES = 52_428_800  # The sitemap protocol's own limit.
Element = Any  # lxml's.


def unpack(body: bytes, url: str) -> bytes:
    """A sitemap may be a gzip file, whatever its name and its type say."""
    if not body.startswith(b"\x1f\x8b"):
        return body
    try:
        data = gzip.GzipFile(fileobj=io.BytesIO(body)).read(MAX_UNPACKED_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise NotWholeError(f"{url} is a damaged gzip file. Build it again.") from None
    if len(data) > MAX_UNPACKED_BYTES:
        raise NotWholeError(f"{url} unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 20} MB. Split it.")
    return data


def parse_xml(body: bytes) -> tuple[Element | None, bool]:
    """The root, and whether the file was sound. What can be read of a damaged file is still of use."""
    parser = etree.XMLParser(recover=True, resolve_entities=False, no_network=True, remove_comments=True)
    try:
        # A stray blank line before the declaration is a common fault of WordPress themes, and loses nothing.
        root = etree.fromstring(body.lstrip(), parser)
    except etree.XMLSyntaxError:
        return None, False
    return root, not any(error.level_name == "FATAL" for error in parser.error_log)


def name_of(element: Element | None) -> str:
    """The tag without its namespace."""
    return "" if element is None else str(element.tag).rpartition("}")[2]


def child_text(element: Element, *names: str) -> str:
    """The text of the first of these children that has any, in whichever namespace."""
    texts = ((child.text or "").strip() for name in names for child in element.iterfind(f"{{*}}{name}"))
    return next(filter(None, texts), "")
