"""What a template's conditions, loops and variables excuse, and what they do not."""

import pytest

from auditor.inputs.front_matter import split_front_matter
from tests.support.comparing import found

FIRST, LAST = (
    "The first paragraph is plain prose.",
    "The last paragraph is plain prose too, and long enough to be half of a post with one short branch.",
)
BRANCH = "The ferry does not run in a northerly gale, and the causeway is under water at every high tide of the winter"


def findings(written, shown, **options):
    return found(f"{FIRST}\n\n{written}\n\n{LAST}", f"<p>{FIRST}</p>{shown}<p>{LAST}</p>", **options)


def test_a_branch_that_is_not_shown_counts_as_not_checked():
    written = f"{{% if page.windy %}}\n{BRANCH}\n{{% endif %}}"
    assert findings(written, "", severities=("error", "warning", "info")) == [("not_checked", 4)]


def test_a_branch_that_is_shown_is_compared():
    written = f"{{% if page.windy %}}\n{BRANCH} and spring.\n{{% endif %}}"
    assert findings(written, f"<p>{BRANCH} and spring.</p>") == []
    assert findings(written, f"<p>{BRANCH} and autumn.</p>") == [("text_changed", 4)]


def test_a_nested_condition_does_not_close_the_outer_one():
    written = f"{{% if a %}}\n{{% if b %}}\nOnly on some days.\n{{% endif %}}\n{BRANCH}\n{{% endif %}}"
    assert findings(written, "") == []


@pytest.mark.parametrize(
    "written",
    [
        f"{{% for a in b %}}\n{{{{ a }}}}\n{{% endfor %}}\n\n{BRANCH}\n\n{{% for c in d %}}\n{{{{ c }}}}\n{{% endfor %}}",
        f"{{% if a %}}\nOnly on some days.\n{{% endif %}} {BRANCH}",
        f"{{% if a %}}x{{% endif %}} {BRANCH} {{% if b %}}y{{% endif %}}",
        f"{{% if a %}}\n{BRANCH}",
        f"{{% raw %}}\n{{% if a %}}\n\n{BRANCH}\n\n{{% endif %}}\n{{% endraw %}}",
    ],
    ids=["between loops", "after the closing tag", "between conditions", "never closed", "quoted"],
)
def test_text_outside_a_condition_is_still_expected(written):
    assert "missing_text" in dict(findings(written, ""))


@pytest.mark.parametrize(
    "opening", ["", "{% raw %}{% assign user = 1 %}{% endraw %}\n"], ids=["never assigned", "assigned in a quotation"]
)
def test_jekyll_swallows_a_variable_that_has_no_value(opening):
    shown = "<p>{% assign user = 1 %}</p>" if opening else ""
    written = f"{opening}\nGreet them with {{{{ user.name }}}} in the first line."
    result = findings(written, f"{shown}<p>Greet them with in the first line.</p>", dialect="jekyll")
    assert [kind for kind, _ in result] == ["text_changed"]


def test_a_quoted_variable_is_meant_to_be_shown():
    written = "{% assign gears = 6 %}\n\nWe write {% raw %}{{ gears }}{% endraw %} for their number."
    assert findings(written, "<p>We write {{ gears }} for their number.</p>", dialect="jekyll") == []


@pytest.mark.parametrize(
    "header",
    [
        '---js\nconst title = "Rye";\nfunction now() {}\n---',
        "---js\n{\n  title: 'Rye',\n  photo: {\n    title: 'A loaf',\n  },\n}\n---",
        '---json\n{\n  "title": "Rye"\n}\n---',
        '---toml\ntitle = "Rye"\n---',
    ],
)
def test_front_matter_in_another_language(header):
    fields, body = split_front_matter(f"{header}\nThe text.")
    assert (fields["title"], body.strip()) == ("Rye", "The text.")


def test_a_raw_table_without_outer_bars():
    written = "Floor | Use\n----- | ---\nLoft | Storing grain"
    assert ("raw_markup", 3) in findings(written, f"<p>{written}</p>")


@pytest.mark.parametrize("suffix", [".md", ".html"])
@pytest.mark.parametrize(
    ("test", "is_due"),
    [
        ("if site.sale", True),
        ("if site.shop.open == true", True),
        ("if page.season == 'spring'", True),
        ("unless page.season != 'spring'", True),
        ("if site.closed %}Shut.{% elsif site.sale", True),
        ("if site.closed %}Shut.{% else", True),
        ("if site.closed", False),
        ("if site.unknown", False),
        ("if site.sale and site.unknown", False),
    ],
)
def test_a_branch_that_the_settings_choose_must_be_shown(tmp_path, suffix, test, is_due):
    (tmp_path / "_config.yml").write_text("sale: yes\nclosed: false\nshop: {open: true}")
    first, last = (
        "<p>The mill opens at nine.</p>",
        "<p>It closes when the tide turns, which the miller reads from a post in the pond below the wheel.</p>",
    )
    branch = f"{{% {test} %}}\n<p>{BRANCH}</p>\n{{% end{test.split()[0]} %}}"
    source = f"---\nseason: spring\n---\n{first}\n\n{branch}\n\n{last}"
    assert found(source, first + last, suffix=suffix, folder=tmp_path) == [("missing_text", 7)] * is_due
    assert not is_due or found(source, f"{first}<p>{BRANCH}</p>{last}", suffix=suffix, folder=tmp_path) == []


def test_a_loop_in_html_may_print_anything():
    loop = "{% for post in site.posts %}\n<h4>{{ post.title }}</h4>\n<p>Read more of it</p>\n{% endfor %}"
    source = f"---\nlayout: home\n---\n<p>All that we wrote.</p>\n{loop}\n<p>{BRANCH}</p>"
    page = f"<p>All that we wrote.</p><h4>Tides</h4><p>Read more of it</p><h4>Gears</h4><p>{BRANCH}</p>"
    assert found(source, page, suffix=".html") == []
    assert found(source, page.replace(BRANCH, ""), suffix=".html") != []


@pytest.mark.parametrize(
    ("condition", "is_due"),
    [('visible when-format="html"', True), ("hidden when-format='pdf'", True), ('visible when-format="pdf"', False)],
)
def test_what_quarto_shows_in_html_must_be_shown(condition, is_due):
    source = f"The mill opens at nine.\n\n::: {{.content-{condition}}}\n{BRANCH}\n:::\n\nIt closes when the tide turns, which the miller reads from a post in the pond below the wheel."
    page = "<p>The mill opens at nine.</p><p>It closes when the tide turns, which the miller reads from a post in the pond below the wheel.</p>"
    assert found(source, page, suffix=".qmd") == [("missing_text", 4)] * is_due


@pytest.mark.parametrize("address", ['{{< ref "weir.md" >}}', "{% post_url 2020-01-01-weir %}", "{{ site.url }}/weir/"])
def test_a_tag_may_be_the_address_in_a_links_definition(address):
    source = f"Read [the guide][] before you start.\n\n[The guide]: {address}\n[other]: /other/\n\nThen open the gate."
    sound = '<p>Read <a href="/weir/">the guide</a> before you start.</p><p>Then open the gate.</p>'
    assert found(source, sound) == []
    assert found(source, sound.replace("/weir/", "https://evil.example/weir/")) == [("link_changed", 1)]
    assert found(source, sound.replace("<p>Then open the gate.</p>", ""))
