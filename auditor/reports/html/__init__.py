"""Writes the HTML report: one page that asks the network for nothing, and can be read without its script."""

from base64 import b64encode
from collections import Counter
from collections.abc import Sequence
from functools import cache, partial
from hashlib import sha256
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from auditor.model.faults import faults_in, holds_private_text, worst_first
from auditor.model.results import Change, Report, Result, Verdict
from auditor.reports import embedded_run, outcomes, wording
from auditor.reports.fault_names import fault_name
from auditor.reports.html import labels
from auditor.reports.html.labels import Tone, tone_of_verdict
from auditor.reports.html.posts import FILE_BYTES, Post, share_among
from auditor.reports.html.typesetting import direction, is_web_address, sentence, without_controls
from auditor.reports.shared_faults import AcceptIds, SharedFault, shared_faults
from auditor.reports.site_table import site_table
from auditor.reports.wording import spaced, verdict_of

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
        site_table=site_table(report),
        run=Markup(embedded_run.embed(report)),
        unnamed_file=embedded_run.UNNAMED_FILE,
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
        finalize=without_controls,
    )
    environment.globals |= {"wording": wording, "outcomes": outcomes, "labels": labels}
    environment.filters |= {"direction": direction, "sentence": sentence, "is_web_address": is_web_address}
    return environment


class Choice(NamedTuple):
    value: str  # As the address spells it.
    label: str
    posts: int
    tone: Tone | None = None


class Filters:
    def __init__(self, results: Sequence[Result], shared: Sequence[SharedFault]) -> None:
        self._results = results
        self._values = {id(result): _values_of(result) for result in results}
        for number, fault in enumerate(shared, 1):
            for result in fault.results:
                self._values[id(result)]["shared"].append(str(number))

    def values_of(self, result: Result) -> dict[str, list[str]]:
        """Returns, for each filter, the choices that keep this post."""
        return self._values[id(result)]

    def verdicts(self) -> list[Choice]:
        counts = self._count("verdict")
        # With --strict a verdict can both pass and fail. Its colour is that of a failure only if all of it fails.
        passing = {verdict_of(result) for result in self._results if result.ok}
        return [
            Choice(verdict, spaced(verdict), counts[verdict], tone_of_verdict(verdict, verdict in passing))
            for verdict in (*Verdict, "accepted")
            if counts[verdict]
        ]

    def others(self) -> list[tuple[str, str, list[Choice]]]:
        """Returns each further filter's name, heading and choices. One with nothing to choose is left out."""
        kinds, changes, remarks = self._count("kind"), self._count("change"), self._count("remark")
        platforms = self._count("platform").most_common()
        filters = [
            ("kind", "Finding", [Choice(kind, fault_name(kind).label, count) for kind, count in kinds.most_common()]),
            ("change", "Change", [Choice(each, spaced(each), changes[each]) for each in Change if changes[each]]),
            ("platform", "Platform", [Choice(name, name, count) for name, count in platforms if platforms[1:]]),
            ("remark", "Also", [Choice(each, outcomes.REMARKS[each], count) for each, count in remarks.items()]),
        ]
        return [each for each in filters if each[2]]

    def _count(self, name: str) -> Counter[str]:
        return Counter(value for values in self._values.values() for value in values[name])


def _values_of(result: Result) -> dict[str, list[str]]:
    change = result.history and result.history.change
    return {
        "verdict": [verdict_of(result)],
        "kind": list(dict.fromkeys(finding.kind for name in result.views for finding in faults_in(result, name))),
        "change": [change] if change else [],
        "platform": [result.platform],
        "remark": outcomes.remarks(result),
        "shared": [],
    }
