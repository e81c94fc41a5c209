"""Turns HTTP statuses and network errors into a `FetchError` that says what happened and what to do."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from auditor.model.snapshot import CHALLENGED, FetchError, FetchFailure, Reason

# Cloudflare's, Vercel's and AWS WAF's. The status varies, from 202 to 429.
_CHALLENGE_HEADERS = ("cf-mitigated", "x-vercel-mitigated", "x-amzn-waf-action")
_LINKEDIN_BOT_BLOCK = 999
_CHROMIUM_CODES = {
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


MAX_PAGE_BYTES = 50_000_000
_WORDING = {
    Reason.DNS: ("The host's name does not resolve", "Check the address and its DNS."),
    Reason.TLS: (
        "The secure connection failed",
        "Check the site's certificate. If your own authority signed it, name that one's file in SSL_CERT_FILE.",
    ),
    Reason.REDIRECT_LOOP: ("The redirects never end", "Check the site's redirect rules."),
    Reason.TIMEOUT: ("The server did not answer in time", "Try again later."),
    Reason.BROKEN_RESPONSE: ("The response broke off", "Try again later, or check the server and any proxy before it."),
    Reason.NOT_A_PAGE: ("The address gives a download, or nothing to show", "List the post's own page."),
    Reason.CONNECTION: ("The server could not be reached", "Check the address and the network."),
    Reason.TOO_LARGE: (
        f"The page is past the limit of {MAX_PAGE_BYTES // 10**6} MB, or 500,000 elements",
        "List an address that shows the post alone.",
    ),
}


def fault(reason: Reason, code: str = "") -> FetchError:
    what, remedy = _WORDING[reason]
    return FetchError(reason, f"{what} ({code}). {remedy}" if code else f"{what}. {remedy}")


def proxy_fault(code: str = "") -> FetchError:
    what = "The proxy could not be reached, or did not let the request through" + (f" ({code})" if code else "")
    remedy = "Check the address and password in HTTPS_PROXY, HTTP_PROXY or ALL_PROXY, or add the host to NO_PROXY."
    return FetchError(Reason.CONNECTION, f"{what}. {remedy}")


def cause_of(failure: FetchFailure) -> str:
    """Returns what happened, without the remedy, as a clause for another message."""
    what = failure.detail.partition(". ")[0].removesuffix(".")
    return what[0].lower() + what[1:]


def too_large() -> FetchError:
    return fault(Reason.TOO_LARGE)


def announces_challenge(status: int, headers: Mapping[str, str]) -> bool:
    has_header = any(headers.get(name, "").lower() in ("challenge", "captcha") for name in _CHALLENGE_HEADERS)
    return has_header or status == _LINKEDIN_BOT_BLOCK


def refuse_by_status(status: int, headers: Mapping[str, str]) -> None:
    if announces_challenge(status, headers):
        raise FetchError(CHALLENGED.reason, CHALLENGED.detail)
    if status == 407:
        raise proxy_fault("407")
    asked = headers.get("retry-after", "").strip()
    if status == 429:
        detail = "The site limits our rate (429). Lower --per-host, or try again later."
        reset = headers.get("x-ratelimit-reset", "")  # Mastodon's is a date. As a number it has no one meaning.
        raise FetchError(Reason.RATE_LIMITED, detail, _seconds_in(asked or ("" if reset.isdecimal() else reset)))
    if status >= 500 or status == 408:
        detail = f"The server answered {status}. Try again later, or ask whoever runs it."
        raise FetchError(Reason.SERVER_ERROR, detail, _seconds_in(asked))
    length = headers.get("content-length", "")
    if length.isdecimal() and int(length[:20]) > MAX_PAGE_BYTES:
        raise too_large()


def _seconds_in(header: str) -> float | None:
    """Reads a header that holds a number of seconds, or the date at which they end."""
    if header.isdecimal():
        return float(header)
    try:
        end = datetime.fromisoformat(header) if header[:4].isdecimal() else parsedate_to_datetime(header)
    except ValueError:
        return None
    return max((end.replace(tzinfo=end.tzinfo or UTC) - datetime.now(UTC)).total_seconds(), 0)


def network_fault(message: str) -> FetchError | None:
    """Explains Chromium's network error by its code alone, since the rest of the message may hold tokens."""
    found = re.search(r"net::(ERR_\w+)", "net::ERR_ABORTED" if "Download is starting" in message else message)
    if not found:
        return None
    if re.search(r"PROXY|TUNNEL|SOCKS", found[1]):
        return proxy_fault(found[1])
    if found[1] == "ERR_CERT_AUTHORITY_INVALID":
        return FetchError(Reason.TLS, _UNKNOWN_AUTHORITY)
    if found[1].startswith("ERR_CERT_"):
        return FetchError(Reason.TLS, f"The browser rejects the site's certificate ({found[1]}). Renew or replace it.")
    reasons = (reason for reason, pattern in _CHROMIUM_CODES.items() if re.search(pattern, found[1]))
    return fault(next(reasons, Reason.CONNECTION), found[1])
