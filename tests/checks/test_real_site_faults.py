"""Small forms of what first raised a false alarm on a real site. Each has a twin in which the text is really lost."""

import pytest

from tests.support.comparing import found

START, END = "An opening paragraph of ordinary length stands first.", "The closing paragraph is always there too."
TEXT = "Mind the big gear"

# Each case has its source and its page. Both hold TEXT.
CASES = {
    "a fold with a title and no kind": (
        f'???+ "More"\n    ```py\n    {TEXT}\n    ```',
        f"<details><summary>More</summary><pre>{TEXT}</pre></details>",
    ),
    "a directive that is printed, and the same line without it in another listing": (
        f"```py\n{TEXT} # (1)!\n```\n\nIn full:\n\n```py\nstart()\n{TEXT}\n```",
        f"<pre>{TEXT} # (1)!</pre><p>In full:</p><pre>start()\n{TEXT}</pre>",
    ),
    "exported HTML with two listings that start inside a line": (
        f"<p>One</p><pre>a\n\n# b</pre><p>Two</p><pre>c \\\n  {TEXT}</pre>",
        f"<p>One</p><pre>a\n\n# b</pre><p>Two</p><pre>c \\\n  {TEXT}</pre>",
    ),
    "elements that the author hides": (
        f'<div><label style="margin: 0; display: none">Send me all posts</label><p hidden>Thank you</p><i class="d-none">Call us</i>{TEXT}</div>',
        f"<div>{TEXT}</div>",
    ),
    "a table whose first column is padded on the left": (
        f"   Name | Note\n--------|-----\n    Bob | {TEXT}",
        f"<table><tr><th>Name<th>Note<tr><td>Bob<td>{TEXT}</table>",
    ),
    "an emoji before a shortcode": (
        f"- 🈯 {{{{< ring >}}}}\n- {TEXT}",
        f"<ul><li>🈯 <a href=/ring>A ring of sites</a><li>{TEXT}</ul>",
    ),
    "an address in angle brackets that holds encoded spaces": (
        f"{TEXT}\n\nSee <https://example.org/Old%20Mill%20Act.pdf>",
        f"<p>{TEXT}<p>See <a href=https://example.org/Old%20Mill%20Act.pdf>https://example.org/Old%20Mill%20Act.pdf</a>",
    ),
    "a signature that opens with a tilde": (f"{TEXT}\n\n~ 0x41mill", f"<p>{TEXT}<p>~ 0x41mill"),
    "a listing that ends in the number with which the next one's margin opens": (
        f'```\n1 + 1\n```\n\n```{{.python filename="mean.py"}}\n{TEXT}\n```',
        f"<pre>1 + 1</pre><div><pre><b>mean.py</b></pre></div><pre><a>1</a> {TEXT}</pre>",
    ),
    "links that Pelican fills in": (
        f"{TEXT}, [by tag]({{tag}}hoist) or [at home]({{index}}).",
        f"<p>{TEXT}, <a href=/tag/hoist.html>by tag</a> or <a href=/index.html>at home</a>.",
    ),
    "a shortcode that draws its text": (
        f'{TEXT}\n\n{{{{< qr text="Call the miller" />}}}}',
        f"<p>{TEXT}<p><img src=/qr.png>",
    ),
    "text after a formula's closing signs": (
        f"$$\na = 1\n$$ so it is.\n\n{TEXT}\n\n$$\nb = 2\n$$",
        f"<p><math><mi>a</mi></math> so it is.<p>{TEXT}<p><math><mi>b</mi></math>",
    ),
    "a formula under a line of prose, with a line that looks like a quotation": (
        f"{TEXT}\n$$\n\\frac{{load}}{{speed}}\n>0\\implies\\text{{it turns}}\n$$\nSo it is.",
        f"<p>{TEXT}<p><math><mi>a</mi></math><p>So it is.",
    ),
    "a figure whose options are indented": (
        f"```{{figure}} gear.png\n    :figclass: margin\n    :width: 150px\n\n{TEXT}\n```",
        f"<figure><img src=gear.png><figcaption>{TEXT}</figcaption></figure>",
    ),
    "a cell that opens with the number in the cell before it": (
        f"| Score | Item |\n|---|---|\n| 6 | 3. Oil the wheel |\n| 4 | 4. {TEXT} |",
        f"<table><tr><th>Score<th>Item<tr><td>6<td>3. Oil the wheel<tr><td>4<td>4. {TEXT}</table>",
    ),
    "a loop inside HTML": (
        f"<section>\n{{% for post in site.posts %}}\n<h3>{{{{ post.title }}}} of the year</h3>\n{{% endfor %}}\n</section>\n\n{TEXT}",
        f"<section><h3>Tides</h3><h3>Gears</h3></section><p>{TEXT}",
    ),
    "an address in angle brackets inside a link's label": (
        f"[{TEXT}, <https://example.org/mill> of May](https://example.org/works)",
        f"<p><a href=https://example.org/works>{TEXT}, https://example.org/mill of May</a>",
    ),
    "a row of shell variables": (
        f"✔ $ROOT/tmp ✔ $ROOT/tmp/assets ✔ $ROOT/tmp/cache ✔ $ROOT/tmp/logs ✔ $ROOT/tmp/x_y ✔ $ROOT/tmp/old\n\n{TEXT}",
        f"<p>✔ $ROOT/tmp ✔ $ROOT/tmp/assets ✔ $ROOT/tmp/cache ✔ $ROOT/tmp/logs ✔ $ROOT/tmp/x_y ✔ $ROOT/tmp/old<p>{TEXT}",
    ),
    "PHP's tags in prose": (f"Write <?php code; ?> there.\n\n{TEXT}", f"<p>Write &lt;?php code; ?&gt; there.<p>{TEXT}"),
    "escaped brackets around words": (f"Oil it \\({TEXT}\\) first.", f"<p>Oil it ({TEXT}) first.</p>"),
    "a tag whose name begins with that of the code tag": (
        f"{{% code-tabs %}}\n```\n{TEXT}\n```\n{{% endcode-tabs %}}",
        f"<pre>{TEXT}</pre>",
    ),
    "a class that is named hidden": (f'<p class="mobile hidden note">{TEXT}</p>', f"<p>{TEXT}</p>"),
    "a hidden element that is left open": (f"Write <span hidden> first. {TEXT}", f"<p>Write first. {TEXT}</p>"),
    "a line break after a range's dash": (f"{TEXT}: 50 -\n60 or >\n70", f"<p>{TEXT}: 50 -<br>60 or &gt;<br>70</p>"),
}


