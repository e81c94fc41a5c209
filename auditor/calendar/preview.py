"""Points a calendar at a preview of its site."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from auditor.calendar.loader import Calendar
from auditor.errors import InputError
from auditor.inputs.validation import check_url


@dataclass(frozen=True)
class BaseUrl:
    old: str  # Neither ends with a slash.
    new: str

    def covers(self, url: str) -> bool:
        """https://example.org covers neither https://example.org.uk nor another port."""
        return bool(re.match(rf"{re.escape(self.old)}(?:[/?#]|$)", url, re.IGNORECASE))


def parse_base_urls(written: Sequence[str], calendar: Calendar) -> list[BaseUrl]:
    """The longest comes first. One that covers nothing is refused, since the live site would pass for the preview."""
    addresses = [*(each.url for each in (*calendar.publications, *calendar.waiting)), *map(str, calendar.sites)]
    bases = []
    for each in written:
        old, _, new = each.partition("=")
        try:
            base = BaseUrl(check_url(old).rstrip("/"), check_url(new).rstrip("/"))
        except ValueError as error:
            example = "https://example.org=http://localhost:1313"
            raise InputError(f"--base-url takes OLD=NEW, such as {example}. Each {error}.") from None
        if not any(map(base.covers, addresses)):
            raise InputError(f"--base-url: no post's or site's address starts with {base.old}. Copy it from one.")
        bases.append(base)
    return sorted(bases, key=lambda base: len(base.old), reverse=True)


def rebased(calendar: Calendar, bases: Sequence[BaseUrl]) -> Calendar:
    def moved(url: str) -> str:
        return next((base.new + url[len(base.old) :] for base in bases if base.covers(url)), url)

    return replace(
        calendar,
        publications=tuple(replace(each, url=moved(each.url)) for each in calendar.publications),
        sites=tuple(moved(each) if isinstance(each, str) else each for each in calendar.sites),
    )
