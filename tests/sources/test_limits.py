"""No source breaks a reader, and the work of reading grows no faster than the source."""

import sys
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from auditor import InputError
from auditor.align.image_pairs import MOST_CANDIDATES
from auditor.sources.formats.format import SourceFile
from auditor.sources.html5 import MAX_OPEN_TAGS
from auditor.sources.markdown.parser import MAX_TAGS_AND_ENTITIES
from auditor.sources.source import BY_SUFFIX, Source
from tests.generators.samples import SAMPLES
from tests.support.comparing import compared

SUFFIXES = [".md", ".mdx", ".qmd", ".html", ".txt"]


def read(text, suffix=".md"):
    return Source(BY_SUFFIX[suffix], SourceFile(f"post{suffix}", None, text.encode())).document()


def steps(work, *arguments):
    """Counts the calls that the work makes, which unlike a clock gives the same answer on every machine."""
    calls = 0

    def count(frame, event, argument):
        nonlocal calls
        calls += 1

    sys.setprofile(count)
    try:
        work(*arguments)
    finally:
        sys.setprofile(None)
    return calls


@pytest.mark.parametrize(
    "unit",
    ["[^", "[[", "![", "[[]", "a <!--", "<b>", "![](a.png) ", "$$\n\n", "<Ab>\n\n", "{% comment %}\n", "`a` ^[b c d]"],
)
def test_twice_the_text_takes_about_twice_the_steps(unit):
    read(f"{unit} end")  # The parser is built on first use.
    assert steps(read, unit * 300 + " end") < 2.2 * steps(read, unit * 150 + " end")


@pytest.mark.parametrize("shown", ["<img src=a{}.png>", "<p><img src=9f3c{}.webp>", "<p><iframe src=/{}></iframe>"])
def test_twice_the_images_take_about_twice_the_steps(shown):
    def compare(count):
        source = "The gallery opens here.\n\n" + " ".join(f"![](a{n}.png)" for n in range(count))
        return compared(source, "<p>The gallery opens here.</p>" + "".join(map(shown.format, range(count)))).findings

    compare(1)
    assert steps(compare, 300) < 2.2 * steps(compare, 150)


@pytest.mark.parametrize(("icons", "kinds"), [(MOST_CANDIDATES - 1, []), (MOST_CANDIDATES, ["missing_image"])])
def test_how_far_a_renamed_image_is_looked_for(icons, kinds):
    page = "<p>It opens here.</p>" + "<img class=icon src=i.svg>" * icons + "<img src=9f3c.webp><p>It ends here.</p>"
    assert [each.kind for each in compared("It opens here.\n\n![](a.png)\n\nIt ends here.", page).findings] == kinds


@pytest.mark.parametrize(
    ("unit", "limit", "suffix", "problem"),
    [
        ("a & ", MAX_TAGS_AND_ENTITIES, ".md", "post.md:1: a paragraph has more than the limit of 10000 `<` and `&`"),
        ("<span>a", MAX_OPEN_TAGS, ".html", "post.html:1: it is nested more than the limit of 5000 levels deep"),
    ],
)
def test_a_source_is_read_up_to_a_limit_and_refused_past_it(unit, limit, suffix, problem):
    assert read(unit * limit, suffix).blocks
    with pytest.raises(InputError, match=problem):
        read(unit * (limit + 1), suffix)


def test_the_nesting_of_fences():
    def nested(depth):
        fences = ["`" * (3 + level) for level in range(depth)]
        return "\n".join([*(f"{fence}{{note}}" for fence in reversed(fences)), "Text", *fences])

    assert "Text" in [block.text for block in read(nested(20)).blocks]
    with pytest.raises(InputError, match="fences are nested more than the limit of 20 deep"):
        read(nested(21))


def test_tags_that_need_no_end_do_not_count_as_open():
    rows = "<table>" + "<tr><td>a<td>b" * MAX_OPEN_TAGS + "</table>" + "<p>a<br>" * MAX_OPEN_TAGS
    assert len(read(rows, ".html").blocks) == 3 * MAX_OPEN_TAGS


_WRITTEN = st.sampled_from([sample.written for sample in SAMPLES.values()])
_PIECE = st.one_of(
    _WRITTEN,
    st.builds(lambda text, start, size: text[start : start + size], _WRITTEN, st.integers(0, 30), st.integers(1, 40)),
    st.sampled_from(
        ["\n", "\n\n", "\n> ", "\n- ", "\n    ", "\t", "---\n", "`", "<", "|", "\ufffc", "\u2028", " word "]
    ),
)


@settings(max_examples=300)
@given(st.lists(_PIECE, max_size=12).map("".join), st.sampled_from(SUFFIXES))
def test_any_mixture_of_dialects_is_compared_or_refused(text, suffix):
    with suppress(InputError):
        for finding in compared(text, "<p>Mind the big gear.</p><pre>x = a</pre>", suffix=suffix).findings:
            assert 1 <= finding.source_line <= finding.end_line <= text.count("\n") + 2
