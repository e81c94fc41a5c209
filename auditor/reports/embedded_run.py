"""Packs a run into its HTML report, so that the report's `accept` commands work whatever has run since."""

import re
import zlib
from base64 import b64decode, b64encode

from auditor.model.results import Report
from auditor.reports import json

UNNAMED_FILE = "THIS_FILE.html"  # A report on standard output does not know its name. Its script fills it in.
_ELEMENT = '<script type="application/octet-stream" id="run">{}</script>'
_PACKED = re.compile(_ELEMENT.format("([^<]*)"))


def embed(report: Report) -> str:
    """Returns the element that holds the JSON report."""
    return _ELEMENT.format(b64encode(zlib.compress(json.render(report).encode())).decode())


def extract(html: str, max_bytes: int) -> str:
    """Returns the JSON report in an HTML report, cut off at `max_bytes`. Raises `ValueError` if there is none."""
    if not (packed := _PACKED.search(html)):
        raise ValueError
    try:
        return zlib.decompressobj().decompress(b64decode(packed[1]), max_bytes).decode()
    except zlib.error:
        raise ValueError from None
