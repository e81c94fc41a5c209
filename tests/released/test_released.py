"""What users stored with earlier releases opens whole, and the ids in their `accept` lists still match."""

import dataclasses
import json
import pickle
import re
import shutil
from pathlib import Path

import pytest

import auditor
from auditor.calendar.loader import load_calendar
from tests.support.command import audit_json
from tests.support.site import Reply, Site

HERE = Path(__file__).parent
RELEASES = ["30dcd97", "c9973a8", "112dbd9"]
REPORTS = {release: json.loads((HERE / release / "report.json").read_text()) for release in RELEASES}
DAMAGE = json.loads((HERE / "damage.json").read_text())
IDS = [
    (release, result["id"], finding["kind"], finding["id"])
    for release, report in REPORTS.items()
    for result in report["results"]
    for finding in result["views"]["anonymous"]["findings"]
]


def lacking(released, now, place=""):
    """The places at which today's JSON lacks something of the released one. It may have more."""
    if isinstance(released, dict) and isinstance(now, dict):
        return [each for key in released for each in lacking(released[key], now.get(key, ...), f"{place}.{key}")]
    if isinstance(released, list) and isinstance(now, list) and len(released) == len(now):
        return [
            each for n, pair in enumerate(zip(released, now, strict=True)) for each in lacking(*pair, f"{place}[{n}]")
        ]
    return [] if released == now else [place]


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder, html = tmp_path_factory.mktemp("released"), (HERE / "weir.html").read_text()
    shutil.copy(HERE / "weir.md", folder)
    (folder / "profiles").mkdir()
    shutil.copy(HERE / "profile.json", folder / "profiles" / "mill.json")
    with Site() as site:
        site.pages |= {"/whole": html} | {f"/{kind}": html.replace(*swap) for kind, swap in DAMAGE.items()}
        site.serve(
            "/gauge.png", Reply('<svg xmlns="http://www.w3.org/2000/svg"/>', headers={"Content-Type": "image/svg+xml"})
        )
        calendar = re.sub(r"http://127.0.0.1:\d+", site.base, (HERE / "calendar.yaml").read_text())
        (folder / "calendar.yaml").write_text(calendar)
        return {result.id: result for result in auditor.audit(folder / "calendar.yaml", per_host=8).results}


@pytest.mark.parametrize(("release", "post", "kind", "finding_id"), IDS)
def test_an_id_of_every_kind_is_as_released(results, release, post, kind, finding_id):
    assert (kind, finding_id) in [(finding.kind, finding.id) for finding in results[post].views["anonymous"].findings]


def test_the_calendar_opens_with_the_users_own_keys():
    calendar = load_calendar(HERE / "calendar.yaml")
    released = [(result["id"], result["url"]) for result in REPORTS["30dcd97"]["results"]]
    assert [(each.id, each.url) for each in calendar.publications] == released
    assert [each.id for each in calendar.skipped] == ["planned"]


def test_the_profile_signs_in(results):
    assert (results["whole"].verdict, results["whole"].views["signed_in"].state) == ("complete", "whole")


@pytest.mark.parametrize("release", RELEASES)
def test_the_history_opens_whole(folder, release):
    (folder / ".auditor").mkdir()
    shutil.copy(HERE / release / "history.sqlite", folder / ".auditor")
    assert lacking(json.loads((HERE / release / "history.json").read_text()), audit_json("history")[1]) == []
    assert len(audit_json("history", "missing_text")[1]["publications"][0]["checks"]) == 2


@pytest.mark.parametrize("release", RELEASES)
def test_the_json_report_merges_whole(release):
    code, merged = audit_json("merge", HERE / release / "report.json")
    assert (code, lacking(REPORTS[release], merged)) == (1, [])


def test_a_result_can_be_pickled_and_made_into_json(results):
    finding = pickle.loads(pickle.dumps(results["truncated"])).views["anonymous"].findings[-1]
    assert (finding.kind, finding.kind.severity) == ("truncated", "error")
    assert json.loads(json.dumps(dataclasses.asdict(finding)))["kind"] == "truncated"