def findings(source, page):
    return found(f"{START}\n\n{source}\n\n{END}", f"<p>{START}</p>{page}<p>{END}</p>")


@pytest.mark.parametrize("name", CASES)
def test_the_whole_page_passes(name):
    assert findings(*CASES[name]) == []


@pytest.mark.parametrize("name", CASES)
def test_the_page_without_the_text_does_not(name):
    source, page = CASES[name]
    assert {"missing_text", "missing_code"} & dict(findings(source, page.replace(TEXT, ""))).keys()


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        ("https://example.org/ann/mill", "<a href=https://example.org/ann/mill>https://example.org/ann/mill</a>"),
        ("https://example.org/37800//", "https://example.org/37800//"),
    ],
)
def test_a_bare_address_is_found_whatever_it_ends_in(address, shown):
    source, page = f"## Mill\n\n{address}\n\n{TEXT}", f"<h2>Mill</h2><p>{shown}</p><p>{TEXT}</p>"
    assert findings(source, page) == []
    assert findings(source, page.replace(shown, "")) == [("missing_link", 5)]


def test_a_post_may_begin_on_the_line_that_closes_its_front_matter():
    source = f"---\ntitle: A post\ndescription: On mills\n---{TEXT}\n\n---\n\n{END}"
    assert found(source, f"<p>{TEXT}</p><hr><p>{END}</p>") == []
    assert found(source, f"<hr><p>{END}</p>") == [("missing_text", 4)]


def test_references_that_repeat_the_footnotes_in_another_order_are_found():
    works = [f"{name}, a history of the mills, read in May" for name in ("Abel", "Baker", "Cole")]
    notes = "".join(f"[^{n}]: {work}\n\n" for n, work in enumerate(reversed(works)))
    source = f"{START}[^0][^1][^2]\n\n" + "".join(f"{work} https://example.org\n\n" for work in works) + notes
    footnotes = f"<ol class=footnotes>{''.join(f'<li>{work}</li>' for work in reversed(works))}</ol>"
    references = "".join(f"<p>{work} https://example.org</p>" for work in works)
    assert found(source, f"<p>{START}</p>{footnotes}{references}") == []
    assert ("missing_text", 3) in found(source, f"<p>{START}</p>{footnotes}")


