import json

import pytest

from auditor import InputError
from tests.support.comparing import compared, found

OPENING, CLOSING = "The notebook opens with these words.", "And it closes with those."


def notebook(*cells):
    first, last = ({"cell_type": "markdown", "source": each} for each in (OPENING, CLOSING))
    return json.dumps({"nbformat": 4, "cells": [first, *cells, last]})


def code(source="level = read(gauge)", *outputs, **metadata):
    return {"cell_type": "code", "source": source.splitlines(True), "outputs": outputs, "metadata": metadata}


def printed(text, name="stdout"):
    return {"output_type": "stream", "name": name, "text": [text]}


def result(data):
    return {"output_type": "execute_result", "data": data}


def outcome(cell, shown):
    findings = compared(notebook(cell), f"<p>{OPENING}</p>{shown}<p>{CLOSING}</p>", suffix=".ipynb").findings
    return [(each.kind, str(each.where)) for each in findings if each.severity != "info"]


INPUT, OUTPUT = "<pre>level = read(gauge)</pre>", "<pre>forty centimetres deep</pre>"


@pytest.mark.parametrize(
    ("metadata", "may_lack_input", "may_lack_output"),
    [
        ({}, False, False),
        ({"tags": ["parameters"]}, False, False),
        ({"tags": ["remove-cell"]}, True, True),
        ({"tags": ["hide_input"]}, True, False),
        ({"tags": ["remove-output"]}, False, True),
        ({"jupyter": {"source_hidden": True}}, True, False),
        ({"jupyter": {"outputs_hidden": True}}, False, True),
    ],
)
def test_a_page_may_lack_only_what_the_cell_hides(metadata, may_lack_input, may_lack_output):
    cell = code("level = read(gauge)", printed("forty centimetres deep\n"), **metadata)
    assert outcome(cell, INPUT + OUTPUT) == []
    assert outcome(cell, OUTPUT) == ([] if may_lack_input else [("missing_code", "cell 2, line 1")])
    assert outcome(cell, INPUT) == ([] if may_lack_output else [("missing_code", "cell 2")])


def test_quartos_options_may_be_shown_or_taken_out():
    cell = code("#| label: level\nlevel = read(gauge)")
    assert outcome(cell, INPUT) == outcome(cell, INPUT.replace("<pre>", "<pre>#| label: level\n")) == []
    assert outcome(cell, "") != []
    assert outcome(code("#| echo: false\nlevel = read(gauge)"), "") == []


@pytest.mark.parametrize(
    ("output", "shown", "kind"),
    [
        (printed("ten percent\r\x1b[32mforty centimetres deep\x1b[0m\r\n"), OUTPUT, "missing_code"),
        (result({"text/plain": "<Figure>", "image/png": "AAAA"}), '<img src="/plot_3.png">', "missing_image"),
        (result({"text/plain": "<Frame>", "text/html": ["<p>Drawn as a ", "rich text</p>"]}), "<p>Drawn as a rich text</p>", "missing_text"),
        (printed("a warning about the gauge", "stderr"), "<pre>a warning about the gauge</pre>", None),
        (result({"text/html": "<script>draw()</script>", "application/json": {}}), "<div>Axis labels</div>", None),
    ],
)  # fmt: skip
def test_each_kind_of_output(output, shown, kind):
    cell = code("level = read(gauge)", output)
    assert outcome(cell, INPUT + shown) == []
    assert outcome(cell, INPUT) == ([(kind, "cell 2")] if kind else [])


def test_a_place_is_a_line_of_a_cell():
    cell = {"cell_type": "markdown", "source": ["One paragraph stays here.\n", "\n", "Another one gets lost."]}
    assert outcome(cell, "<p>One paragraph stays here.</p>") == [("missing_text", "cell 2, line 3")]


def test_the_first_cell_may_hold_front_matter():
    cells = [{"cell_type": "raw", "source": "---\ntitle: The mill\n---"}, {"cell_type": "markdown", "source": OPENING}]
    [finding] = compared(json.dumps({"cells": cells}), html=f"<p>{OPENING}</p>", suffix=".ipynb").findings
    assert (finding.kind, str(finding.where)) == ("title_mismatch", "the whole file")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("{\n<<<<<<<", "post.ipynb:2: not valid JSON"), ('{"worksheets": []}', "format 4"), ("[" * 100_000, "format 4")],
    ids=range(3),
)
def test_what_is_no_notebook_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        compared(text, "", suffix=".ipynb")


