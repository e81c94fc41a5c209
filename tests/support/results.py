"""Results with their evidence, made by the real checks and verdict but with no browser."""

import hashlib
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from auditor.auditing.acceptance import Acceptance
from auditor.auditing.evidence import evidence_for
from auditor.auditing.verdict import assess, decide, is_ok
from auditor.history.stale_pages import hash_blocks
from auditor.model.publication import Access, Via
from auditor.model.results import Report, Result, unobserved_view
from auditor.model.snapshot import FetchFailure, Sign
from tests.support.comparing import compared

FIRST_NIGHT = datetime(2024, 3, 1, 3, tzinfo=UTC)


def result_of(
    source,
    shown,
    *,
    id="mill",
    site="https://example.org",
    night=0,
    access=Access.PUBLIC,
    accept=(),
    screenshot=None,
    **fields,
):
    """`shown` is the body of the stranger's page, or a `FetchFailure`."""
    if isinstance(shown, FetchFailure):
        view = unobserved_view(shown)
    else:
        signs = frozenset({Sign.WALL} if "class=paywall" in shown else ())  # The browser's script would see it.
        comparison = compared(source, shown, access=access, snapshot={"signs": signs})
        acceptance = Acceptance(accept, access is Access.RESTRICTED)
        view = assess(comparison, acceptance, is_stranger=True)
        evidence = evidence_for(view, comparison, screenshot, is_wanted=acceptance.is_anonymous_view_of_restricted_post)
        view = replace(view, _evidence=evidence, _block_hashes=hash_blocks(comparison.post))
    verdict = decide(None, view, access)
    result = Result(
        id=id,
        url=f"{site}/{id}",
        position=0,
        source=f"{id}.md",
        source_sha256=hashlib.sha256(source.encode()).hexdigest(),
        platform="generic",
        access=access,
        via=Via.BROWSER,
        profile=None,
        verdict=verdict,
        ok=is_ok(verdict, [view], strict=False),
        checked_at=FIRST_NIGHT + timedelta(days=night),
        views={"anonymous": view},
    )
    return replace(result, **fields)


def copies(result, count, name="post"):
    """The same outcome for so many posts of one site."""
    return [replace(result, id=f"{name}-{n}", url=f"{result.url}-{name}-{n}", position=n) for n in range(count)]


def report_of(*results, **fields):
    return Report(results=results, **fields)
