"""Fills the templates."""

from base64 import b64encode
from functools import cache, partial
from hashlib import sha256
from itertools import chain
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from auditor.model.faults import holds_private_text, worst_first
from auditor.model.results import Report
from auditor.reports import outcomes, wording
from auditor.reports.by_site import rows_by_site
from auditor.reports.html import labels, typesetting
from auditor.reports.html.budget import FILE_BYTES, share_among
from auditor.reports.html.filters import Filters
from auditor.reports.html.posts import Post
from auditor.reports.shared_faults import AcceptIds, shared_faults

_TEMPLATES = Path(__file__).with_name("templates")
_FIGURE_BYTES = 250  # The markup round one picture.


def render(report: Report) -> str:
    results = worst_first(report)
    share = share_among(results)
    ids = AcceptIds(report)
    posts = [Post(number, result, share, ids) for number, result in enumerate(results, 1)]
    shared = shared_faults(report)
    script = (_TEMPLATES / "report.js").read_text("utf-8")
    fill = partial(
        _environment().get_template("report.html").render,
        report=report,
        posts=posts,
        shared=shared,
        by_site=rows_by_site(report),
        by_position={post.result.position: post for post in posts},
        is_private=holds_private_text(report),
        filters=Filters(results, shared),
        checked_at=max((result.checked_at for result in results), default=None),
        script=Markup(script),
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )
    room = FILE_BYTES - len(fill().encode(errors="replace"))
    # The worst posts come first.
    for picture in (picture for post in posts for picture in chain(post.pictures, *post.pairs.values())):
        room -= len(picture.base64) + len(picture.caption) + _FIGURE_BYTES
        picture.has_room = room >= 0
    return fill()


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
    environment.globals |= {"wording": wording, "outcomes": outcomes, "labels": labels}
    environment.filters |= {
        "direction": typesetting.direction,
        "sentence": typesetting.sentence,
        "is_web_address": typesetting.is_web_address,
    }
    return environment
