"""Brings `accepted.yaml` into a run: gives each post its entries, and finds those that are mended or too broad."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from auditor.calendar.accepted_file import AcceptedFile
from auditor.calendar.loader import Calendar
from auditor.model.accepted import ABSENCES, EVERY_POST, Entry, Mark, Narrowing, Use, cover, is_broad, shared_marks
from auditor.model.faults import is_kept_out
from auditor.model.publication import Publication
from auditor.model.results import COPIES, Report, Result, State
from auditor.model.settings import Settings
from auditor.urls import host_key, is_under

_NOT_SEEN_IN_PREVIEWS = ("broken_image", "broken_link", "canonical_mismatch", "noindex")


class KnownFaults:
    def __init__(self, calendar: Calendar, file: AcceptedFile, settings: Settings) -> None:
        self._calendar, self._file, self._settings = calendar, file, settings
        self._by_source: defaultdict[str, list[Entry]] = defaultdict(list)
        for entry in file.entries:
            self._by_source[entry.source].append(entry)

    def attached(self, publication: Publication) -> Publication:
        return replace(publication, known=self._entries_for(publication), severity=self._calendar.severity)

    def noted(self, report: Report, *, has_every_post: bool) -> Report:
        """Adds each result's live site to the report, with the entries that are mended or can be narrowed."""
        looked_for: set[Entry] = set()
        in_doubt: set[Entry] = set()  # The run might not have shown their faults.
        half_seen: set[Entry] = set()  # One of their post's views was unobserved.
        uses: defaultdict[Entry, defaultdict[int, list[Use]]] = defaultdict(lambda: defaultdict(list))  # By view.
        for result in report.results:
            entries = self._entries_for(result)
            for view in result.views.values():
                for use in cover(entries, view.findings).uses:
                    uses[use.entry][id(view)].append(use)
            looked_for.update(each for each in entries if has_every_post or each.source != EVERY_POST)
            in_doubt.update(each for each in entries if not self._would_show(each, result))
            half_seen.update(() if all(view.observed for view in result.views.values()) else entries)
        narrowed = (
            _narrowed(entry, list(uses[entry].values()), keeps_unmatched=entry in in_doubt)
            for entry in looked_for.intersection(uses) - half_seen
            if any(map(is_broad, entry.marks))
        )
        return replace(
            report,
            results=tuple(replace(result, live_site=self._live_site(result.url)) for result in report.results),
            mended=tuple(sorted(looked_for.difference(in_doubt, uses))),
            narrowed=tuple(sorted(each for each in narrowed if each.marks != each.entry.marks)),
        )

    def _entries_for(self, post: Publication | Result) -> tuple[Entry, ...]:
        if not self._file.entries:
            return ()
        site, name = self._live_site(post.url), self._file.name_of(post.source, post.id)
        entries = (*self._by_source[name], *self._by_source[EVERY_POST])
        return tuple(each for each in entries if each.post in ("", post.id) and self._is_one_site(each.site, site))

    def _live_site(self, url: str) -> str:
        """Returns the host that an address stands for, or "" for a built folder, which could be any host's."""
        if not url.lower().startswith(("http://", "https://")) or host_key(url) in self._settings.own_hosts:
            return ""
        return host_key(next((live for preview, live in self._calendar.previews if is_under(url, preview)), url))

    def _is_one_site(self, first: str, second: str) -> bool:
        """Compares two hosts. A built folder, which has none, matches the user's own site and never a platform."""
        if first and second:
            return first == second
        return not self._calendar.platforms.owner_of(f"https://{first or second}/")

    def _would_show(self, entry: Entry, result: Result) -> bool:
        """Whether the run looked closely enough at this post to have found the entry's fault."""
        if not all(view.observed for view in result.views.values()):
            return False
        if entry.kind in ABSENCES or result.verdict in ABSENCES:
            return result.verdict not in ABSENCES and any(view.coverage for view in result.views.values())
        if (entry.with_links and not self._settings.links) or (entry.signed_in and "signed_in" not in result.views):
            return False
        if not entry.signed_in and "anonymous" not in result.views:
            return False
        if entry.site and self._settings.is_preview and entry.kind in _NOT_SEEN_IN_PREVIEWS:
            return False
        views = [view for name, view in result.views.items() if not is_kept_out(result, name) and name not in COPIES]
        if any(view.state in (State.WALL, State.ABSENT) for view in views):
            return False
        faults = {mark.partition("-")[0] for mark in entry.marks}
        return not any(
            finding.kind == "truncated"
            or (finding.id == entry.id and not finding.accepted)  # The fault has changed, and is not gone.
            or (finding.kind == "not_checked" and any(Mark.parse(mark).fault in faults for mark in finding.marks))
            for view in views
            for finding in view.findings
        )


def _narrowed(entry: Entry, views: Sequence[Sequence[Use]], *, keeps_unmatched: bool) -> Narrowing:
    """Gives an entry that 2.0 wrote the marks of what it covers now."""
    if entry.source == EVERY_POST:
        return Narrowing(entry, shared_marks((use.found for use in uses) for uses in views))
    found: Counter[str] = Counter()
    matched: Counter[str] = Counter()
    for uses in views:
        found |= Counter(str(use.found) for use in uses)
        matched |= Counter(use.known for use in uses)
    unmatched = (Counter(entry.marks) - matched).elements() if keeps_unmatched else ()
    return Narrowing(entry, (*found.elements(), *unmatched))
