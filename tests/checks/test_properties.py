"""Any document, retyped as platforms do, is complete. Any block removed from it is reported, at its line."""

import re

from hypothesis import assume, given
from hypothesis import strategies as st

from auditor.auditing.side_by_side import side_by_side
from tests.support.comparing import compared, found
from tests.support.posts import render

WORDS = st.sampled_from(
    [
        "the",
        "a",
        "of",
        "mill",
        "it's",
        '"quoted"',
        "wait...",
        "--",
        "first",
        "office",
        "café",
        "3x4",
        "**bold**",
        "`x--y`",
        "水車",
        "が回る",
    ]
)
SENTENCES = st.lists(WORDS, max_size=14).map(lambda words: " ".join(["Then", *words]))
CODE_LINES = st.lists(st.sampled_from(["x = 'a'", "    run(--fast)", "}", "\tgo...", "if a < b:"]), max_size=4)
BLOCKS = st.one_of(
    SENTENCES,
    SENTENCES.map("## {}".format),
    SENTENCES.map("> {}".format),
    SENTENCES.map("- {}".format),
    SENTENCES.map("[{}](https://example.org/page)".format),
    CODE_LINES.map(lambda lines: "\n".join(["```", "start()", *lines, "```"])),
)
DOCUMENTS = st.lists(BLOCKS, min_size=1, max_size=10)
RETYPINGS = st.sets(
    st.sampled_from(
        [
            ("'", "’"),
            ("&quot;", "”"),
            ("...", "…"),
            (" -- ", "\u200a—\u200a"),
            ("fi", "ﬁ"),
            ("é", "e\u0301"),
            ("3x4", "3×4"),
            (" a ", "\u00a0a\u200b "),
        ]
    )
)


def retyped(blocks, retypings):
    parts = re.split(r"(<pre>.*?</pre>|<code>.*?</code>|<[^>]*>)", render("\n\n".join(blocks)), flags=re.DOTALL)
    for old, new in sorted(retypings):
        parts[::2] = [prose.replace(old, new) for prose in parts[::2]]
    return "".join(parts).replace("example.org/page", "example.org/page?utm_source=feed")


@given(DOCUMENTS, RETYPINGS)
def test_a_retyped_document_is_complete(blocks, retypings):
    assert found("\n\n".join(blocks), retyped(blocks, retypings)) == []


@given(DOCUMENTS, RETYPINGS, st.data())
def test_a_removed_block_is_reported_at_its_line(blocks, retypings, data):
    index = data.draw(st.integers(0, len(blocks) - 1))
    words = [re.findall(r"\w+", re.sub(r"\(http.*", "", block)) for block in blocks]
    assume(words.count(words[index]) == 1)  # Of two blocks with the same words, either may be the lost one.
    errors = compared("\n\n".join(blocks), retyped(blocks[:index] + blocks[index + 1 :], retypings)).awaited
    assert [error.finding.source_line for error in errors] == [
        "".join(f"{block}\n\n" for block in blocks[:index]).count("\n") + 1
    ]


@given(
    st.text(st.sampled_from(list('ab $`*[](){}<>%!#:-|\\\n\t"=/水')), min_size=1),
    st.text(st.sampled_from(list("ab <>/p\n水"))),
)
def test_no_source_or_page_breaks_the_comparison(source, page):
    comparison = compared(f"Start\n\n{source}", f"<p>Start</p>{page}")
    assert 0 <= comparison.coverage <= 1
    assert all(1 <= finding.source_line <= source.count("\n") + 3 for finding in comparison.findings)
    assert side_by_side(comparison.post.alignment, comparison.found)
