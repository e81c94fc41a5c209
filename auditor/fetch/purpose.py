"""Guesses from a request's method and address whether its answer could hold text."""

import re
from urllib.parse import urlsplit

from auditor.model.snapshot import Purpose

_REPORTING_NAME = re.compile(
    r"(?:.*[-_.])?(?:analytics|beacon|collect|count(?:er)?|gtag|gtm|hits?|matomo|metrics|page-?views?|ping|piwik|pixel"
    r"|plausible|rum|stats|telemetry|track(?:er|ing)?|umami|visits?)(?:\.min)?(?:\.\w{2,3})?"
)
_SENT_NAME = re.compile(r"events?|logs?|send|views?|vitals")  # These may also be read, as a list of events is.
_GRAPHQL = re.compile(rb'"(?:query|operationName)"\s*:')


def purpose_of(method: str, address: str, body: bytes | None, page_address: str) -> Purpose:
    parts = urlsplit(address.lower())
    # A post about analytics has that word in its own address, and so in its API's.
    names = [name for name in parts.path.split("/") if name not in urlsplit(page_address.lower()).path.split("/")]
    if any(_REPORTING_NAME.fullmatch(name) for name in names):
        return Purpose.REPORTS
    if method == "GET" or "graphql" in parts.path or _GRAPHQL.search(body or b""):
        return Purpose.READS
    return Purpose.REPORTS if any(_SENT_NAME.fullmatch(name) for name in names) else Purpose.SENDS
