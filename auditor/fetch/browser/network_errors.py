"""Chromium's network errors, as reasons."""

import re

from auditor.fetch.failures import fault, proxy_fault
from auditor.model.snapshot import FetchError, Reason

_CODES = {
    Reason.DNS: r"NAME_NOT_RESOLVED|NAME_RESOLUTION|DNS_",
    Reason.TLS: r"CERT_|SSL_|TLS",
    Reason.REDIRECT_LOOP: r"TOO_MANY_REDIRECTS",
    Reason.TIMEOUT: r"TIMED_OUT",
    Reason.BROKEN_RESPONSE: (
        r"CONTENT_LENGTH|INCOMPLETE_CHUNKED|CONTENT_DECODING|EMPTY_RESPONSE|INVALID_(HTTP_)?RESPONSE|PROTOCOL_ERROR"
    ),
    Reason.NOT_A_PAGE: r"ABORTED",
}
_UNKNOWN_AUTHORITY = (
    "The browser does not trust the authority that signed the certificate (ERR_CERT_AUTHORITY_INVALID). "
    "If that is your own or your proxy's, add it to the browser's store, since Chromium does not read SSL_CERT_FILE. "
    "On Linux, run `mkdir -p ~/.pki/nssdb && certutil -d sql:$HOME/.pki/nssdb -A -t C,, -n private -i FILE`."
)


def network_fault(message: str) -> FetchError | None:
    """Only the error's code is passed on: the rest of the message holds addresses, which may hold tokens."""
    found = re.search(r"net::(ERR_\w+)", "net::ERR_ABORTED" if "Download is starting" in message else message)
    if not found:
        return None
    if re.search(r"PROXY|TUNNEL|SOCKS", found[1]):
        return proxy_fault(found[1])
    if found[1] == "ERR_CERT_AUTHORITY_INVALID":
        return FetchError(Reason.TLS, _UNKNOWN_AUTHORITY)
    if found[1].startswith("ERR_CERT_"):
        return FetchError(Reason.TLS, f"The browser rejects the site's certificate ({found[1]}). Renew or replace it.")
    reasons = (reason for reason, pattern in _CODES.items() if re.search(pattern, found[1]))
    return fault(next(reasons, Reason.CONNECTION), found[1])
