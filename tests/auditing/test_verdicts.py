import pytest

from auditor.auditing.verdict import decide
from auditor.model.publication import Access
from auditor.model.results import State, View
from tests.support.results import result_of

TABLE = """
short       any                   incomplete  incomplete
whole,-     whole                 complete    exposed
whole       short,wall,absent     gated       complete
whole       -                     complete    complete
absent      absent,-              gone        gone
-           short                 incomplete  withheld
-           wall                  gated       withheld
-           absent                gone        withheld
unobserved  short                 incomplete  unobserved
unobserved  wall                  gated       unobserved
unobserved  absent                gone        unobserved
unobserved  whole                 unobserved  exposed
"""
STATES = [*State, "-"]
EXPECTED = {
    (signed_in, anonymous): verdicts
    for first, second, *verdicts in map(str.split, TABLE.strip().splitlines())
    for signed_in in first.split(",")
    for anonymous in (STATES if second == "any" else second.split(","))
}


def view(state, **fields):
    return None if state == "-" else View(state=State(state), **fields)


@pytest.mark.parametrize("signed_in", STATES)
@pytest.mark.parametrize("anonymous", STATES)
def test_the_table(signed_in, anonymous):
    verdicts = [decide(view(signed_in), view(anonymous), access) for access in Access]
    assert verdicts == EXPECTED.get((signed_in, anonymous), ["unobserved", "unobserved"])


def test_a_410_is_gone_unless_a_view_saw_the_post():
    gone = view("absent", status=410, coverage=0)
    assert decide(None, gone, Access.RESTRICTED) == decide(view("unobserved"), gone, Access.RESTRICTED) == "gone"
    assert decide(view("whole", coverage=1), gone, Access.PUBLIC) == "gated"


@pytest.mark.parametrize(("count", "verdict"), [(4, "complete"), (0, "unobserved")])
def test_a_page_that_is_only_a_table_of_contents_is_not_blank(count, verdict):
    entries = "".join(f'<li><a href="/guide/{n}">Moving to release {n}</a></li>' for n in range(count))
    assert result_of("{{< toc >}}", f'<div class="toc"><ul>{entries}</ul></div>').verdict == verdict
