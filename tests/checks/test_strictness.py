"""Any difference in words, code, links or formulas fails, and each excuse hides nothing that is really lost."""

import pytest

from tests.support.framing import framed, kinds, render, swapped

VERDICT = "The jury found the miller innocent of the charge."
INSTALL = "```sh\ncd build\nrm -rf ./cache\n```"
FARES = "| Pier | Adult | Child |\n|---|---|---|\n| North | | 4 |"


@pytest.mark.parametrize(
    ("source", "old", "new", "kind"),
    [
        (VERDICT, "innocent", "guilty", "text_changed"),
        (VERDICT, "the miller", "the old miller", "text_changed"),
        (VERDICT, " of the", "", "text_changed"),
        (VERDICT, "innocent", "<s>innocent</s>", "meaning_changed"),
        ("The new wheel cost $1,000 in all.", "$1,000", "$1", "meaning_changed"),
        ("Do not [run this](https://example.org/a) twice.", "not ", "", "meaning_changed"),
        (INSTALL, "cd build\n", "cd build\nsudo reboot\n", "code_altered"),
        (INSTALL, "./cache", ". /cache", "code_altered"),
        ("Then run `rm -rf ./cache` once more.", "./cache", ". /cache", "code_altered"),
        ("Please [give](https://example.org/give) a little.", "example.org", "casino.example", "link_changed"),
        ("Read [the fares](/fares/) first.", "/fares/", "/timetable/", "link_changed"),
        ("Read [it](https://example.org/?id=1) first.", "id=1", "id=2", "link_changed"),
        (FARES, "<td></td>", "", "meaning_changed"),
    ],
)
def test_a_small_difference_is_an_error(source, old, new, kind):
    findings = framed(source, swapped(source, old, new)).findings
    assert [(each.kind, each.severity) for each in findings] == [(kind, "error")]


@pytest.mark.parametrize(
    ("source", "old", "new"),
    [
        ("It is [the mill](https://example.org/)'s own wheel.", "'s", "‘s"),
        ("Read [the fares](fares.md) first.", "fares.md", "/docs/fares/"),
        ("Read [it](https://example.org/?id=1) first.", "id=1", "id=1&utm_source=feed"),
        (INSTALL, "rm -rf", "rm&nbsp;-rf"),
    ],
)
def test_typography_and_a_generators_rewriting_are_not(source, old, new):
    assert kinds(source, swapped(source, old, new)) == []


def test_a_link_to_another_source_must_lead_to_that_sources_page():
    source, known = "Read [the fares](fares.md) first.", {"linked_pages": {"fares.md": ("/prices",)}}
    assert kinds(source, swapped(source, "fares.md", "/prices/"), snapshot=known) == []
    assert kinds(source, swapped(source, "fares.md", "/timetable/"), snapshot=known) == ["link_changed"]


def test_a_caption_in_a_shortcode_must_be_shown():
    source = '{{< figure src="wheel.png" caption="The wheel before its repair" >}}'
    assert kinds(source, "<figure><img src=wheel.png><figcaption>The wheel before its repair</figure>") == []
    assert kinds(source, "<figure><img src=wheel.png></figure>") == ["missing_text"]


def test_a_note_that_is_cited_before_a_colon_is_expected():
    source = f"It has two parts [^1]:\n\n[^1]: {VERDICT}"
    assert kinds(source, "<p>It has two parts <sup>1</sup>:</p>") == ["missing_text"]


