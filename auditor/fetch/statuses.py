"""What a status and its headers settle before any page is read."""

from collections.abc import Mapping
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from auditor.fetch.faults import MAX_PAGE_BYTES, too_large
from auditor.model.snapshot import CHALLENGED, FetchError, Reason

# Cloudflare's, Vercel's and AWS WAF's. The status varies, from 202 to 429.
_CHALLENGE_HEADERS = ("cf-mitigated", "x-vercel-mitigated", "x-amzn-waf-action")
_LINKEDIN_BOT_BLOCK = 999


def refuse_by_status(status: int, headers: Mapping[str, str]) -> None:
    is_challenge = any(headers.get(name, "").lower() in ("challenge", "captcha") for name in _CHALLENGE_HEADERS)
    if is_challenge or status == _LINKEDIN_BOT_BLOCK:
        raise FetchError(CHALLENGED.reason, CHALLENGED.detail)
    if status == 429:
        detail = "The site limits our rate (429). Lower --per-host, or try again later."
        raise FetchError(Reason.RATE_LIMITED, detail, _retry_after(headers))
    if status >= 500 or status == 408:
        detail = f"The server answered {status}. Try again later, or ask whoever runs it."
        raise FetchError(Reason.SERVER_ERROR, detail, _retry_after(headers))
    length = headers.get("content-length", "")
    if length.isdecimal() and int(length[:20]) > MAX_PAGE_BYTES:
        raise too_large()


def _retry_after(headers: Mapping[str, str]) -> float | None:
    value = headers.get("retry-after", "").strip()
    try:
        if value.isdecimal():
            return float(value)
        return max((parsedate_to_datetime(value).replace(tzinfo=UTC) - datetime.now(UTC)).total_seconds(), 0)
    except ValueError:
        return None
