import shutil
from pathlib import Path

import pytest

from auditor import InputError
from auditor.model.document import Role, SpanKind
from auditor.model.publication import Publication
from auditor.sources.source import read_source
from tests.support.comparing import found

pytestmark = pytest.mark.usefixtures("folder")
needs_asciidoctor = pytest.mark.skipif(not shutil.which("asciidoctor"), reason="asciidoctor is not installed")


def read(name, text):
    path = Path("project", name)
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    return read_source(Publication(id="post", url="", path=path))


def texts(source):
    return [(block.line_at(0), block.text) for block in source.document().blocks if block.text]


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        (":ref:`the gauges <gauges>`", "the gauges"),
        (":py:func:`~mill.close`, :class:`.Pond`", "close, Pond"),
        (":abbr:`PLC (a controller)`", "PLC"),
        (":menuselection:`&File --> Stop`", "File ‣ Stop"),
        (":file:`/etc/{site}` :pep:`8`", "/etc/site PEP 8"),
        ("`a target in the settings`_", "a target in the settings"),
        ("2 * 3 and *half open", "2 * 3 and *half open"),
    ],
)
def test_a_role_has_the_text_that_sphinx_shows(written, shown):
    assert texts(read("post.rst", f"See {written} now.")) == [(1, f"See {shown} now.")]


def test_the_first_heading_may_stand_above_the_article():
    opening, closing = "The mill stood idle for forty years.", "Now the wheel turns on every tide."
    source = f"====\nMill\n====\n\n{opening}\n\nMill\n----\n\n{closing}\n"
    page = f"<header><h1>Mill</h1></header><article><p>{opening}<h2>Mill</h2><p>{closing}</article>"
    assert found(source, html=page, suffix=".rst") == []
    assert found(source, html=page.replace("<h2>Mill</h2>", ""), suffix=".rst") == [("text_changed", 7)]


@pytest.mark.parametrize("written", [":ref:`gauges`", ":doc:`../other`", "|release|", ":ticket:`12`"])
def test_what_only_the_build_knows_excuses_no_other_words(written):
    source = f"The post opens here.\n\nRead {written} before you lift the heavy boards.\n\nThe post ends here.\n"
    page = "<p>The post opens here.</p><p>Read Measuring the level before you lift the heavy boards.</p><p>The post ends here.</p>"
    assert found(source, page, suffix=".rst") == []
    assert found(source, page.replace(" before you lift the heavy boards", ""), suffix=".rst") == [("missing_text", 3)]


@pytest.mark.parametrize(
    ("suffix", "written", "shown"),
    [
        (".rst", ">>> drain(pond)  # doctest: +SKIP", [">>> drain(pond)", ">>> drain(pond)  # doctest: +SKIP"]),
        pytest.param(
            ".adoc", "----\ndrain(pond) # <1>\n----", ["drain(pond)", "drain(pond) # (1)"], marks=needs_asciidoctor
        ),
        pytest.param(
            ".adoc",
            ":icons: font\n\n----\ndrain(pond) # <1>\n----",
            ["drain(pond)", "drain(pond) (1)"],
            marks=needs_asciidoctor,
        ),
    ],
)
def test_a_site_may_print_or_take_out_a_flag_in_code(suffix, written, shown):
    source, page = f"{written}\n\nThe post ends here.", "<pre>{}</pre><p>The post ends here.</p>"
    assert [found(source, page.format(each), suffix=suffix) for each in shown] == [[], []]
    assert found(source, page.format(shown[0].replace("pond", "")), suffix=suffix) != []


@needs_asciidoctor
def test_asciidocs_icons_and_ticks_are_not_words():
    assert texts(read("post.adoc", "* [x] icon:fire[] Drained\n* [ ] Filled")) == [(1, "Drained"), (2, "Filled")]


def test_a_source_may_define_roles_which_the_next_source_does_not_inherit():
    definitions = ".. role:: red\n.. role:: html(raw)\n   :format: html\n.. role:: link(ref)\n\n"
    assert texts(read("post.rst", f"{definitions}See :red:`this` :html:`<hr>` :link:`that <a>`.")) == [
        (6, "See this that.")
    ]
    assert texts(read("next.rst", "See :red:`this`.")) == [(1, "See .")]


@pytest.mark.parametrize("name", ["py:function", "classmethod", "class", "cmdoption"])
def test_the_description_under_a_signature_is_compared(name):
    assert texts(read("post.rst", f".. {name}:: close(gate)\n   :noindex:\n\n   It closes one.")) == [
        (4, "It closes one.")
    ]


