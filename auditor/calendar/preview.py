"""Points a calendar at a preview of its site."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from auditor.calendar.format import SiteName
from auditor.calendar.loader import Calendar
from auditor.errors import InputError
from auditor.inputs.validation import check_url
from auditor.model.publication import Publication
from auditor.model.results import Skipped
from auditor.urls import host_key, is_under, origin_of


@dataclass(frozen=True)
class BaseUrl:
    old: str  # Neither ends with a slash.
    new: str

    def rest_of(self, url: str) -> str | None:
        """Returns what follows OLD in an address, in any spelling of its host, or None if it is elsewhere."""
        path, rest = self.old[len(origin_of(self.old)) :], url[len(origin_of(url)) :]
        is_covered = origin_of(url) and host_key(url) == host_key(self.old)
        is_below = re.match(rf"{re.escape(path)}(?:[/?#]|$)", rest, re.IGNORECASE)
        return rest[len(path) :] if is_covered and is_below else None


def parse_base_urls(written: Sequence[str], calendar: Calendar) -> list[BaseUrl]:
    """Reads --base-url, longest first. One that covers nothing is refused, or the live site would be audited."""
    addresses = [*(each.url for each in calendar.entries), *map(str, calendar.every_site)]
    bases = []
    for each in written:
        old, _, new = each.partition("=")
        try:
            base = BaseUrl(check_url(old).rstrip("/"), check_url(new).rstrip("/"))
        except ValueError as error:
            example = "https://example.org=http://localhost:1313"
            raise InputError(f"--base-url takes OLD=NEW, such as {example}. Each {error}.") from None
        if all(base.rest_of(address) is None for address in addresses):
            raise InputError(f"--base-url: no post's or site's address starts with {base.old}. Copy it from one.")
        bases.append(base)
    return sorted(bases, key=lambda base: len(base.old), reverse=True)


def rebased(calendar: Calendar, bases: Sequence[BaseUrl]) -> Calendar:
    """Replaces OLD with NEW in each of the calendar's addresses."""

    def moved(url: str) -> str:
        return next((base.new + rest for base in bases if (rest := base.rest_of(url)) is not None), url)

    def rebased_post(post: Publication) -> Publication:
        part_urls, sites = tuple(map(moved, post.part_urls)), tuple(map(moved, post.sites))
        return replace(post, url=moved(post.url), part_urls=part_urls, sites=sites)

    return replace(
        calendar,
        publications=tuple(map(rebased_post, calendar.publications)),
        previews=(*calendar.previews, *((base.new, base.old) for base in bases)),
        sites=tuple(moved(each) if isinstance(each, str) else each for each in calendar.sites),
    )


def only_preview(calendar: Calendar, bases: Sequence[BaseUrl]) -> Calendar:
    """Points the calendar at the preview. Posts elsewhere are skipped, since live pages say nothing of a preview."""
    if not bases:
        return calendar

    def is_in_preview(address: SiteName) -> bool:
        return isinstance(address, Path) or any(is_under(address, base.new) for base in bases)

    calendar = rebased(calendar, bases)
    sites = tuple(filter(is_in_preview, calendar.sites))
    kept, skipped = [], list(calendar.skipped)
    for post in calendar.publications:
        own_sites = tuple(filter(is_in_preview, post.sites))
        if is_in_preview(post.url) if post.url else sites or own_sites:
            kept.append(replace(post, sites=own_sites))
        else:
            why = f"--base-url does not cover {post.url or 'its site'}"
            skipped.append(Skipped(post.id, "excluded", post.source, why))
    left_out = (site for site in calendar.sites if site not in sites)
    warnings = (*calendar.warnings, *(f"{s} was not searched, since --base-url does not cover it." for s in left_out))
    return replace(calendar, publications=tuple(kept), sites=sites, skipped=tuple(skipped), warnings=warnings)
