"""Decides what a last capture proves, given the parts of the page that did not load.

Text that such a part may hold is not known to be missing. But most pages have a tracker that fails or a request that
never ends, so a part counts only if it is the site's own or stands at the place of the loss.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from urllib.parse import urlsplit

from auditor.align.optional import has_title
from auditor.auditing.acceptance import Acceptance
from auditor.checks.engine.check import quote, shorten
from auditor.checks.engine.comparison import Comparison
from auditor.checks.engine.findings import LocatedFinding
from auditor.checks.engine.placeholders import loadable_losses
from auditor.model.evidence import Screenshot
from auditor.model.snapshot import FetchFailure, Purpose, Reason, Resource, ResourceType, UnloadedResource

# The page script gives these names to placeholders. A script's placeholder has the script's address as its name.
_SPINNER, _EMPTY_ELEMENT = "spinner", "empty"
_MAX_NOTES = 5
_NAME_BY_TYPE = {
    ResourceType.DOCUMENT: "a frame from",
    ResourceType.SCRIPT: "a script from",
    ResourceType.STYLE: "a style sheet from",
    ResourceType.DATA: "a request to",
}
_TOKEN = re.compile(r";[^/]*|(?<![^/])(?=[^/]*\d)(?=[^/]*[A-Za-z])(?:[\w.~=]{24,}|[\da-f-]{36})(?![^/])")


@dataclass(frozen=True)
class Conclusion:
    """What the reading of a page has come to."""

    comparison: Comparison
    notes: tuple[str, ...] = ()
    doubt: FetchFailure | None = None  # The page was read in spite of this fault, and is worth another try.
    links: Sequence[str] = ()  # The links that a reader can see. They are gathered only if text is missing.
    screenshot: Screenshot | None = None


@dataclass(frozen=True)
class LoadFailures:
    acceptance: Acceptance
    ignored: Collection[str] = ()  # The publication's `ignore_requests`.

    def conclude_whole(self, comparison: Comparison) -> Conclusion:
        """Concludes on a whole page, and notes any missing style sheet or script that might have hidden text."""
        styles, own = [], []
        for each in self._unloaded(comparison):
            if each.resource.type is ResourceType.STYLE and not each.frame:
                styles.append(each)
            elif each.resource.is_own and not _is_cancelled(each):
                own.append(each)
        doubts = (each.failure for each in styles if each.resource.is_own and not each.may_be_intended)
        return Conclusion(comparison, _notes([*styles, *own]), next(filter(None, doubts), None))

    def conclude_short(self, comparison: Comparison, overdue: Collection[Resource]) -> Conclusion | FetchFailure | None:
        """Concludes on a short page. It returns a failure if failed parts may hold the rest, and None to wait."""
        unloaded = [
            each
            for each in self._unloaded(comparison)
            if each.resource.type is not ResourceType.STYLE and (each.failure or each.frame or each.resource in overdue)
        ]
        doubts = _find_doubts(comparison, self.acceptance.still_awaited(comparison), unloaded)
        if not doubts:
            own = (each for each in unloaded if each.resource.is_own and not _is_cancelled(each))
            return Conclusion(comparison, _notes(own))
        proved = comparison.with_unverified({found.finding.id for found, _ in doubts})
        if any(each.finding.kind.withholds_text for each in self.acceptance.still_awaited(proved)):
            return Conclusion(proved, _notes(part for _, part in doubts))
        return next((_failure(found, part, part.failure) for found, part in doubts if part.failure), None)

    def _unloaded(self, comparison: Comparison) -> list[UnloadedResource]:
        def counts(each: UnloadedResource) -> bool:
            # A restricted post's server is meant to refuse a stranger the rest.
            is_refused = each.failure and each.failure.reason is Reason.REFUSED
            is_the_wall = is_refused and self.acceptance.is_anonymous_view_of_restricted_post
            is_ignored = any(_matches(each.resource, pattern) for pattern in self.ignored)
            return each.resource.purpose is not Purpose.REPORTS and not is_ignored and not is_the_wall

        return list(filter(counts, comparison.post.snapshot.unloaded))


def _find_doubts(
    comparison: Comparison, losses: list[LocatedFinding], unloaded: list[UnloadedResource]
) -> list[tuple[LocatedFinding, UnloadedResource]]:
    """Pairs each loss that an unloaded part may account for with the first such part."""
    placeholders = loadable_losses(comparison.post, losses) if unloaded else {}
    doubts = []
    for found in (each for each in losses if each.finding.id in placeholders):
        placed = (each for each in unloaded if _stands_at(each, placeholders[found.finding.id]))
        anywhere = (each for each in unloaded if _may_write_anywhere(each, comparison))
        if parts := [*placed, *anywhere]:
            doubts.append((found, next((part for part in parts if part.failure), parts[0])))
    return doubts


def _stands_at(part: UnloadedResource, placeholders: Collection[str]) -> bool:
    if part.frame:
        return part.frame in placeholders
    fills_an_element = part.resource.type is ResourceType.DATA and _EMPTY_ELEMENT in placeholders
    return fills_an_element or _SPINNER in placeholders or part.resource.address in placeholders


def _may_write_anywhere(part: UnloadedResource, comparison: Comparison) -> bool:
    if part.frame:
        return False
    if not part.failure:
        return not comparison.words_found
    # Some themes hide the post and its heading until a script fades them in. The tab has the title even then.
    post, title = comparison.post, comparison.post.expected.title
    is_empty_shell = not comparison.words_found and not (title and has_title(title, "", post.whole_page))
    is_own_fault = part.resource.is_own and part.resource.purpose is Purpose.READS and not part.may_be_intended
    return is_empty_shell or is_own_fault


def _is_cancelled(part: UnloadedResource) -> bool:
    """Tells whether the page cancelled the request itself, which is too common to be worth a note."""
    return part.may_be_intended and part.failure is not None and part.failure.reason is Reason.TIMEOUT


def _matches(resource: Resource, pattern: str) -> bool:
    """Matches a request against a pattern: a path, a host, or both, with all that lies below it."""
    parts = urlsplit(resource.address)
    wanted = re.sub(r"^https?://|\?.*", "", pattern).rstrip("/")
    names = [parts.path] if pattern.startswith("/") else [parts.netloc + parts.path, f"{parts.hostname}{parts.path}"]
    return any(fnmatchcase(f"{name}/", f"{wanted}/*") for name in names)


def _name_of(resource: Resource) -> str:
    """Names a request by its host and path, without the query or any part that looks like a token."""
    parts = urlsplit(resource.address)
    return shorten(parts.hostname + _TOKEN.sub("*", parts.path).rstrip("/"), 100) if parts.hostname else ""


def _describe(resource: Resource) -> str:
    return f"{_NAME_BY_TYPE[resource.type]} {name}" if (name := _name_of(resource)) else "a frame"


def _notes(parts: Iterable[UnloadedResource]) -> tuple[str, ...]:
    fates = {(_describe(part.resource), "did not load" if part.failure else "was still unanswered") for part in parts}
    notes = sorted(f"The page was read without {part}, which {fate}." for part, fate in fates)
    more = [f"… and without {len(notes) - _MAX_NOTES} more parts."] if notes[_MAX_NOTES:] else []
    return (*notes[:_MAX_NOTES], *more)


def _failure(found: LocatedFinding, part: UnloadedResource, cause: FetchFailure) -> FetchFailure:
    what, name = _describe(part.resource), _name_of(part.resource)
    detail = (
        f"{what[0].upper()}{what[1:]} did not load, and may hold the text that is missing from "
        f"{found.finding.where}: {quote(found.loss.subject)}. {cause.detail}"
    )
    if name and cause.reason is not Reason.TOO_LARGE:
        detail += f' If it brings no text, give the post `ignore_requests: ["{name}"]`.'
    return FetchFailure(cause.reason, detail, cause.retry_after)