def test_directives_keep_their_text_and_their_lines():
    source = read(
        "post.rst",
        "Title\n=====\n\n.. note:: Mind the gate.\n\n.. code-block:: c\n   :linenos:\n\n   go();\n\n"
        ".. dropdown:: More\n   :open:\n\n   Folded.\n\n.. highlight:: c\n\n.. only:: latex\n\n   Printed.\n",
    )
    assert texts(source) == [
        (1, "Title"),
        (4, "Mind the gate."),
        (9, "go();"),
        (11, "More"),
        (14, "Folded."),
        (20, "Printed."),
    ]
    assert [block.text for block in source.document().blocks if Role.OPTIONAL in block.role] == ["Printed."]


@pytest.mark.parametrize("written", [".. ipython:: python\n\n   run()", "==  ==\na   b\n=====  ===\nc"])
def test_what_cannot_be_read_is_reported_as_not_checked(written):
    page = "<p>The post opens here.</p><p>The post ends here.</p>"
    findings = found(
        f"The post opens here.\n\n{written}\n\nThe post ends here.", page, suffix=".rst", severities=("info", "error")
    )
    assert "not_checked" in [kind for kind, _ in findings]


@pytest.mark.parametrize(
    "header", [":title: The mill\n:date: 2026-03-04\n", ".. title: The mill\n.. date: 2026-03-04\n"]
)
def test_pelicans_and_nikolas_metadata(header):
    source = read("post.rst", f"{header}\nThe text.")
    assert (source.title, source.front_matter["date"], texts(source)) == ("The mill", "2026-03-04", [(4, "The text.")])


INCLUDES = [
    ("post.rst", ".. include:: {}"),
    ("post.rst", ".. literalinclude:: {}"),
    pytest.param("post.adoc", "include::{}[]", marks=needs_asciidoctor),
]


@pytest.mark.parametrize(("name", "directive"), INCLUDES)
def test_only_the_projects_files_are_included(name, directive):
    read("own.txt", "Own words")
    Path("outside.txt").write_text("Outside words")
    Path("project/.env").write_text("Outside words")
    Path("project/link.txt").symlink_to("../outside.txt")
    names = ["own.txt", "../outside.txt", Path("outside.txt").resolve(), "link.txt", ".env"]
    source = read(name, "Start.\n\n" + "\n\n".join(map(directive.format, names)))
    assert texts(source) == [(1, "Start."), (3, "Own words")]
    assert sum(len(block.spans_of(SpanKind.EMBED)) for block in source.document().blocks) == 4
    assert [path.name for path in source.included] == ["own.txt"]


@pytest.mark.parametrize(("name", "directive"), [*INCLUDES, ("post.md", "{{{{#include {}}}}}")])
def test_no_profile_and_no_hidden_file_is_included(name, directive):
    read("own.txt", "Own words")
    secrets = {
        ".env.local": "TOKEN=secret",
        ".auditor/notes.txt": "secret",
        "config/.tokens/live.txt": "secret",
        "profiles/me.json": '{"note": "secret", "cookies": []}',
        "profiles/chrome/Local State": "{}",
        "profiles/chrome/Default/Preferences": "secret",
        "sign-ins/me.json.bak": '{\n  "cookies": [{"name": "sid", "value": "secret"}]}',
    }
    for file, text in (secrets | {"profiles/ada.txt": "Ada keeps bees."}).items():
        Path("project", file).parent.mkdir(parents=True, exist_ok=True)
        Path("project", file).write_text(text)
    Path("project/link.txt").symlink_to("profiles/me.json")
    source = read(name, "\n\n".join(map(directive.format, ["profiles/ada.txt", *secrets, "link.txt"])))
    assert [path.name for path in source.included] == ["ada.txt"]
    assert "secret" not in str(source.document())


@pytest.mark.parametrize("directive", [".. raw:: html\n   :file: {}", ".. csv-table::\n   :file: {}"])
def test_no_other_directive_reads_a_file(directive):
    Path("outside.txt").write_text("Outside words")
    assert texts(read("post.rst", "Start.\n\n" + directive.format("../outside.txt"))) == [(1, "Start.")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Again.\n\n.. include:: post.rst", "includes itself"),
        ("".join(f"{' ' * depth}Deeper.\n\n" for depth in range(600)), "nested"),
        ("*a `b\n" * 3_000, "longer than docutils reads"),
        ("a\n\n" * 700_000, "limit of 2,000,000"),
    ],
    ids=range(4),
)
def test_limits_of_restructuredtext(text, cause):
    with pytest.raises(InputError, match=cause):
        read("post.rst", text)


@needs_asciidoctor
def test_asciidoc_keeps_its_text_and_its_lines_and_loses_its_labels():
    source = read(
        "post.adoc",
        "= The mill's life\n:years: forty\n\nStill for {years} years.\nThen sold.\n\n// Is this true?\n\nNOTE: Mind the gate.\n\n"
        "----\ngo({x}); // <1>\n----\n\n* One\n* Two\n",
    )
    assert source.title == "The mill’s life"
    assert texts(source) == [
        (4, "Still for forty years. Then sold."),
        (9, "Mind the gate."),
        (12, "go({x}); // (1)"),
        (15, "One"),
        (16, "Two"),
    ]


