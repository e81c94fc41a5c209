"""Gathers what the HTML report shows of a view: a screenshot while the tab is open, and then the texts."""

import asyncio
from dataclasses import replace

from auditor.auditing.acceptance import Acceptance
from auditor.auditing.verdict import explains_itself
from auditor.checks.comparison import Comparison
from auditor.checks.landmark import landmark_of, last_block
from auditor.checks.side_by_side import side_by_side
from auditor.fetch.browser.tab import Tab
from auditor.model.evidence import Evidence, Landmark, Screenshot
from auditor.model.findings import Severity
from auditor.model.results import State, View


async def take_screenshot(
    tab: Tab, comparison: Comparison, acceptance: Acceptance, *, is_stranger: bool
) -> Screenshot | None:
    """It shows the first fault or, if a stranger can read all of a restricted post, the post's end."""
    if not (aim := await asyncio.to_thread(_aim, comparison, acceptance)):
        return None
    landmark, finding_id = aim
    # Where a paywall is why the text stops, the paywall belongs in the picture.
    picture = await tab.screenshot(landmark, keeps_overlays=explains_itself(comparison, is_stranger=is_stranger))
    return picture and replace(picture, id=finding_id)


def evidence_for(
    view: View, comparison: Comparison, screenshot: Screenshot | None, *, is_wanted: bool
) -> Evidence | None:
    """A view with no fault has none, unless it `is_wanted` beside another view or to show a leak."""
    has_faults = any(finding.severity is not Severity.INFO for finding in view.findings)
    if view.state is State.ABSENT or not (has_faults or is_wanted):
        return None
    return Evidence(side_by_side(comparison.post.alignment, comparison.found), screenshot)


def _aim(comparison: Comparison, acceptance: Acceptance) -> tuple[Landmark | None, str | None] | None:
    alignment = comparison.post.alignment
    faults = [
        each for each in comparison.found if each.finding.severity is not Severity.INFO and not acceptance.covers(each)
    ]
    if acceptance.tests_a_wall and not any(each.finding.kind.withholds_text for each in faults):
        return last_block(alignment), None
    # A warning about the whole post, such as `noindex`, has nothing to show.
    faults = [each for each in faults if each.finding.severity is Severity.ERROR or each.loss.header_line is None]
    if not faults:
        return None
    first = min(
        faults, key=lambda each: (each.finding.severity is not Severity.ERROR, each.loss.header_line is not None)
    )
    return landmark_of(alignment, first.loss, [each.loss for each in comparison.found]), first.finding.id
