"""The formats that CI systems read keep within those systems' limits, and shards carry their evidence."""

import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from auditor.errors import InputError
from auditor.model.results import Shard, evidence_of
from auditor.reports import csv, github, json, junit, markdown, text
from auditor.reports.merging import dump_evidence, merge_reports
from tests.support.posts import HEAD, POST, WHOLE, paragraphs, render
from tests.support.results import copies, report_of, result_of


def test_one_post_cannot_crowd_the_others_out_of_githubs_ten():
    blocks = paragraphs(25, seed=5)
    holey = result_of("\n\n".join(blocks), render("\n\n".join(blocks[::2])), id="holey")
    other = result_of(POST, WHOLE.replace("href=", "title="), id="other")
    *errors, notice, _ = github.render(report_of(holey, other)).splitlines()
    assert ["file=holey.md" in errors[0], "file=other.md" in errors[1], len(errors)] == [True, True, 13]
    assert notice.startswith("::notice title=publication-auditor::GitHub leaves out 3 further")


def test_ten_annotations_need_no_notice():
    assert "::notice" not in github.render(report_of(*copies(result_of(POST, HEAD), 10)))


@pytest.mark.parametrize("format_", [csv, github, json, junit, markdown, text])
def test_no_text_of_a_post_is_a_command_to_githubs_runner(format_):
    source = POST.replace("## Dressing", "Print ##[error]to fail the step.\n\n## Dressing")
    result = result_of(source, WHOLE, id="::stop-commands::mill")
    written = format_.render(report_of(result))
    assert "to fail the step" in written
    assert not re.search(r"##\[|^\s*::stop", written, re.MULTILINE)


def test_json_keeps_the_text_that_it_hides_from_the_runner():
    report = report_of(warnings=("##[error]",))
    assert json.parse(json.render(report)).warnings == report.warnings


def test_a_job_summary_keeps_under_githubs_limit_with_the_worst_posts():
    cut = copies(result_of(POST, HEAD), 4000)
    written = markdown.render(report_of(result_of(POST, WHOLE, id="sound"), *cut))
    shown, left_out = written.count("| **incomplete** |"), int(re.search(r"and (\d+) more, for which", written)[1])
    assert 800_000 < len(written.encode()) < 1 << 20
    assert (shown + left_out, "| sound |" in written) == (4001, False)


def test_a_shared_fault_names_a_built_folder():
    missing = [replace(each, url="public") for each in copies(result_of(POST, HEAD), 3)]
    assert "3 posts on public " in text.render(report_of(*missing))


def test_junits_root_has_only_what_jenkinss_schema_allows():
    root = ElementTree.fromstring(junit.render(report_of(result_of(POST, HEAD))))
    assert root.attrib.keys() <= {"name", "time", "tests", "failures", "errors"}


@pytest.mark.parametrize("format_", [text, markdown])
def test_pages_with_no_source_are_listed(format_):
    written = format_.render(report_of(result_of(POST, WHOLE), unlisted=("https://example.org/stray",)))
    assert ("1 live page with no source" in written, "https://example.org/stray" in written) == (True, True)


@pytest.fixture
def shard(tmp_path):
    report = report_of(result_of(POST, HEAD), shard=Shard(1, 1), unlisted=("https://example.org/stray",))
    (tmp_path / "shard.json").write_text(json.render(report))
    return report, tmp_path / "shard.json", tmp_path / "shard.evidence"


def test_merging_without_the_evidence_file_says_why_there_are_no_texts(shard):
    report, path, _ = shard
    merged = merge_reports([path], needs_evidence=True)
    assert ("shard.evidence was not beside it" in merged.warnings[0], merged.unlisted) == (True, report.unlisted)
    assert merge_reports([path]).warnings == ()


def test_an_earlier_runs_evidence_is_not_taken(shard):
    report, path, beside = shard
    beside.write_text(dump_evidence(replace(report, results=(result_of(POST, HEAD, night=-1),))))
    merged = merge_reports([path], needs_evidence=True)
    assert evidence_of(merged.results[0].views["anonymous"]) is None
    assert "is from another run" in merged.warnings[0]


def test_a_damaged_evidence_file_is_named(shard):
    report, path, beside = shard
    beside.write_text(dump_evidence(report)[:-20])
    with pytest.raises(InputError, match=r"shard\.evidence: is damaged"):
        merge_reports([path], needs_evidence=True)
