"""Dates as people type them. One that could mean two days is refused."""

import re
from contextlib import suppress
from datetime import datetime

_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:(?:t| +)(\d\d?)(:\d\d.*))?", re.IGNORECASE)
_YEAR_LAST = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4})( .*)?")
_NAMED_MONTH = ("%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")


def parse_date(written: str) -> datetime:
    """With no zone it is local time, and with no time the start of the day."""
    text = written.strip()
    if found := _YEAR_LAST.fullmatch(text):
        first, second = int(found[1]), int(found[2])
        if first != second and max(first, second) <= 12:
            raise ValueError(f"is ambiguous: {text!r} could have the day or the month first. Write it as YYYY-MM-DD")
        text = f"{found[3]}-{min(first, second)}-{max(first, second)}{found[4] or ''}"
    with suppress(ValueError, OverflowError, OSError):
        moment = _parse(text)
        return moment if moment.tzinfo else moment.astimezone()
    raise ValueError(f"must be a date such as 2026-07-02, and {written[:80]!r} is not one")


def _parse(text: str) -> datetime:
    if re.fullmatch(r"\d{10}", text):
        return datetime.fromtimestamp(int(text))
    if found := _YEAR_FIRST.fullmatch(text):
        year, month, day, hour, rest = found.groups()
        time = f"T{hour:0>2}{rest.upper().replace('UTC', 'Z').replace(' ', '')}" if hour else ""
        return datetime.fromisoformat(f"{year}-{month:0>2}-{day:0>2}{time}")
    plain = " ".join(re.sub(r"(?<=\d)(st|nd|rd|th)\b|^[A-Za-z]+,|[,.-]", " ", text).split())
    for layout in _NAMED_MONTH:
        with suppress(ValueError):
            return datetime.strptime(plain, layout)
    return datetime.fromisoformat(text)
