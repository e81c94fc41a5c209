"""What a status and its headers settle before any page is read."""

from collections.abc import Mapping
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from auditor.fetch.failures import MAX_PAGE_BYTES, proxy_fault, too_large
from auditor.model.snapshot import CHALLENGED, FetchError, Reason

# Cloudflare's, Vercel's and AWS WAF's. The status varies, from 202 to 429.
_CHALLENGE_HEADERS = ("cf-mitigated", "x-vercel-mitigated", "x-amzn-waf-action")
_LINKEDIN_BOT_BLOCK = 999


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
    """It holds a number of seconds, or the date at which they end."""
    if header.isdecimal():
        return float(header)
    try:
        end = datetime.fromisoformat(header) if header[:4].isdecimal() else parsedate_to_datetime(header)
    except ValueError:
        return None
    return max((end.replace(tzinfo=end.tzinfo or UTC) - datetime.now(UTC)).total_seconds(), 0)
