"""Gathers what the HTML report shows of a view: screenshots while the tab is open, and then the texts."""

import asyncio
from dataclasses import replace
from typing import NamedTuple

from auditor.auditing.acceptance import Acceptance
from auditor.auditing.redaction import Redactor
from auditor.auditing.side_by_side import landmark_of, last_block, side_by_side
from auditor.auditing.verdict import explains_itself
from auditor.checks.access.paywall import PAYWALL_TOO_EARLY, PAYWALL_TOO_LATE
from auditor.checks.appearance import SCREENS
from auditor.checks.engine.comparison import Comparison
from auditor.checks.engine.findings import LocatedFinding
from auditor.checks.media.wrong_images import WRONG_IMAGE, pictures_of
from auditor.fetch.browser.tab import Tab
from auditor.model.evidence import Evidence, Extent, Landmark, Screenshot, ScreenshotRequest, WrongPicture
from auditor.model.faults import rank_of
from auditor.model.findings import Finding, Severity
from auditor.model.observations import Screen
from auditor.model.results import State, View


class _Aim(NamedTuple):
    landmark: Landmark | None
    finding: Finding | None
    screen: Screen = Screen.WIDE
    is_for_comparison: bool = False


async def take_screenshot(
    tab: Tab, comparison: Comparison, acceptance: Acceptance, redactor: Redactor, *, is_stranger: bool
) -> Screenshot | None:
    """Photographs the first fault on each screen or, if a stranger reads a whole restricted post, its end."""
    if not (aims := await asyncio.to_thread(_aims, comparison, acceptance)):
        return None
    words = {word for block in comparison.post.snapshot.document.blocks for word in block.text.split()}
    secret_words = tuple(filter(redactor.finds_secret_in, words))
    shots = []
    for landmark, finding, screen, is_for_comparison in aims:
        request = ScreenshotRequest(
            landmark=landmark,
            keeps_overlays=(finding is not None and finding.kind in SCREENS)
            or explains_itself(comparison, is_stranger=is_stranger),
            secret_words=secret_words,
            screen=screen,
        )
        if shot := await tab.screenshot(request):
            shots.append(replace(shot, id=finding.id if finding else None, is_for_comparison=is_for_comparison))
    legible = frozenset(words.difference(secret_words))
    return replace(shots[0], legible_words=legible, others=tuple(shots[1:])) if shots else None


def evidence_for(
    view: View, comparison: Comparison, screenshot: Screenshot | None, *, is_wanted: bool
) -> Evidence | None:
    """Gathers a view's evidence if it has a fault, or if it `is_wanted` beside another view or to show a leak."""
    has_faults = any(finding.severity is not Severity.INFO for finding in view.findings)
    if view.state is State.ABSENT or not (has_faults or is_wanted):
        return None
    rows = side_by_side(comparison.post.alignment, comparison.found)
    extents = tuple(Extent(each.finding.id, *part.extent) for each in comparison.found for part in each.parts)
    return Evidence(rows, screenshot, _wrong_pictures(comparison), extents)


def _wrong_pictures(comparison: Comparison) -> tuple[WrongPicture, ...]:
    post = comparison.post
    ids = {
        (each.loss.start, each.loss.subject): each.finding.id
        for each in comparison.found
        if each.loss.kind == WRONG_IMAGE
    }
    return tuple(
        WrongPicture(finding_id, *(picture.thumbnail for picture in pictures))
        for pair in (post.images if ids else ())
        if (finding_id := ids.get((pair.position, pair.written.address)))
        and (pictures := pictures_of(pair, post.snapshot))
    )


def _aims(comparison: Comparison, acceptance: Acceptance) -> list[_Aim]:
    """Returns what to photograph, the gravest first."""
    alignment = comparison.post.alignment
    faults = list(filter(_is_visible_fault, acceptance.judged(comparison.found, comparison)))
    if acceptance.is_anonymous_view_of_restricted_post:
        is_whole = not any(each.finding.kind.withholds_text for each in faults)
        faults = [each for each in faults if each.finding.kind in (PAYWALL_TOO_LATE, PAYWALL_TOO_EARLY)]
        if is_whole and not faults:
            return [_Aim(last_block(alignment), None)]
    losses = [each.loss for each in comparison.found]
    by_screen: dict[Screen, _Aim] = {}
    for fault in sorted(faults, key=lambda each: (rank_of(each.finding), not each.loss.has_place)):
        if (screen := SCREENS.get(fault.finding.kind, Screen.WIDE)) not in by_screen:
            by_screen[screen] = _Aim(landmark_of(alignment, fault.loss, losses), fault.finding, screen)
    aims, dark = list(by_screen.values()), by_screen.get(Screen.DARK)
    if dark and dark.landmark and dark.landmark.image is not None:  # It is shown in the light too, to compare.
        aims.insert(aims.index(dark) + 1, dark._replace(screen=Screen.WIDE, is_for_comparison=True))
    return aims


def _is_visible_fault(found: LocatedFinding) -> bool:
    """Tells whether a fault shows on the page. A warning about the whole post, such as `noindex`, does not."""
    counts_as = found.finding.counts_as
    return counts_as(Severity.ERROR) or (counts_as(Severity.WARNING) and found.loss.has_place)
