"""Cross-references and rows of tabs' labels pass, and the losses that look like them fail."""

import pytest

from tests.support.comparing import found

CALL = "First call {} before the tide turns at the pier."


def link(label):
    return f'<a href="/api/Boat.html#harbour.Boat.moor">{label}</a>'


@pytest.mark.parametrize(
    ("code", "shown", "passes"),
    [
        ("~~Boat.moor()", link("moor()"), True),
        ("~~.Boat.moor()", link("<code>.moor()</code>"), True),
        ("~harbour.fleet.small.Boat.moor", link("moor()"), True),
        ("harbour::Boat", link("Boat"), True),
        ("~~Boat.moor()", "<code>moor()</code>", False),
        ("~~Boat.moor()", link("sail()"), False),
        ("~~Boat.moor()", link("Boat"), False),
        ("Boat.never_moor()", link("moor()"), False),
        ("sudo moor", link("moor"), False),
        ("--moor", link("moor"), False),
    ],
)
def test_code_that_became_a_link_may_show_the_last_part_of_its_name(code, shown, passes):
    assert (not found(CALL.format(f"`{code}`"), f"<p>{CALL.format(shown)}</p>")) == passes


def test_words_lost_beside_a_cross_reference_are_a_loss():
    assert found(CALL.format("`~Boat.moor` twice"), f"<p>{CALL.format(link('moor'))}</p>") == [("text_changed", 1)]


@pytest.mark.parametrize(("name", "kinds"), [("moor", []), ("sail", [("link_changed", 1)])])
def test_a_name_as_a_links_target_must_be_in_the_pages_address(name, kinds):
    assert found(CALL.format(f"[this](`harbour.Boat.{name}`)"), f"<p>{CALL.format(link('this'))}</p>") == kinds


OPENING = "There are three ways to cut the joint."
PANELS = {
    "By hand": "Chop the mortise from both faces with a narrow chisel.",
    "By machine": "Rout it in three passes and square the corners afterwards.",
    "With a drill": "Bore a row of holes and pare away the waste between them.",
}


@pytest.mark.parametrize("written", ["<dl><dt>{}</dt><dd>{}</dd></dl>", "### {}\n\n{}", "**{}**\n\n{}"])
def test_labels_of_tabs_may_be_gathered_in_a_row(written):
    source = "\n\n".join([OPENING, *(written.format(*each) for each in PANELS.items())])

    def kinds(labels, shown="<li>{}</li>", panels=None):
        row, rest = "".join(map(shown.format, labels)), "".join(map("<p>{}</p>".format, panels or PANELS.values()))
        return {kind for kind, _ in found(source, f"<p>{OPENING}</p><ul>{row}</ul>{rest}")} - {"structure_changed"}

    assert not kinds(PANELS)
    assert kinds(PANELS, "<h3>{}</h3>") == {"text_changed"}
    assert kinds(["By hand", "With a drill", "By machine"]) == {"text_changed"}
    assert kinds(["By hand", "With a drill"]) == {"missing_text"}
    assert kinds(PANELS, panels=[*PANELS.values()][::2]) == {"missing_text"}


@pytest.mark.parametrize(("info", "passes"), [('js del="old"', True), ('js del="fresh"', False), ("js", False)])
def test_a_listing_may_strike_out_what_its_fence_marks_as_deleted(info, passes):
    source, page = (
        f"{OPENING}\n\n```{info}\nlet old = fresh\n```",
        f"<p>{OPENING}</p><pre>let <del>old</del> = fresh</pre>",
    )
    assert (not found(source, page)) == passes
