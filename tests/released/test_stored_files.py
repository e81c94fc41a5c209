"""The accepted faults, the recording and the imported folder that 112dbd9 wrote still open whole and do their jobs."""

import json
import re
import shutil
from pathlib import Path

import pytest
import yaml

from tests.released.test_released import lacking
from tests.support.command import audit_json, auditor, verdicts, write_profile

STORED = Path(__file__).parent / "112dbd9"
ACCEPTED = (STORED / "diary" / "accepted.yaml").read_text()


@pytest.fixture
def diary(folder):
    return shutil.copytree(STORED / "diary", folder, dirs_exist_ok=True)


@pytest.fixture
def imported(folder):
    shutil.copy(STORED / "wordpress.xml", folder)
    return shutil.copytree(STORED / "imported", folder / "imported")


def findings_of(report):
    return [
        (result["id"], finding)
        for result in report["results"]
        for view in result["views"].values()
        for finding in view["findings"]
    ]


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path.read_text() for path in folder.rglob("*") if path.is_file()}


def comments_in(text):
    return re.findall(r"# .*", text)


def entries_in(text):
    """Each entry's marks are only counted."""
    return [entry | {"marks": len(entry.get("marks", ()))} for entry in yaml.safe_load(text)]


def test_the_accepted_faults_of_a_built_folder_are_still_covered(diary):
    """The first audit narrows the entries' marks in the file, and the second goes by the new ones."""
    kinds = {entry["kind"] for entry in yaml.safe_load(ACCEPTED) if "site" not in entry}
    for _ in range(2):
        code, report = audit_json("audit", "posts", "--site", "./public")
        accepted = {finding["kind"] for _, finding in findings_of(report) if finding["accepted"]}
        assert (code, report["mended"], accepted | {verdicts(report)["eels"]}) == (0, [], kinds)
    assert report["warnings"] == []

    auditor("accept", "--prune", check=True)
    now = (diary / "accepted.yaml").read_text()
    assert entries_in(now) == entries_in(ACCEPTED)
    assert comments_in(now) == comments_in(ACCEPTED)


def test_the_accepted_faults_of_a_live_site_are_still_covered(diary, site):
    write_profile(diary, "mill")
    site.serve("/spring", (diary / "preview" / "spring.html").read_text())
    code, report = audit_json("audit", "letters.yaml", "--base-url", f"https://letters.example={site.base}")
    assert (code, report["mended"]) == (0, [])
    assert [(finding["kind"], finding["accepted"]) for _, finding in findings_of(report)] == [("missing_text", True)]
    assert verdicts(report)["autumn"] == "gone"


def test_accepting_another_fault_keeps_every_entry_and_comment(diary):
    report = STORED / "report.json"
    finding = next(each for _, each in findings_of(json.loads(report.read_text())) if each["kind"] == "truncated")
    auditor("accept", finding["id"], "--from", report, check=True)
    now = (diary / "accepted.yaml").read_text()
    assert [entry for entry in yaml.safe_load(now) if entry["source"] != "weir.md"] == yaml.safe_load(ACCEPTED)
    assert finding["id"] in now
    assert comments_in(now) == comments_in(ACCEPTED)


def test_the_recording_replays_to_the_same_findings():
    recorded = json.loads((STORED / "recording" / "report.json").read_text())
    code, replayed = audit_json("replay", STORED / "recording")

    def gist(report):
        """A release may word a finding anew, and add to its marks."""
        keys = ("id", "kind", "severity", "accepted", "source_line")
        verdicts = [[result[key] for key in ("id", "url", "source", "verdict", "ok")] for result in report["results"]]
        return verdicts, [(post, *(finding[key] for key in keys)) for post, finding in findings_of(report)]

    assert (code, gist(replayed)) == (1, gist(recorded))


def test_an_update_from_the_same_export_changes_nothing(imported):
    before = files_in(imported)
    done = auditor("import", "wordpress.xml", "imported", "--update")
    after = files_in(imported)
    assert (done.returncode, done.stderr) == (0, "")
    assert lacking(json.loads(before.pop("imported.json")), json.loads(after.pop("imported.json"))) == []
    assert after == before


def test_an_update_still_tells_an_edit_from_damage(imported, folder):
    """Both posts have changed, and WordPress has dated only the first anew."""
    export = folder / "wordpress.xml"
    edited = export.read_text().replace("forty", "fifty").replace("2026-03-05", "2026-03-06", 1)
    export.write_text(edited.replace("scones", "buns"))
    auditor("import", "wordpress.xml", "imported", "--update", check=True)
    sources = files_in(imported / "posts")
    assert "fifty" in sources["wheel.html"]
    assert "scones" in sources["cafe.html"]
