"""The dialect is told from the suffix, the project's configuration or the page, and the user may overrule it."""

import pytest

import auditor
from auditor.calendar.loader import load_calendar
from auditor.generators.dialects import BY_NAME, DIALECTS
from auditor.model.publication import Publication
from auditor.sources.source import read_source
from tests.support.command import ROOT
from tests.support.comparing import found

FIRST, LAST = "The first paragraph is plain prose.", "The last paragraph is plain prose too."


def is_read_as_mdx(path, generator="", **keys):
    path.parent.mkdir(exist_ok=True)
    path.write_text("Prose.\n\n    Indented.")
    document = read_source(Publication(id="post", url="", path=path, **keys)).document(generator=generator)
    return not document.blocks[1].is_code


def test_each_way_to_tell_the_dialect(tmp_path):
    assert not is_read_as_mdx(tmp_path / "docs/a.md")
    assert is_read_as_mdx(tmp_path / "docs/a.MDX")
    assert is_read_as_mdx(tmp_path / "docs/a.md", generator="Docusaurus v3.9.2")
    assert is_read_as_mdx(tmp_path / "docs/a.md", dialect="docusaurus")
    (tmp_path / "docusaurus.config.ts").write_text("")
    assert is_read_as_mdx(tmp_path / "docs/a.md")
    assert not is_read_as_mdx(tmp_path / "docs/a.mdx", generator="Docusaurus v3.9.2", dialect="gfm")


def test_a_source_is_read_again_only_if_its_page_names_another_dialect(tmp_path):
    (tmp_path / "docusaurus.config.ts").write_text("")
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/a.md").write_text(FIRST)
    source = read_source(Publication(id="post", url="", path=tmp_path / "docs/a.md"))
    assert source.document(generator="Docusaurus v3.9.2") is source.document()
    assert source.document(generator="Hugo 0.150.0") is not source.document()


@pytest.mark.parametrize(
    ("dialect", "findings"), [("", []), ("jekyll", []), ("mdx,liquid", []), ("commonmark", [("missing_text", 3)])]
)
def test_a_named_dialect_switches_the_others_off(dialect, findings):
    source = f"{FIRST}\n\n{{% never open the sluice %}}\n\n{LAST}"
    assert found(source, f"<p>{FIRST}</p><p>{LAST}</p>", dialect=dialect) == findings


def test_every_dialect_builds_on_dialects_that_exist():
    assert {name for dialect in DIALECTS for name in dialect.builds_on} <= set(BY_NAME)


def test_the_calendar_takes_names_in_any_case_and_warns_of_an_unknown_one(tmp_path):
    posts = "".join(
        f"- {{id: p{n}, body: Text, url: 'https://example.org/{n}', dialect: {value}}}\n"
        for n, value in enumerate(["Hugo", "[hexo, MkDocs]", "jekyl"])
    )
    (tmp_path / "calendar.yaml").write_text(f"posts:\n{posts}")
    calendar = load_calendar(tmp_path / "calendar.yaml")
    assert [each.dialect for each in calendar.publications] == ["hugo", "hexo,mkdocs", None]
    [warning] = calendar.warnings
    assert "Perhaps you mean `jekyll`" in warning


def test_an_unknown_dialect_for_one_post_is_refused():
    with pytest.raises(auditor.InputError, match="Perhaps you mean `jekyll`"):
        auditor.check(url="http://127.0.0.1:9/", body="Text", dialect="jekyl")


CELL = "```{r%s}\nturns <- count(gears, by = day)\n```"


@pytest.mark.parametrize(
    ("source", "files", "kinds"),
    [
        (CELL % "", {}, ["missing_code"]),
        (CELL % ", echo=F", {}, []),
        (CELL % ", echo=show_code", {}, []),
        (CELL % "", {"_quarto.yml": "execute:\n  echo: false"}, []),
        (CELL % "", {"_metadata.yml": "echo: false"}, []),
        (CELL % ", echo=TRUE", {"_quarto.yml": "execute:\n  echo: false"}, ["missing_code"]),
        ("```{r, include=FALSE}\nknitr::opts_chunk$set(echo = FALSE)\n```\n" + CELL % "", {}, []),
        ("```{r}\n#| echo: false\nsetup()\n```\n" + CELL % "", {}, ["missing_code"]),
    ],
)
def test_a_cell_may_be_absent_only_where_something_hides_it(tmp_path, source, files, kinds):
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    findings = found(f"{FIRST}\n\n{source}\n\n{LAST}", f"<p>{FIRST}</p><p>{LAST}</p>", suffix=".qmd", folder=tmp_path)
    assert [kind for kind, _ in findings] == kinds


@pytest.mark.parametrize(("shown", "kinds"), [(10, []), (8, ["missing_code"]), (7, [])])
def test_an_optional_cell_is_compared_once_the_page_has_three_quarters_of_it(shown, kinds):
    lines = [f"step{name}" for name in "abcdefghij"]
    source = "\n".join(["---\nexecute:\n  echo: false\n---", FIRST, "```{r}", *lines, "```", LAST])
    page = f"<p>{FIRST}</p><pre>" + "\n".join(lines[:shown]) + f"</pre><p>{LAST}</p>"
    assert [kind for kind, _ in found(source, page, suffix=".qmd")] == kinds


@pytest.mark.parametrize(
    ("line", "shown", "kinds"),
    [
        ("// gear.js", "<p>gear.js</p><pre>go()</pre>", []),
        ("// gear.js", "<pre>// gear.js\ngo()</pre>", []),
        ("// gear.js", "<pre>go()</pre>", ["missing_code"]),
        ("# use gears;", "<pre>go()</pre>", ["missing_code"]),
    ],
)
def test_a_line_of_code_is_excused_only_where_its_rule_holds(line, shown, kinds):
    findings = found(f"{FIRST}\n\n```js\n{line}\ngo()\n```\n\n{LAST}", f"<p>{FIRST}</p>{shown}<p>{LAST}</p>")
    assert [kind for kind, _ in findings] == kinds


def test_the_manual_names_every_dialect():
    manual = (ROOT / "docs/sources.md").read_text()
    assert [name for name in BY_NAME if f"`{name}`" not in manual] == []
