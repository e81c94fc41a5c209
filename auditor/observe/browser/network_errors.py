"""Chromium's network errors, as reasons with remedies."""

import re

from auditor.model.observation import Reason, UnseenError

_FAULTS = (
    (
        r"NAME_NOT_RESOLVED|NAME_RESOLUTION|DNS_",
        Reason.DNS,
        "The host's name does not resolve",
        "Check the address and its DNS.",
    ),
    (r"CERT_|SSL_|TLS", Reason.TLS, "The secure connection failed", "Check the site's certificate."),
    (r"TOO_MANY_REDIRECTS", Reason.REDIRECT_LOOP, "The redirects never end", "Check the site's redirect rules."),
    (r"TIMED_OUT", Reason.TIMEOUT, "The server did not answer in time", "Try again later."),
    (
        r"CONTENT_LENGTH|INCOMPLETE_CHUNKED|CONTENT_DECODING|EMPTY_RESPONSE|INVALID_(HTTP_)?RESPONSE|PROTOCOL_ERROR",
        Reason.BROKEN_RESPONSE,
        "The response broke off",
        "Try again later, or check the server and any proxy before it.",
    ),
    (r"ABORTED", Reason.NOT_A_PAGE, "The address gives a download, or nothing to show", "List the post's own page."),
    (r"", Reason.CONNECTION, "The server could not be reached", "Check the address and the network."),
)


def network_fault(message: str) -> UnseenError | None:
    """Only the error's code is passed on: the rest of the message holds addresses, which may hold tokens."""
    found = re.search(r"net::(ERR_\w+)", "net::ERR_ABORTED" if "Download is starting" in message else message)
    if not found:
        return None
    _, reason, what, remedy = next(fault for fault in _FAULTS if re.search(fault[0], found[1]))
    return UnseenError(reason, f"{what} ({found[1]}). {remedy}")
