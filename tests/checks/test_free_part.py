"""What proves that a post is withheld, and what a wall does not excuse."""

import pytest

from auditor.auditing.acceptance import Acceptance
from auditor.auditing.verdict import assess, decide, doubt_sign_in
from auditor.model.publication import Access
from auditor.model.results import State, View
from auditor.model.snapshot import Sign
from tests.support.comparing import compared
from tests.support.posts import render

FREE = [
    "We rebuilt the sluice in March, with [the county's drawings](https://example.org/plans) at hand.",
    "Every plank came from one oak that fell behind the old barn last winter.",
    "A guided tour of the finished mill costs £40.",
]
PAID = [
    "Members get the whole cutting list, with each size and the order of the cuts.",
    "They also learn who sold us the ironwork, and what we paid for it in the end.",
    "The hardest joint needed three attempts, two chisels and a long walk by the river.",
    "Next spring we shall turn to the wheel itself, if the money holds out that long.",
]
MARKER, PICTURE, NOTE = "<!--members-only-->", "![The gate](gate.png)", "<!-- ask Ann whether we may name the donor -->"
HEADER = "---\ntitle: Notes on a repair\ndescription: How a ruin came to hold water again\n---\n"
TITLE, PROMPT = (
    "<h1>Notes on a repair</h1>",
    "<aside>This is for the members of the mill, so sign in to read on.</aside>",
)
WALL, STORY = {Sign.WALL}, {Sign.GATED_STORY}


def stranger(shown, source=(*FREE, *PAID), signs=(), *, title=TITLE, status=200, accept=(), access=Access.RESTRICTED):
    body = title + render("\n\n".join(shown)) + PROMPT
    snapshot = {"signs": frozenset(signs), "status": status}
    comparison = compared(HEADER + "\n\n".join(source), body, access=access, snapshot=snapshot)
    return assess(
        comparison,
        Acceptance(accept, is_anonymous_view_of_restricted_post=access is Access.RESTRICTED),
        is_stranger=True,
    )


def verdicts(view):
    """Alone, and beside an author who gets everything."""
    return [decide(author, view, Access.RESTRICTED) for author in (None, View(state=State.WHOLE))]


def faults(view):
    return [each.kind for each in view.findings if each.in_free_part and each.severity == "error"]


@pytest.mark.parametrize("signs", [(), STORY])
@pytest.mark.parametrize(
    "shown", [[*FREE, *PAID[:3]], [*FREE, *PAID[:3], PAID[3][:40]], [*FREE, PAID[0], *PAID[2:]]], ids=str
)
def test_most_of_the_post_with_no_wall_is_exposed(shown, signs):
    assert verdicts(stranger(shown, signs=signs)) == ["exposed", "exposed"]


@pytest.mark.parametrize(
    ("shown", "evidence"),
    [
        ([*FREE, *PAID[:3]], {"signs": WALL}),
        ([*FREE, *PAID[2:]], {"signs": WALL}),
        ([*FREE, PAID[0]], {"signs": STORY}),
        ([], {"signs": WALL, "title": ""}),
        *(([], {"status": status, "title": ""}) for status in (401, 402, 403, 404)),
        (FREE, {}),
        (["How a ruin came to hold water again"], {}),
        (["We rebuilt the sluice in March, with the county's drawings at hand. Every plank came from one […]"], {}),
        ([*FREE, *PAID[:2]], {"source": [*FREE, *PAID[:2], MARKER, *PAID[2:]]}),
    ],
)
def test_evidence_of_a_wall(shown, evidence):
    assert verdicts(stranger(shown, **evidence)) == ["withheld", "complete"]


@pytest.mark.parametrize("title", ["", TITLE])
@pytest.mark.parametrize("source", [[*FREE, *PAID], [*FREE, MARKER, *PAID]])
def test_an_error_page_proves_nothing(source, title):
    view = stranger(["The database is down, and we are at work on it."], source, title=title)
    assert verdicts(view) == ["unobserved", "unobserved"]
    assert doubt_sign_in(View(state=State.SHORT, coverage=0.05), frozenset(), view, Access.RESTRICTED)


@pytest.mark.parametrize("signs", [(), WALL])
@pytest.mark.parametrize("marker", [[], [MARKER]])
@pytest.mark.parametrize(
    ("written", "shown", "kind"),
    [
        (FREE, [*FREE[:2], FREE[2].replace("40", "90")], "meaning_changed"),
        (FREE[::-1], [FREE[2].replace("40", "90"), *FREE[1::-1]], "meaning_changed"),
        ([*FREE, NOTE], [*FREE, NOTE[5:-4]], "leaked_text"),
        ([FREE[0], PICTURE, *FREE[1:]], FREE, "missing_image"),
        (FREE, [FREE[0], FREE[2]], "missing_text"),
    ],
)
def test_a_wall_excuses_no_fault_in_the_free_part(written, shown, kind, marker, signs):
    source = [*written, *marker, *PAID]
    view = stranger(shown, source, signs)
    assert (verdicts(view), faults(view)) == (["incomplete", "incomplete"], [kind])
    assert verdicts(stranger(shown, source, signs, accept=[kind])) == ["withheld", "complete"]


def test_a_picture_at_the_wall_is_free_only_before_the_marker():
    sources = [PICTURE, MARKER], [MARKER, PICTURE], [PICTURE]
    assert [faults(stranger(FREE, [*FREE, *each, *PAID], WALL)) for each in sources] == [["missing_image"], [], []]


def test_a_teaser_under_another_title_is_not_withheld():
    assert faults(stranger(FREE, title="")) == ["title_mismatch"]


def test_a_story_marker_explains_only_a_preview():
    shown = FREE, [*FREE, PAID[0], *PAID[2:]], [*FREE, *PAID[:3]]
    assert [stranger(each, signs=STORY, access=Access.PUBLIC).state for each in shown] == ["wall", "short", "short"]
