"""One self-contained page to hand to a colleague. It has no script and asks the network for nothing."""

from base64 import b64encode
from collections import Counter
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from auditor.model.results import Report, evidence_of
from auditor.reports import wording

_MAX_SCREENSHOTS = 100


def render(report: Report) -> str:
    results = wording.worst_first(report)
    pictured = [
        (result.position, name, exhibit.screenshot)
        for result in results
        for name, view in result.views.items()
        if not result.ok and (exhibit := evidence_of(view)) and exhibit.screenshot
    ]
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("report.html").render(
        report=report,
        results=results,
        counts=Counter((result.verdict, result.ok) for result in results),
        checked_at=max((result.checked_at for result in results), default=None),
        screenshots={
            (position, name): b64encode(jpeg).decode() for position, name, jpeg in pictured[:_MAX_SCREENSHOTS]
        },
        screenshots_left_out=max(len(pictured) - _MAX_SCREENSHOTS, 0),
        evidence_of=evidence_of,
        wording=wording,
    )
