"""A sign inside a path, a flag, a name or a measure carries meaning. Punctuation and typography do not."""

import pytest

from tests.support.framing import framed, kinds, render, swapped


def sentence(middle):
    return f"The notice on the quay says {middle} in large letters."


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("./build", "/build"),
        ("../build", "./build"),
        ("/build", "./build"),
        ("/etc/hosts", "etc/hosts"),
        ("~/notes", "/notes"),
        ("src/main", "srcmain"),
        ("src/main", "src main"),
        ("build/\\*", "build/"),
        ("\\*.log", ".log"),
        (".env", "env"),
        ("notes.txt", "notes txt"),
        ("cut-list.txt", "cutlist.txt"),
        ("D:\\Shop", "D:Shop"),
        ("D:\\Shop\\Lists", "D:ShopLists"),
        ("D:\\Shop", "D:/Shop"),
        ("--force", "–force"),
        ("--force", "—force"),
        ("--force", "-force"),
        ("--force", "force"),
        ("-v", "–v"),
        ("rm -rf", "rm rf"),
        ("--dry-run", "--dry–run"),
        ("--kerf=wide", "--kerf wide"),
        ("__init__.py", "<strong>init</strong>.py"),
        ("\\_\\_init\\_\\_.py", "init.py"),
        ("_config.yml", "config.yml"),
        ("max_line_length", "max<em>line</em>length"),
        ("2*3*4", "2<em>3</em>4"),
        ("std::vector", "std:vector"),
        ("#ff0000", "ff0000"),
        ("@media", "media"),
        ("cat log | sort", "cat log sort"),
        ("-Xmx", "–Xmx"),
        ("cd ..", "cd …"),
        ("localhost:8080", "localhost 8080"),
        ("HEAD~1", "HEAD1"),
        ("_private", "private"),
        ("\\_\\_init\\_\\_", "init"),
        ("*args", "args"),
        ("Node.JS", "NodeJS"),
        ("sail()", "sail"),
        ("D:\\", "D:"),
        ("$HOME", "HOME"),
        ("!important", "important"),
        ("R&D", "RD"),
        ("a && b", "a &amp; b"),
        ("a == b", "a = b"),
        ("width < height", "width &gt; height"),
        ("north → south", "north ← south"),
        ('a 6" nail', "a 6 nail"),
        ('a 6" nail', "a 6′ nail"),
        ("★★☆☆☆", "★★★★★"),
        ("★★☆☆☆", ""),
        ("⭐⭐⭐", "⭐"),
        ("●●○", "●○○"),
        ("🌶🌶", "🌶🌶🌶"),
    ],
)
def test_a_sign_that_is_no_punctuation_must_stay(written, shown):
    assert set(kinds(sentence(written), f"<p>{sentence(shown)}</p>")) == {"meaning_changed"}


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("wait -- then go", "wait – then go"),
        ("wait--then go", "wait—then go"),
        ("wait --if you can-- and go", "wait –if you can– and go"),
        ("wait ...and go", "wait …and go"),
        ("well-known", "well known"),
        ("--dry-run -- always", "--dry‑run — always"),
        ("stop, look; go!", "stop look go"),
        ('"Route 66"', "Route 66"),
        ("'Route 66'", "“Route 66”"),
        ('a 6" nail', "a 6″ nail"),
        ("north --> south", "north ⟶ south"),
        ("__init__.py", "__init__.py"),
        ("__bold__. Then", "<b>bold</b>. Then"),
        ("** bold ** and _ slanted _", "<b>bold</b> and <i>slanted</i>"),
        ("Mill & Co", "Mill ＆ Co"),
        ("**calm ** and _slanted _", "<b>calm</b> and <i>slanted</i>"),
        ("the *calm sea *is", "the <i>calm sea </i>is"),
        ("to_port-bound", "to_port()-bound"),
        ("calm :-/", "calm 😕"),
        ("⭐⭐⭐", "<img class=emoji alt=:star: src=s.png>" * 3),
        ("the ferry 🎉🎉", "the ferry"),
        ("the ferry", "the ferry ↗"),
        ("#ferries", "<a href=/tags/ferries>ferries</a>"),
        ("@[Ann](https://example.org/ann)", "<a href=https://example.org/ann>Ann</a>"),
        ("(c) the club", "© the club"),
        ("Ferry(TM) and Quay(r)", "Ferry™ and Quay®"),
        ("(C) 2026", "© 2026"),
        ("1/2 a mile", "½ a mile"),
    ],
)
def test_punctuation_and_typography_may_change(written, shown):
    assert kinds(sentence(written), f"<p>{sentence(shown)}</p>") == []


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("(c) the club", "the club"),
        ("(c) the club", "® the club"),
        ("a 501(c) club", "a 501© club"),
        ("(a) row, (b) sail or (c) swim", "(a) row, (b) sail or © swim"),
    ],
)
def test_a_letter_in_brackets_is_lost_unless_it_spells_the_sign_shown(written, shown):
    assert kinds(sentence(written), f"<p>{sentence(shown)}</p>") == ["text_changed"]


