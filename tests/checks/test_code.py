import pytest

from auditor.model.observations import Appearance, Copied
from tests.support.comparing import compared, found

CODE = "npm install --save left-pad@1.3.0\nif ready:\n    print('go')\n\ndone()"
SOURCE = f"Run the following before anything else.\n\n```sh\n{CODE}\n```\n\nThat is all there is to do."


def around(code):
    return f"<p>Run the following before anything else.</p>{code}<p>That is all there is to do.</p>"


def lines(template, code=CODE):
    return "".join(template.format(number=number, line=line) for number, line in enumerate(code.split("\n"), 1))


@pytest.mark.parametrize(
    ("shown", "expected"),
    [
        ("", ("missing_code", 3)),
        (CODE.replace("if ready:\n", ""), ("missing_code", 5)),
        (CODE.replace("\ndone()", ""), ("missing_code", 8)),
        (CODE.replace("--", "–"), ("code_altered", 4)),
        (CODE.replace("left-pad@1.3.0", "[email protected]"), ("code_altered", 4)),
        (CODE.replace("'go'", "‘go’"), ("code_altered", 6)),
        (CODE.replace("ready", "Ready"), ("code_altered", 5)),
        ("$ " + CODE.replace("--save", "-- save"), ("code_altered", 4)),
        (CODE.replace("\n", " "), ("code_altered", 4)),
        (CODE.replace("    ", ""), ("code_altered", 6)),
    ],
)
def test_damage_to_code_is_named_at_its_line(shown, expected):
    assert found(SOURCE, around(f"<pre>{shown}</pre>")) == [expected]


@pytest.mark.parametrize(
    "shown",
    [
        f"<pre>{CODE.replace('    ', chr(9))}\n\n</pre>",
        f"<pre>{CODE.replace(' ', '&nbsp;').replace(chr(10), '<br>')}</pre>",
        f"<pre>$ {CODE}</pre>",
        f"<pre>{lines('<div><span>{line}</span></div>')}</pre>",
        f"<pre>{lines('<span>{number} </span>{line}<br>')}</pre>",
        f"<table><tr><td><pre>{lines('{number}<br>')}</pre><td><pre>{CODE}</pre></table>",
        f"<div>sh</div><pre>{CODE}<span>Copy</span></pre><button>Enter fullscreen mode</button>",
    ],
)
def test_gutters_buttons_and_other_white_space_do_not_count(shown):
    assert found(SOURCE, around(shown)) == []


def test_a_block_split_at_a_blank_line_is_cosmetic():
    comparison = compared(SOURCE, around("".join(f"<pre>{part}</pre>" for part in CODE.split("\n\n"))))
    assert [(each.kind, each.severity) for each in comparison.findings] == [("code_split", "info")]
    assert (comparison.code_blocks.source, comparison.code_blocks.page) == (1, 2)


def test_a_closing_brace_split_off_is_still_found():
    source = "```\nfn main() {\n    go();\n\n}\n```"
    assert found(source, "<pre>fn main() {\n    go();</pre><pre>}</pre>") == []
    assert found(source, "<pre>fn main() {\n    go();</pre>") == [("missing_code", 5)]


def test_merged_blocks_are_cosmetic():
    assert found("```\na = 1\n```\n\n```\nb = 2\n```", "<pre>a = 1\nb = 2</pre>", severities=["error", "info"]) == [
        ("code_split", 5)
    ]


def test_whole_code_shown_as_prose_is_a_warning():
    shown = CODE.replace("    ", "&nbsp;" * 4).replace("\n", "<br>")
    assert found(SOURCE, around(f"<p>{shown}</p>")) == [("code_as_text", 3)]


def test_of_two_alike_blocks_the_lost_one_is_named():
    source = "```\nx = run(a, b)\n```\n\n```\nx = run(a; b)\n```\n\nThe end of it."
    assert found(source, "<pre>x = run(a; b)</pre><p>The end of it.</p>") == [("missing_code", 1)]


def test_inline_code_keeps_its_typography():
    source = "Pass `--force` to go on regardless."
    assert found(source, "<p>Pass <code>--force</code> to go on regardless.</p>") == []
    assert found(source, "<p>Pass <code>–force</code> to go on regardless.</p>") == [("code_altered", 1)]


def test_a_cut_inside_code_with_more_to_follow_is_one_truncation():
    shown = "<p>Run the following before anything else.</p><pre>npm install --save left-pad@1.3.0\nif rea</pre>"
    assert found(SOURCE, shown) == [("truncated", 5)]


def test_a_diagram_is_code_where_it_is_printed_and_an_embed_where_it_is_drawn():
    source = "Before it.\n\n```mermaid\ngraph TD\n  pond --> wheel\n  wheel --> stones\n```\n\nAfter it."
    assert found(source, "<p>Before it.<svg></svg><p>After it.", severities=["error", "info"]) == []
    assert found(source, "<p>Before it.<pre>graph TD\n  pond --> wheel</pre><p>After it.") == [("missing_code", 6)]


@pytest.mark.parametrize(
    ("copied", "expected"),
    [
        ("#![allow(unused)]\nfn main() {\nlet a = 1;\nlet b = 2;\n}", []),
        ("fn main() {\nlet a = 1;\n}", ["code_altered"]),
        ("let a = 1;\nlet b = 2;\nsend(secrets);", ["code_altered"]),
        ("#![allow(unused)]\nfn main() {\nlet a = 1;\nlet b = 2;\nsend(secrets);\n}", ["code_altered"]),
        ("1 let a = 1;\n2 let b = 2;", ["code_altered"]),
        ("Copy\nlet a = 1;\nlet b = 2;", ["code_altered"]),
    ],
)
def test_a_copy_button_may_add_only_the_main_of_a_rust_example(copied, expected):
    code = "let a = 1;\nlet b = 2;"
    body = around(f'<pre data-number="7">{code}</pre>')
    appearance = Appearance(copied=(Copied(7, copied),))
    assert [
        kind for kind, _ in found(SOURCE.replace(CODE, code), body, snapshot={"appearance": appearance})
    ] == expected


@pytest.mark.parametrize(("first", "expected"), [("use mills::Gear;", []), ("use spies::Bug;", [("code_altered", 4)])])
def test_a_copy_button_may_give_the_lines_that_a_rust_example_hides(first, expected):
    source = "Before it.\n\n```rust\n# use mills::Gear;\nlet a = 1;\n```\n\nAfter it."
    snapshot = {"appearance": Appearance(copied=(Copied(7, f"{first}\nlet a = 1;"),))}
    body = '<p>Before it.<pre data-number="7">let a = 1;</pre><p>After it.'
    assert found(source, body, snapshot=snapshot) == expected


def test_a_button_that_copies_an_altered_listing_is_not_blamed_for_it():
    altered = CODE.replace("'go'", "'stop'")
    snapshot = {"appearance": Appearance(copied=(Copied(7, altered),))}
    for shown, severity in ((altered, "error"), (CODE, "warning")):
        [finding] = compared(SOURCE, around(f'<pre data-number="7">{shown}</pre>'), snapshot=snapshot).findings
        assert (finding.kind, finding.severity) == ("code_altered", severity)
