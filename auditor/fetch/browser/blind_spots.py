"""Parts of a page that did not load. Text that one of them may hold is not known to be missing."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from playwright.async_api import Request

from auditor.checks.comparison import Comparison
from auditor.checks.placeholders import loadable_losses
from auditor.fetch.browser.traffic import STYLE, Traffic, describe
from auditor.model.snapshot import FetchError, FetchFailure

_SPINNER = "spinner"  # As the page script names that opening. A script's is named by its address.


@dataclass(frozen=True)
class BlindSpot:
    part: str
    fault: FetchFailure | None = None  # None while it may yet come.

    def refuse(self) -> None:
        if self.fault:
            part = self.part[0].upper() + self.part[1:]
            detail = f"{part} may hold text that is not on the page, and did not load. {self.fault.detail}"
            raise FetchError(self.fault.reason, detail, self.fault.retry_after)


def failed(request: Request, fault: FetchFailure) -> BlindSpot:
    return BlindSpot(describe(request), fault)


def unanswered(request: Request) -> BlindSpot:
    return BlindSpot(describe(request))


def find_blind_spots(
    comparison: Comparison, traffic: Traffic, frames: Mapping[str, BlindSpot], overdue: Collection[Request]
) -> dict[str, BlindSpot]:
    """For each finding that one could account for, by the finding's id.

    Most pages have a tracker that fails or a request that never ends. So a failure counts only if it is the
    site's own or stands at the place of the loss, and a wait only behind a spinner, unless nothing is shown at all.
    """
    failures = [each for each in traffic.failures() if each[0].resource_type != STYLE]
    is_empty_shell = not comparison.words_found and not comparison.post.shows_title
    anywhere = [failed(request, fault) for request, fault in failures if traffic.is_own(request) or is_empty_shell]
    anywhere += [unanswered(request) for request in overdue if not comparison.words_found]
    placed = {
        **{name: unanswered(request) for request in overdue for name in (_SPINNER, _first_address(request))},
        **{name: failed(request, fault) for request, fault in failures for name in (_SPINNER, _first_address(request))},
        **frames,
    }
    found = {
        finding: [placed[name] for name in openings if name in placed] + anywhere
        for finding, openings in loadable_losses(comparison.post, comparison.awaited).items()
    }
    return {finding: spots[0] for finding, spots in found.items() if spots}


def _first_address(request: Request) -> str:
    while request.redirected_from:
        request = request.redirected_from
    return request.url