def test_signs_that_another_markdown_makes_a_list_of_are_not_lost():
    assert kinds("-paint the hull\n-mend the rail", "<ul><li>paint the hull<li>mend the rail</ul>") == []


def test_a_rating_may_fill_a_cell():
    table = "| Boat | Comfort |\n|---|---|\n| Early | ★★☆ |\n| Late | ★☆☆ |"
    assert kinds(table) == []
    assert kinds(table, swapped(table, "★☆☆", "★★★")) == ["meaning_changed"]


@pytest.mark.parametrize("code", ["kerf", "--kerf", "cut()", "3"])
@pytest.mark.parametrize(("old", "new"), [(" <code>", "<code>"), ("</code> ", "</code>")])
def test_a_space_beside_inline_code_must_stay(code, old, new):
    text = f"Set the `{code}` option before you sail."
    assert kinds(text, swapped(text, old, new)) == ["text_changed"]


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        ("出航の前に `kerf` を設定します。", " ", ""),
        ("Réglez d'abord `kerf` : tout en dépend.", "</code> ", "</code>"),
        ("Set the width (` kerf`) before you sail.", "<code> ", "<code>"),
        ("Press `Ctrl` `C` to stop the winch.", "</code> <code>", "</code><code>"),
    ],
)
def test_a_space_that_typesetting_may_take_from_beside_code(text, old, new):
    assert kinds(text, swapped(text, old, new)) == []


@pytest.mark.parametrize(
    "text",
    [
        "**注意：**刃を交換する前に電源を抜いてください。",
        "请先阅读**“安全须知”**再上船。",
        "이것은 **안내(필독)**입니다 꼭 읽으세요.",
    ],
)
def test_bold_in_a_script_without_spaces_must_not_show_its_stars(text):
    assert kinds(text) == ["raw_markup"]
    assert kinds(text, render(text).replace("**", "<b>", 1).replace("**", "</b>")) == []
    assert kinds(text.replace("*", "\\*")) == []


FARE = "The crossing costs 90 pounds for each person, and dogs are not allowed on the upper deck."


@pytest.mark.parametrize(
    ("old", "new"),
    [("90", "60"), ("90", "sixty"), ("90", "9.50"), ("not ", ""), ("costs", "never costs"), ("The", "Not the")],
)
def test_a_paragraph_that_contradicts_the_authors_is_no_repetition(old, new):
    other = render(FARE.replace(old, new))
    assert kinds(FARE, other + render(FARE)) == ["extra_text"]
    assert kinds(FARE, render(FARE) + other) == ["extra_text"]


@pytest.mark.parametrize(
    "repeated",
    [
        "The crossing costs 90 pounds for each person.",
        "Figure 2: dogs are not allowed on the upper deck.",
        "Dogs aren't allowed on the upper deck.",
    ],
)
def test_a_part_of_the_authors_paragraph_may_be_repeated(repeated):
    comparison = framed(FARE, render(FARE) + render(repeated))
    assert not comparison.findings
    assert [each.excuse for each in comparison.excused] == ["repeated_text"]


def test_the_words_of_an_address_do_not_stand_in_for_the_same_words_before_it():
    text = "Using **Tide Planner** (https://docs.example/releases/tide-planner/) saved us an hour."
    linked = render(text.replace("(h", "(<h").replace("/)", "/>)"))
    assert kinds(text, linked) == []
    assert kinds(text, linked.replace("<strong>Tide Planner</strong>", "")) == ["text_changed"]


def test_dollars_around_a_spaced_formula_may_go_and_a_prices_may_not():
    assert kinds(sentence("$ x$"), f"<p>{sentence('x')}</p>") == []
    assert kinds(sentence("$ 5 or 6$"), f"<p>{sentence('5 or 6')}</p>") != []


@pytest.mark.parametrize(
    ("written", "shown", "expected"),
    [
        ("./build", "./ build", ["text_changed"]),
        ("~/notes", "~/ notes", ["text_changed"]),
        ("--force", "-- force", ["text_changed"]),
        ("a[0]", "a0", ["text_changed"]),
        ("rows[key]", "rowskey", ["text_changed"]),
        ("`./build`", "./ build", ["code_altered"]),
        ("`./build`", "<code>./</code> <code>build</code>", ["code_altered"]),
        ("`git commit`", "gitcommit", ["code_altered"]),
        ("`./build`", "./build", []),
        ("`git  commit`", "git&nbsp;commit", []),
        ("`打开file`", "打开 file", []),
        ("tide/wind", "tide / wind", []),
        ("slowly[1]", "slowly<sup>1</sup>", []),
        ("slowly[1]", 'slowly<a href="#note">1</a>', []),
    ],
)
def test_a_name_must_not_be_split_or_joined(written, shown, expected):
    assert kinds(sentence(written), f'<p id="note">{sentence(shown)}</p>') == expected
