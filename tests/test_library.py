import asyncio
import json
from datetime import date

import pytest

import auditor
from tests.support.command import audit_json, write_calendar
from tests.support.posts import CUT_LINE, HEAD, POST, WHOLE, page
from tests.support.stored import store


def test_the_functions_return_typed_results_and_leave_no_trace(site, folder, capfd):
    cut = site.serve("/cut", page(HEAD))
    calendar = write_calendar(folder, {"whole": site.serve("/whole", page(WHOLE)), "cut": cut})
    result, report = auditor.check(cut, folder / "post.md"), auditor.audit(calendar)
    assert (result.verdict, result.views["anonymous"].findings[0].source_line) == (auditor.Verdict.INCOMPLETE, CUT_LINE)
    assert (report.ok, report.exit_code, report.summary.failed) == (False, 1, 1)
    assert (capfd.readouterr(), (folder / ".auditor").exists()) == (("", ""), False)


def test_both_twins_work_inside_a_running_loop(site, folder):
    url = site.serve("/whole", page(WHOLE))
    write_calendar(folder, {"whole": url})

    async def main():
        both = await asyncio.gather(auditor.check_async(url, body=POST), auditor.audit_async(only=["whole"]))
        return [*both, auditor.check(url, body=POST)]

    assert [each.ok for each in asyncio.run(main())] == [True] * 3


@pytest.mark.parametrize(
    "arguments", [{}, {"source": "missing.md"}, {"body": "x", "views": "all"}, {"body": "x", "jobs": 0}]
)
def test_bad_arguments_raise(site, folder, arguments):
    with pytest.raises(auditor.InputError):
        auditor.check(site.base, **arguments)


def test_a_calendar_from_memory_gives_the_json_that_the_command_prints(site, folder):
    keys = store(site, "cut", HEAD)
    write_calendar(folder, {"cut": keys})
    post = keys | {"id": "cut", "source": folder / "post.md", "date": date(2020, 1, 2), "title": False, "views": None}
    report = auditor.audit({"posts": [post, {"body": "Not out yet"}]})
    from_memory, printed = json.loads(auditor.to_json(report)), audit_json("audit")[1]
    assert (from_memory.keys(), from_memory["results"][0]["views"]) == (printed.keys(), printed["results"][0]["views"])
    assert json.loads(auditor.to_json(report.results[0])) == from_memory["results"][0]


def test_a_mistake_in_a_calendar_from_memory_names_the_post_by_its_number(site, folder):
    with pytest.raises(auditor.InputError, match=r"calendar:2\b.*`url` must be"):
        auditor.audit({"defaults": {"body": "A\ntext"}, "posts": [{"url": site.base}, {"url": "nowhere"}]})


def test_discover_finds_one_text_and_leaves_no_trace(site, folder):
    url = site.serve("/p/1", page(HEAD))
    site.serve("/", "<a href=/p/1>A post</a>")
    discovery = auditor.discover(body=POST, sites=site.base)
    assert (json.loads(auditor.to_json(discovery))["posts"][0]["urls"], list(folder.iterdir())) == ([url], [])
    for arguments in ({"sites": site.base}, {"body": POST}, {"body": " ", "sites": site.base}):
        with pytest.raises(auditor.InputError):
            auditor.discover(**arguments)