def test_the_message_for_a_missing_program_names_it(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(InputError, match="needs the program asciidoctor"):
        read("post.adoc", "Text.")


@pytest.mark.parametrize(
    "directive", [".. mdinclude:: notes.md", ".. include:: notes.md\n   :parser: myst_parser.sphinx_"]
)
def test_included_markdown_is_compared(tmp_path, directive):
    (tmp_path / "notes.md").write_text("Oil the **big gear** until $a_1 = b$ holds.\n\n- Then mind the wheel")
    source = f"The mill stood idle for forty years.\n\n{directive}\n"
    page = "<p>The mill stood idle for forty years.<p>Oil the big gear until <math></math> holds.<ul><li>Then mind the wheel</ul>"
    assert found(source, page, suffix=".rst", folder=tmp_path) == []
    assert found(source, page.replace("big", "small"), suffix=".rst", folder=tmp_path) == [("text_changed", 3)]


def test_a_cell_under_one_that_spans_two_rows_keeps_its_column():
    source = "+------+------+\n| Part | Wood |\n+======+======+\n| Gear | Oak  |\n|      +------+\n|      | Elm  |\n+------+------+\n"
    page = "<table><tr><th>Part<th>Wood<tr><td rowspan=2>Gear<td>Oak<tr><td>Elm</table>"
    assert found(source, page, suffix=".rst") == []
    assert found(source, page.replace(" rowspan=2", ""), suffix=".rst") == [("meaning_changed", 6)]


@needs_asciidoctor
def test_antoras_includes_are_read_from_their_module_and_family():
    files = {
        "ROOT/partials/gate.adoc": "Mind the gate.\n\ninclude::pond:partial$depth.adoc[]",
        "ROOT/examples/run.sh": "grind --fine",
        "pond/partials/depth.adoc": "It is deep.\n\ninclude::partial$ducks.adoc[]",
        "pond/pages/_partials/ducks.adoc": "Ducks nest here.",
        "../../secret.adoc": "Not the project's.",
    }
    Path("project/.git").mkdir(parents=True)
    Path("project/modules/ROOT/pages").mkdir(parents=True)
    for name, text in files.items():
        Path("project/modules", name).parent.mkdir(parents=True, exist_ok=True)
        Path("project/modules", name).write_text(text)
    text = "include::partial$gate.adoc[]\n\n----\ninclude::{examplesdir}/run.sh[]\n----\n\ninclude::partial$../../../../secret.adoc[]"
    shown = [text.strip() for _, text in texts(read("modules/ROOT/pages/post.adoc", text))]
    assert shown == ["Mind the gate.", "It is deep.", "Ducks nest here.", "grind --fine"]


@needs_asciidoctor
@pytest.mark.parametrize(
    ("shown", "kinds"),
    [("push quay.io/mill:v1", []), ("push quay.io/{repo}:v1", []), ("pull quay.io/mill:v1", ["code_altered"])],
)
def test_the_site_may_fill_in_an_attribute_in_code(shown, kinds):
    source = (
        'Now send the image away.\n\n[subs="+attributes"]\n----\npush quay.io/{repo}:v1\n----\n\nThat is all for today.'
    )
    page = f"<p>Now send the image away.</p><pre>{shown}</pre><p>That is all for today.</p>"
    assert [kind for kind, _ in found(source, page, suffix=".adoc")] == kinds


@needs_asciidoctor
@pytest.mark.parametrize(("label", "kinds"), [("old <code>mill</code> guide", []), ("old guide", ["code_altered"])])
def test_a_links_address_may_start_with_an_attribute_that_the_site_sets(label, kinds):
    source = "First read the whole of ({site-url}/mill/1.x/[old `mill` guide^]), and set `{gears}[0]` to the first."
    link = f'<a href="https://mill.example/mill/1.x/">{label}</a>'
    page = f"<p>First read the whole of ({link}), and set <code>{{gears}}[0]</code> to the first.</p>"
    assert [kind for kind, _ in found(source, page, suffix=".adoc")] == kinds


@needs_asciidoctor
@pytest.mark.parametrize(("shown", "findings"), [("<s>oak</s>", []), ("oak", [("meaning_changed", 1)])])
def test_asciidocs_role_strikes_text_out(shown, findings):
    source = "The wheel is made of [.line-through]#oak# elm and iron."
    assert found(source, f"<p>The wheel is made of {shown} elm and iron.</p>", suffix=".adoc") == findings
