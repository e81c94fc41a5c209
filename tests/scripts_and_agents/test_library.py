import asyncio

import pytest

import auditor
from tests.support.command import write_calendar
from tests.support.posts import CUT_LINE, HEAD, POST, WHOLE, page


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