def test_a_caption_that_repeats_the_block_before_its_image_does_not_displace_it():
    source, caption = "- Gears\n\n![Gears](gears.png)", "<figcaption>Gears</figcaption>"
    assert findings(source, f"<ul><li>Gears</li></ul><figure><img src=gears.png>{caption}</figure>") == []
    assert findings(source, f"<ul><li>Gears</li></ul><figure>{caption}</figure>") == [("missing_image", 5)]


@pytest.mark.parametrize("mark", ["<sup><a href=#n>7</a></sup>", "<a href=#n><sup>7</sup></a>", "<a href=#n>7</a>"])
def test_a_footnotes_mark_is_no_digit_of_the_number_before_it(mark):
    source = f"The mill ground 4,250[^n] sacks that year.\n\n[^n]: {TEXT}"
    page = f"<p>The mill ground 4,250{mark} sacks that year.</p><ol class=footnotes><li id=n>{TEXT}</ol>"
    assert findings(source, page) == []
    assert findings(source, page.replace("4,250", "4,260")) == [("meaning_changed", 3)]


@pytest.mark.parametrize(
    ("shown", "expected"),
    [("https://example.org/mill", []), ("/post", []), ("https://elsewhere.example/", [("link_changed", 1)])],
)
def test_a_link_in_the_opening_heading_leads_where_it_did(shown, expected):
    page = f"<h1><a href={shown}>The old mill</a></h1><p>{START}</p>"
    assert found(f"# [The old mill](https://example.org/mill)\n\n{START}", html=page) == expected


def test_a_cell_whose_word_the_cell_before_it_has_as_syntax_keeps_its_column():
    source = (
        "| Sign | Code | Use |\n|---|---|---|\n| :tada: (new) | `:tada:` | Start |\n| :bug: (bug) | `:bug:` | Mend |"
    )
    rows = "<tr><td>:tada: (new)<td><code>:tada:</code><td>Start<tr><td>:bug: (bug)<td><code>:bug:</code><td>Mend"
    assert "meaning_changed" not in dict(findings(source, f"<table><tr><th>Sign<th>Code<th>Use{rows}</table>"))


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("## 1. The wheel", "<h2>1. The wheel</h2>"),
        (":star: The wheel", "<p>⭐ The wheel"),
        ('![](a.png){height="5"}', "<p><img src=a.png>"),
    ],
)
def test_a_bit_of_syntax_excuses_no_paragraph_before_it(written, shown):
    assert findings(written, shown) == []
    assert "extra_text" in dict(
        findings(written, f"<p>Our earlier advice was to leave the kettle on overnight.</p>{shown}")
    )


def test_only_letters_that_are_glued_to_a_formula_may_go_with_it():
    formula = "<math><mi>n</mi></math>"
    assert findings("The $n$th gear turns.", f"<p>The {formula} gear turns.") == []
    assert findings("Of $n$ no gear turns.", f"<p>Of {formula} gear turns.") != []


def test_a_citation_may_lose_its_page_label_and_nothing_else():
    page = "<p>It turned (Abel 1990, 33) all year."
    assert found("It turned [@abel, pp. 33] all year.", page, suffix=".qmd") == []
    assert found("It turned [@abel, pp. 33] all of the year.", page, suffix=".qmd") != []


@pytest.mark.parametrize("code", ["<?php defined('MILL') or die('No way in.'); ?>", "<?php echo $_GET['gear']; ?>"])
@pytest.mark.parametrize("written", ["The file says {} and ends.", "The file says:\n\n{}"])
def test_php_that_the_browser_swallows_is_lost(code, written):
    assert findings(written.format(code), f"<p>{written.format('&lt;' + code[1:])}</p>") == []
    assert findings(written.format(code), f"<p>{written.format('')}</p>") != []


def test_the_address_before_a_swallowed_placeholder_does_not_fill_it():
    written = "The file is at http://mill.example/uploads/{}/gear.txt for a week."
    for shown, is_lost in (("&lt;YEAR&gt;", False), ("2021", False), ("", True)):
        kinds = [kind for kind, _ in findings(written.format("<YEAR>"), f"<p>{written.format(shown)}</p>")]
        assert ("text_changed" in kinds) is is_lost