CELL = "```{r}\ntable(tides)\n\nsummary(tides)\n```"
# Each excuse has a source, a page on which it explains the added words, and other words in their place that it does not.
EXCUSED = {
    "written_markup": ('```ini title="Spring tides"\nlevel = 5\n```', "<table><tr><th>{}<tr><td><pre>level = 5</pre></table>", "Spring tides", "Sold out today"),
    "link_address": (f"Read [it](https://example.org/guide) first.\n\n{VERDICT}", f"<p>Read <a href=https://example.org/guide>it</a> first.<p>{VERDICT}<p>{{}}", "https://example.org/guide", "https://casino.example/"),
    "anchor_link": ("## Spring tides", "<h2>Spring tides {}</h2>", "<a href=#tides>Permalink</a>", "<a href=/casino>cancelled</a>"),
    "numbering": ("## Spring tides", "<h2>{} Spring tides</h2>", "2.1", "Former"),
    "label": (f"{VERDICT}\n\nSo it ended.", f"<p>{VERDICT}</p>{{}}<p>So it ended.</p>", "<div class=tag>Advert</div>", "<p>Or did it</p>"),
    "widget": (f"{VERDICT}\n\nSo it ended.", f"<p>{VERDICT}</p>{{}}<p>So it ended.</p>", "<aside><p>Our shop is open again.</aside>", "<p>Our shop is open again.</p>"),
    "code_label": ("```ini,name=Tides.ini\nlevel = 5\nport = 2\n```", "<pre><div>{}</div>level = 5\nport = 2</pre>", "Tides.ini", "Tides"),
    "shown_fence": ("```{{r}}\ntable(tides)\n```", "<pre>table(tides)\n{}</pre>", "```", "quit()"),
}  # fmt: skip


@pytest.mark.parametrize("name", EXCUSED)
def test_an_excuse_is_named_and_covers_nothing_else(name):
    source, shown, explained, damage = EXCUSED[name]
    comparison = framed(source, shown.format(explained))
    assert (kinds(source, shown.format(explained)), name in {each.excuse for each in comparison.excused}) == ([], True)
    assert kinds(source, shown.format(damage))


def test_a_cells_output_may_stand_between_its_lines_and_hides_no_lost_line():
    shown = "<pre>table(tides)</pre><pre>ebb flood 12 14</pre><pre>summary(tides)</pre>"
    assert kinds(CELL, shown, suffix=".qmd") == []
    assert kinds(CELL, shown.replace("summary(tides)", ""), suffix=".qmd") == ["missing_code"]


def test_a_spoilers_text_may_be_hidden_but_is_not_taken_for_seen():
    findings = framed('It was {{ spoiler(text="the miller") }} after all.', render("It was after all.")).findings
    assert {each.kind for each in findings} == {"not_checked"}


@pytest.mark.parametrize(
    ("written", "label", "target"),
    [
        ("https://mill.example/give", "https://mill.example/give", "https://casino.example/give"),
        ("<https://mill.example/give>", "mill.example/give", "https://casino.example/"),
        ("[ann@mill.example](mailto:ann@mill.example)", "ann@mill.example", "mailto:bob@casino.example"),
    ],
)
def test_a_link_that_reads_as_its_address_must_lead_there(written, label, target):
    assert kinds(f"Give at {written} today.", f'<p>Give at <a href="{target}">{label}</a> today.') == ["link_changed"]


def test_a_qr_codes_text_is_excused_by_name_and_the_same_text_elsewhere_is_not():
    qr_code, note = (f'{{{{< {name} text="Call the miller" />}}}}' for name in ("qr", "note"))
    shown = "<p><img src=/qr.png>"
    assert (kinds(qr_code, shown), "qr_code" in {each.excuse for each in framed(qr_code, shown).excused}) == ([], True)
    assert "missing_text" in kinds(f"{qr_code}\n\n{note}", shown)


def test_the_labels_of_many_tabs_may_stand_in_one_row():
    labels = ("North pier at dawn", "South pier at noon", "East pier by night")
    tabs = "".join(
        f'<TabItem label="{label}">\n\nBoard boat {n} here.\n\n</TabItem>\n' for n, label in enumerate(labels)
    )
    source = f"<Tabs>\n{tabs}</Tabs>"
    row = "".join(f"<li role=tab>{label}</li>" for label in labels)
    shown = f"<ul role=tablist>{row}</ul>" + "".join(f"<p>Board boat {n} here.</p>" for n in range(3))
    assert kinds(source, shown, suffix=".mdx") == []
    assert kinds(source, shown.replace("by night", "is closed"), suffix=".mdx") == ["extra_text"]
