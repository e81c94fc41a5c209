"""Sites that real generators build, whole and damaged. None of the generators has a platform file."""

from contextlib import ExitStack
from functools import cache

import pytest

import auditor
from tests.real.building import GENERATORS, build, damaged_name, edits, serving
from tests.support.command import write_calendar

pytestmark = pytest.mark.platforms

FAULTS = ("losses", "pitfalls", "extensions_off")


def pages(generator):
    """Each page to audit as (its group, the post that is its source, the post that it was built from)."""
    yield from (("intact", post, post) for post in generator.intact_posts())
    yield from (("losses", post, damaged_name(post)) for post in generator.losses)
    for group in ("pitfalls", "extensions_off", "unpublished"):
        yield from ((group, post, post) for post in getattr(generator, group))


@pytest.fixture(scope="module")
def audited(tmp_path_factory):
    """A generator's results by "group/post". All its pages are audited in one run."""

    @cache
    def audit(name):
        generator, posts = GENERATORS[name], {}
        projects = {off: build(generator, extensions_off=off) for off in {False, bool(generator.extensions_off)}}
        with ExitStack() as servers:
            sites = {off: servers.enter_context(serving(project / "out")) for off, project in projects.items()}
            for group, post, published in pages(generator):
                off = group == "extensions_off"
                source = projects[off] / generator.posts / post
                posts[f"{group}/{post}"] = {"source": str(source), "url": sites[off] + generator.path_of(published)}
            report = auditor.audit(write_calendar(tmp_path_factory.mktemp(name), posts), per_host=8)
        return {each.id: each for each in (*report.results, *report.skipped)}

    return audit


def faults_of(result):
    view = result.views["anonymous"]
    assert view.observed, view.detail
    return [finding for finding in view.findings if finding.severity != "info"]


def describe(findings):
    return [f"line {each.source_line}: {each.kind}: {each.message} (page: {each.page_text})" for each in findings]


def lies_at(finding, source, passage):
    first = source.count("\n", 0, source.index(passage)) + 1
    return finding.source_line <= first + passage.rstrip().count("\n") and first <= finding.end_line


def posts_in(*groups):
    return [
        (name, group, post) for name, each in GENERATORS.items() for group, post, _ in pages(each) if group in groups
    ]


def source_checksum(name, post):
    return GENERATORS[name].files()[f"{GENERATORS[name].posts}/{post}"]


@pytest.mark.parametrize(("name", "group", "post"), posts_in("intact"))
def test_an_intact_post_is_complete_without_a_warning(audited, name, group, post):
    result = audited(name)[f"{group}/{post}"]
    assert (result.verdict, describe(faults_of(result))) == ("complete", [])


@pytest.mark.parametrize(("name", "group", "post"), posts_in(*FAULTS))
def test_each_fault_is_named_at_its_line(audited, name, group, post):
    findings, source = faults_of(audited(name)[f"{group}/{post}"]), source_checksum(name, post)
    missed = [
        (kind, passage)
        for kind, passage, _ in edits(getattr(GENERATORS[name], group)[post])
        if not any(finding.kind == kind and lies_at(finding, source, passage) for finding in findings)
    ]
    assert not missed, describe(findings)


@pytest.mark.parametrize(("name", "group", "post"), posts_in("losses"))
def test_a_loss_raises_no_alarm_elsewhere(audited, name, group, post):
    findings, source = faults_of(audited(name)[f"{group}/{post}"]), source_checksum(name, post)
    lost = [passage for _, passage, _ in edits(GENERATORS[name].losses[post])]
    assert describe(each for each in findings if not any(lies_at(each, source, passage) for passage in lost)) == []


@pytest.mark.parametrize(("name", "group", "post"), posts_in("unpublished"))
def test_a_post_that_the_generator_leaves_out_is_gone_or_not_due(audited, name, group, post):
    outcome = audited(name)[f"{group}/{post}"]
    if post == "future.md":
        assert outcome.reason == "future"
    else:
        assert outcome.verdict == "gone"