@pytest.mark.parametrize(
    ("settings", "other_cell_has_output", "is_run"),
    [
        ({}, False, False),
        ({"_toc.yml": ""}, False, True),
        ({"_toc.yml": ""}, True, False),
        ({"_toc.yml": "", "_config.yml": "execute:\n  execute_notebooks: force"}, True, True),
        ({"_toc.yml": "", "_config.yml": "execute:\n  execute_notebooks: 'off'"}, False, False),
        ({"conf.py": "extensions = ['nbsphinx']"}, False, False),
        ({"conf.py": "extensions = ['nbsphinx']\nnbsphinx_execute = 'always'"}, True, True),
        ({"conf.py": "extensions = ['nbsphinx']\n# nbsphinx_execute = 'always'"}, True, False),
        ({"mkdocs.yml": "plugins:\n  - mkdocs-jupyter:\n      execute: true"}, True, True),
    ],
)
def test_outputs_may_differ_only_where_the_generator_runs_the_notebook(
    tmp_path, settings, other_cell_has_output, is_run
):
    for name, text in settings.items():
        (tmp_path / name).write_text(text)
    other = code("import gauge", *[printed("ready")] * other_cell_has_output)
    source = notebook(other, code("level = read(gauge)", printed("sixty centimetres deep")))
    shown = f"<p>{OPENING}</p><pre>import gauge</pre>{'<pre>ready</pre>' * other_cell_has_output}{INPUT}{OUTPUT}<p>{CLOSING}</p>"
    assert (found(source, shown, suffix=".ipynb", folder=tmp_path) == []) is is_run
    assert found(source, shown.replace(INPUT, ""), suffix=".ipynb", folder=tmp_path)


def test_what_a_cell_prints_as_is_becomes_markdown():
    cell = code("#| echo: false\n#| output: asis\nreport()", printed("It is **forty** centimetres deep."))
    assert outcome(cell, "<p>It is <b>forty</b> centimetres deep.</p>") == []
    assert outcome(cell, "<p>It is centimetres deep.</p>")


@pytest.mark.parametrize(
    ("cell", "shown"),
    [
        ({"cell_type": "markdown", "source": "## Export the library -"}, ""),
        (code("%%sh\nread gauge\nreset() #| hide_line"), "<pre>read gauge</pre>"),
        (code("#| export\ndef read(gauge): pass"), "<h3>read</h3>"),
        (code("#| default_exp gauges\nimport gauges", printed("ready to read")), ""),
        (code("show_doc(read)", printed("older words")), "<h3>read</h3>"),
    ],
)
def test_only_nbdev_leaves_these_out(tmp_path, cell, shown):
    def faults(settings, body):
        (tmp_path / "_quarto.yml").write_text(settings)
        return found(notebook(cell), body, suffix=".ipynb", folder=tmp_path)

    body = f"<p>{OPENING}</p>{shown}<p>{CLOSING}</p>"
    assert not faults("metadata-files: [nbdev.yml]", body)
    assert faults("metadata-files: [nbdev.yml]", body.replace("with these ", ""))
    assert faults("metadata-files: [other.yml]", body)


@pytest.mark.parametrize(("heading", "fails"), [("# Gauges", False), ("## Gauges", True)])
def test_nbdev_reads_a_list_under_the_title_as_settings(tmp_path, heading, fails):
    (tmp_path / "_quarto.yml").write_text("metadata-files: [nbdev.yml]")
    cells = [{"cell_type": "markdown", "source": each} for each in (f"{heading}\n\n- order: 2", OPENING)]
    faults = found(json.dumps({"cells": cells}), f"<h2>Gauges</h2><p>{OPENING}</p>", suffix=".ipynb", folder=tmp_path)
    assert bool(faults) == fails


def test_a_div_may_span_several_cells():
    texts = (OPENING, "::: {.pt-3 .pb-1 .px-3 .mt-2 .mb-4 .border .rounded}", "It is forty deep.", ":::", CLOSING)
    source = json.dumps({"cells": [{"cell_type": "markdown", "source": each} for each in texts]})
    assert not found(source, f"<p>{OPENING}</p><p>It is forty deep.</p><p>{CLOSING}</p>", suffix=".ipynb")
    assert found(source, f"<p>{OPENING}</p><p>{CLOSING}</p>", suffix=".ipynb")
