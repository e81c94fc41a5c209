"""What a look's last reading proves, given what the page asked for and never got."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from playwright.async_api import Request

from auditor.fetch.brief import Brief, Sight
from auditor.fetch.browser.blind_spots import BlindSpot, find_blind_spots
from auditor.fetch.browser.traffic import STYLE, Traffic, describe


def conclude_whole(sight: Sight, traffic: Traffic) -> Sight:
    """A reader sees as much, though a style sheet that did not come might have hidden some of it."""
    faults = {request: fault for request, fault in traffic.failures() if request.resource_type == STYLE}
    pending = (request for request in traffic.pending if request.resource_type == STYLE)
    doubt = next((fault for request, fault in faults.items() if traffic.is_own(request)), None)
    return replace(_noting(sight, map(describe, [*faults, *pending])), doubt=doubt)


def conclude_short(
    sight: Sight, brief: Brief, traffic: Traffic, frames: Mapping[str, BlindSpot], overdue: Collection[Request]
) -> Sight | None:
    """None while what is missing may yet come. Raises `FetchError` if it may be in a part that failed."""
    spots = find_blind_spots(sight.comparison, traffic, frames, overdue)
    if not spots:
        return _noting(sight, map(describe, filter(traffic.is_own, overdue)), "was still unanswered")
    proved = sight.comparison.doubting(spots)
    if any(error.loss.kind.withholds_text for error in proved.awaited) and not brief.is_whole(proved):
        return _noting(replace(sight, comparison=proved), (spot.part for spot in spots.values()))
    for spot in spots.values():
        spot.refuse()
    return None


def _noting(sight: Sight, parts: Iterable[str], fate: str = "did not load") -> Sight:
    notes = sorted({f"The page was read without {part}, which {fate}." for part in parts})
    return replace(sight, seen=replace(sight.seen, notes=(*sight.seen.notes, *notes)))
