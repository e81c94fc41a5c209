"""Fills the templates."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from auditor.model.faults import worst_first
from auditor.model.results import Report
from auditor.reports import outcomes, wording
from auditor.reports.fault_names import label_of
from auditor.reports.html import labels, typesetting
from auditor.reports.html.budget import Budget
from auditor.reports.html.filters import Filters
from auditor.reports.html.posts import Post
from auditor.reports.shared_faults import shared_faults

_TEMPLATES = Path(__file__).with_name("templates")


def render(report: Report) -> str:
    results = worst_first(report)
    budget = Budget(results)
    posts = [Post(number, result, budget) for number, result in enumerate(results, 1)]
    shared = shared_faults(report)
    script = (_TEMPLATES / "report.js").read_text("utf-8")
    template = _environment().get_template("report.html")
    return template.render(
        report=report,
        posts=posts,
        shared=shared,
        filters=Filters(results, shared),
        checked_at=max((result.checked_at for result in results), default=None),
        script=Markup(script),
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=typesetting.without_controls,
    )
    environment.globals |= {"wording": wording, "outcomes": outcomes, "labels": labels, "label_of": label_of}
    environment.filters |= {
        "direction": typesetting.direction,
        "sentence": typesetting.sentence,
        "is_web_address": typesetting.is_web_address,
    }
    return environment
