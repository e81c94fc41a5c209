"""What a documentation build makes of a source. Each sound page has a damaged twin."""

import json

import pytest

from tests.support.comparing import found, unloaded_script

START, END = "An opening paragraph of ordinary length stands first.", "The closing paragraph is always there too."
LONG = (
    "A weight says how much one observation counts beside the others, and it is mostly a number between nought and "
    "one, which is used where each observation is itself the mean of several readings from the same gauge."
)


def kinds(source, body, **options):
    faults = found(f"{START}\n\n{source}\n\n{END}\n", f"<p>{START}</p>{body}<p>{END}</p>", **options)
    return {kind for kind, _ in faults}


# Each case has its suffix, its source, the sound page, and the text to replace in it for the damaged one.
CASES = {
    "a link's definition with several tags": (
        ".md",
        "See [the gears] now.\n\n[the gears]:{{ site.api }}/{{ site.release }}/gears.html",
        '<p>See <a href="https://example.org/1/gears.html">the gears</a> now.</p>',
        (' href="https://example.org/1/gears.html"', ""),
    ),
    "a listing after a stray closing tag": (
        ".md",
        "</pre>\n<pre>\nstart();\n\n### Gears\n</pre>",
        "<pre>start();\n\n### Gears</pre>",
        ("### ", ""),
    ),
    "a docstring that repeats the author's words": (
        ".md",
        f"{LONG}\n\n```@docs\nWeights\n```",
        f'<p>{LONG}</p><section class="docstring"><p>{LONG}</p></section>',
        ("</section>", f"</section><p>{LONG}</p>"),
    ),
    "a cell that is quoted with its options": (
        ".rmd",
        "````{verbatim}\n```{r}\n#| fig.alt: Gears by size\nplot(gears)\n```\n````",
        "<pre>```{r}\n#| fig.alt: Gears by size\nplot(gears)\n```</pre>",
        ("#| fig.alt: Gears by size\n", ""),
    ),
    "a cell that is not run": (
        ".rmd",
        "```{r, eval=FALSE}\nplot(gears)\n```",
        "<pre>plot(gears)</pre>",
        ("</pre>", "\nunlink(mill)</pre>"),
    ),
    "cells that are not run, but for one": (
        ".rmd",
        "```{r, include=FALSE}\nopts_chunk$set(eval = FALSE)\n```\n\nFirst this:\n\n```{r}\nplot(gears)\n```\n\n"
        "And then this:\n\n```{r, eval=TRUE}\nsum(teeth)\n```",
        "<p>First this:</p><pre>plot(gears)</pre><p>And then this:</p><pre>sum(teeth)\n#> 24</pre>",
        ("plot(gears)", "plot(gears)\nunlink(mill)"),
    ),
    "a package's name that becomes a link": (
        ".rmd",
        "We use `{gears}` here.",
        '<p>We use <a href="https://example.org/">gears</a> here.</p>',
        ('<a href="https://example.org/">gears</a>', "<code>gears</code>"),
    ),
    "a formula with a label": (
        ".qmd",
        "$$\n\\frac{a}{b}\n  + c\n$$ {#eq-gears}",
        "<p><math><mi>a</mi></math></p>",
        ("<math><mi>a</mi></math>", ""),
    ),
    "lines that start with their note's number": (
        ".qmd",
        "```r\ngears |> # <1>\n  count() # <2>\n```",
        "<pre><a>1</a>gears |>\n<a>2</a>  count()</pre>",
        ("count()", "count(all)"),
    ),
    "a link to a name with its role": (
        ".qmd",
        "See [this one](:py:function:`turn`) now.",
        '<p>See <a href="https://example.org/api#turn">this one</a> now.</p>',
        ("#turn", "#stop"),
    ),
    "a short cell with long output between its lines": (
        ".rmd",
        "```{r}\ngears\nwheels\n```",
        f"<pre>gears\n#> {LONG}\nwheels\n#> {LONG}</pre>",
        ("wheels\n", ""),
    ),
    "a formula with bars in a table": (
        ".md",
        "| Gear | Use |\n|---|---|\n| first | It turns $|a|$ into $|b|$ at last. |",
        "<table><tr><th>Gear<th>Use<tr><td>first<td>It turns <math>a</math> into <math>b</math> at last.</table>",
        (" at last", ""),
    ),
    "columns of numbers that keep their spaces": (
        ".mdx",
        "The counts are these:\n\n    gears    11    860.7   250.0\n    9   114   wheels",
        "<p>The counts are these:</p><pre>gears    11    860.7   250.0\n9   114   wheels</pre>",
        ("11    860.7", "11    8.607"),
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_the_sound_page_passes_and_its_twin_fails(name):
    suffix, source, body, damage = CASES[name]
    assert not kinds(source, body, suffix=suffix)
    assert kinds(source, body.replace(*damage), suffix=suffix)


def test_only_a_link_to_the_page_itself_may_become_a_bare_hash():
    body = '<p>See <a href="#">the steps</a> first.</p>'
    assert not kinds("See [the steps](post) first.", body)
    assert kinds("See [the steps](other) first.", body) == {"missing_link"}


def test_raw_tex_is_no_fault_where_the_module_loader_did_not_load():
    def with_unloaded(name):
        snapshot = {"unloaded": (unloaded_script(f"https://example.org/{name}"),)}
        return kinds("$$\n\\frac{a}{b}\n$$", "<p>\\[\\frac{a}{b}\\]</p>", snapshot=snapshot)

    assert not with_unloaded("require.min.js")
    assert with_unloaded("comments.js") == {"raw_markup"}


@pytest.mark.parametrize(("metadata", "fails"), [({"nbsphinx": "hidden"}, False), ({}, True)])
def test_a_cell_that_nbsphinx_hides_may_be_absent(metadata, fails):
    start, end = ({"cell_type": "markdown", "source": text} for text in (START, END))
    cells = [start, {"cell_type": "code", "source": "turn(gears)", "metadata": metadata}, end]
    assert bool(found(json.dumps({"cells": cells}), f"<p>{START}</p><p>{END}</p>", suffix=".ipynb")) == fails


@pytest.mark.parametrize(("name", "fails"), [("mill-suffix", False), ("another", True)])
def test_an_attribute_in_code_may_give_nothing_if_a_playbook_says_so(tmp_path, name, fails):
    (tmp_path / "site.yml").write_text(f"asciidoc:\n  attributes:\n    {name}: ''\n")
    source = '[subs="+attributes"]\n----\nturn -n mill{mill-suffix} --slowly\n----'
    options = {"suffix": ".adoc", "folder": tmp_path}
    assert bool(kinds(source, "<pre>turn -n mill --slowly</pre>", **options)) == fails
    assert kinds(source, "<pre>turn -n mill</pre>", **options)


@pytest.mark.parametrize(("indent", "fails"), [("if (!has_gears) ", False), ("if (!has_gears)\n  ", False), ("", True)])
def test_cells_may_have_output_if_they_stop_running_only_on_a_condition(indent, fails):
    source = f"```{{r, include=FALSE}}\n{indent}knitr::opts_chunk$set(eval = FALSE)\n```\n\nCount them now.\n\n```{{r}}\ncount(gears)\n```"
    assert bool(kinds(source, "<p>Count them now.</p><pre>count(gears)\n#> 12</pre>", suffix=".rmd")) == fails


@pytest.mark.parametrize(("echo", "fails"), [("false", False), ("true", True)])
def test_a_hidden_cell_is_not_expected_though_another_listing_quotes_it(echo, fails):
    code = "turn(gears, by='hand')"
    cells = f"```{{python}}\n{code}\n```\n\nThat came from this code.\n\n```python\n{code}\n```"
    source = f"---\nexecute:\n  echo: {echo}\n---\n{START}\n\n{cells}\n\n{END}"
    page = f"<p>{START}</p><p>That came from this code.</p><pre>{code}</pre><p>{END}</p>"
    assert bool(found(source, page, suffix=".qmd")) == fails
    assert found(source, page.replace(code, ""), suffix=".qmd")


@pytest.mark.parametrize(
    ("authors", "fails"), [("Ada Mill and Ben Weir", False), ("[Ada Mill, Ben Weir]", False), ("Cy Race", True)]
)
def test_a_bylines_names_come_from_the_front_matter(authors, fails):
    byline = "<p>Author: Ada Mill and Ben Weir<br>Date: 25 Jun 2014</p>"
    assert bool(found(f"---\nauthor: {authors}\n---\n{START}\n\n{END}", f"{byline}<p>{START}</p><p>{END}</p>")) == fails
