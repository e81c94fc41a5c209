"""The results of posts for which no page was opened, because none is known."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from auditor.auditing.acceptance import accepts_absence
from auditor.errors import InputError
from auditor.model.publication import Publication
from auditor.model.results import Result, State, Verdict, View, unobserved_view
from auditor.model.snapshot import FetchFailure
from auditor.platforms.registry import GENERIC
from auditor.sources.source import read_source


def not_published(publication: Publication, sites: Sequence[str], notes: Sequence[str] = ()) -> Result:
    listed = f"Every page of {' and '.join(sites)} was listed, and none shows this post."
    result = _result(publication, Verdict.NOT_PUBLISHED, View(state=State.ABSENT, notes=(listed, *notes)))
    return replace(result, ok=accepts_absence(publication))


def unobserved(publication: Publication, failure: FetchFailure, notes: Sequence[str] = ()) -> Result:
    return _result(publication, Verdict.UNOBSERVED, replace(unobserved_view(failure), notes=tuple(notes)))


def _result(publication: Publication, verdict: Verdict, view: View) -> Result:
    try:
        source = read_source(publication)
    except InputError:  # The view says so, if that is why the post was not found.
        source = None
    return Result(
        id=publication.id,
        url=publication.url,
        position=publication.position,
        source=publication.source,
        source_sha256=source.sha256 if source else None,
        platform=publication.platform or GENERIC,
        access=publication.access,
        via=publication.via,
        profile=publication.profile,
        verdict=verdict,
        ok=False,
        checked_at=datetime.now().astimezone().replace(microsecond=0),
        views={"anonymous": view},
        title=source.shown_title if source else None,
    )
