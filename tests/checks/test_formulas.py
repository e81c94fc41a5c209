"""Formulas, against pages that typeset them, show their TeX, or lose them. `<math>` is how the page script marks one."""

import pytest

from tests.support.comparing import compared, found, unloaded_script
from tests.support.posts import render

BEFORE, AFTER = "La puissance de la roue dépend de la chute.", "Nous avons mesuré le débit chaque matin de mars."
ALL = ("error", "warning", "info")
TYPESET = "<math></math>"

FORMULAS = [
    r"$P = \rho g Q h$",
    r"$E=mc^2$",
    r"$x_1$",
    r"$h$",
    r"$a + b = c$",
    r"$f(x)$",
    r"$10^{-3}$",
    r"$\mathbb{R}$",
    r"$2\pi r$",
    r"$$\eta = \frac{P_u}{P_h}$$",
    r"\(v = \sqrt{2gh}\)",
    r"\[Q = \int_0^h v\,dz\]",
    r"\begin{align} a &= b \end{align}",
]
LOOKALIKES = [
    "entre $5 et $10 la pièce",
    "de $5-$10 ou US$7/US$9",
    "dans $HOME/$USER puis $PATH:$HOME",
    "avec ${A}_${B} et $a+$b",
    r"dans $HOME\bin;$PATH",
    "de $$ à $$$ selon le guide",
    "pour 5$ ou 10$ au plus",
    "le dossier $TMP_DIR/$x",
    "la variable %x% ou $foo$ du modèle",
]


def kinds(written, shown, **options):
    source, body = (
        f"{BEFORE} Voici {written} pour finir.\n\n{AFTER}",
        f"<p>{BEFORE} Voici {shown} pour finir.<p>{AFTER}",
    )
    return [kind for kind, _ in found(source, body, severities=ALL, **options)]


@pytest.mark.parametrize("written", FORMULAS)
def test_a_formula_is_typeset_raw_failed_or_gone(written):
    assert kinds(written, TYPESET) == []
    assert kinds(written, written.replace("&", "&amp;")) == ["raw_markup"]
    assert kinds(written, '<math data-error="Undefined control sequence"></math>') == ["missing_formula"]
    assert kinds(written, "") == ["missing_formula"]


@pytest.mark.parametrize("written", LOOKALIKES)
def test_prices_and_variables_are_no_formulas(written):
    assert kinds(written, written) == []


def test_escaped_brackets_are_no_formulas():
    assert kinds(r"\(les deux, et vite\!\)", "(les deux, et vite!)") == []


def test_tex_is_raw_even_after_markdown_has_eaten_its_backslashes():
    assert kinds(r"\(a^2 + b_i * c_i\)", "(a^2 + b<em>i * c</em>i)") == ["raw_markup"]


def test_tex_in_code_is_meant_to_be_shown():
    source = f"{BEFORE}\n\nTapez `$\\frac{{a}}{{b}}$` ainsi.\n\n```tex\n$$ x^2 $$\n```\n\n{AFTER}"
    assert found(source, render(source), severities=ALL) == []


@pytest.mark.parametrize("shown", ['<img class="latex" src="/latex.php?latex=x" alt="x^2">', "<svg></svg>"])
def test_a_formula_may_be_a_picture(shown):
    assert kinds("$x^2$", shown) == []


def test_the_sources_own_picture_does_not_pass_for_a_formula():
    source = f"{BEFORE}\n\n$$x^2$$\n\n![](roue.png)\n\n{AFTER}"
    assert found(source, f"<p>{BEFORE}<p><img src=roue.png><p>{AFTER}") == [("missing_formula", 3)]


@pytest.mark.parametrize("shown", ["<em>x</em><sup>2</sup>", "<math data-pending></math>"])
def test_what_may_be_the_formula_is_not_checked(shown):
    assert kinds("$x^2$", shown) == ["not_checked"]


@pytest.mark.parametrize("fence", ["$$\nP = \\rho g Q h\n$$", "```math\nP = \\rho g Q h\n```"])
def test_a_formula_on_its_own_lines_is_named_at_its_line(fence):
    source = f"{BEFORE}\n\n{fence}\n\n{AFTER}"
    assert found(source, f"<p>{BEFORE}<p>{TYPESET}<p>{AFTER}") == []
    assert found(source, f"<p>{BEFORE}<p>{AFTER}") == [("missing_formula", 3)]
    assert found(source, f"<p>{BEFORE}</p>{render(fence)}<p>{AFTER}") == [("raw_markup", 3)]


def test_each_formula_is_judged_at_its_own_place():
    source = f"{BEFORE}\n\nSoit $h$ la chute.\n\nSoit $Q$ le débit.\n\n{AFTER}"
    assert found(source, f"<p>{BEFORE}<p>Soit {TYPESET} la chute.<p>Soit le débit.<p>{AFTER}") == [
        ("missing_formula", 5)
    ]


def test_one_of_several_formulas_in_a_row_can_be_lost():
    source = f"{BEFORE}\n\n$$a^2$$\n\n$$b^2$$\n\n{AFTER}"
    assert found(source, f"<p>{BEFORE}<p>{TYPESET}<p>{TYPESET}<p>{AFTER}") == []
    assert found(source, f"<p>{BEFORE}<p>{TYPESET}<p>{AFTER}") == [("missing_formula", 5)]
    assert found(source, f"<p>{BEFORE}<p>$$a^2$$<p>{TYPESET}<p>{AFTER}") == [("raw_markup", 3)]


def test_a_price_beside_a_formula_is_not_raw_tex():
    assert kinds("$x^2$, $5", "<img src=/latex/1.png>, $5") == []


def test_chinese_text_needs_no_spaces_around_its_formulas():
    source = "水车的功率$P=\\rho gQh$取决于落差和流量。\n\n我们每天早上都测量流量。"
    assert found(source, f"<p>水车的功率{TYPESET}取决于落差和流量。<p>我们每天早上都测量流量。") == []
    assert found(source, render(source)) == [("raw_markup", 1)]


def test_all_raw_formulas_are_one_finding_that_republishing_cannot_mend():
    source = f"{BEFORE}\n\nSoit $h$ la chute et $Q_1$ le débit.\n\n{AFTER}"
    (finding,) = compared(source, render(source)).findings
    assert finding.message == "The formula “$h$” is shown as raw TeX (the first of 2 formulas)"
    assert not finding.kind.mended_by_republishing


def test_macro_definitions_need_not_be_drawn():
    assert kinds(r"$\newcommand{\R}{\mathbb{R}}$", "") == []


def test_a_lost_paragraph_is_one_finding_with_its_formulas():
    source = f"{BEFORE}\n\nSoit $h$ la hauteur du bief au repos.\n\n{AFTER}"
    assert found(source, f"<p>{BEFORE}<p>{AFTER}", severities=ALL) == [("missing_text", 3)]


@pytest.mark.parametrize(
    ("snapshot", "expected"),
    [
        ({"unloaded": (unloaded_script("https://cdn.example/katex@0.16/auto-render.js"),)}, "not_checked"),
        ({"unloaded": (unloaded_script("http://127.0.0.1/bundle.js", is_own=True),)}, "not_checked"),
        ({"can_run_scripts": False}, "not_checked"),
        ({"unloaded": (unloaded_script("https://ads.example/tag.js"),)}, "raw_markup"),
    ],
)
def test_raw_tex_proves_nothing_where_its_renderer_could_not_run(snapshot, expected):
    assert kinds("$x^2$", "$x^2$", snapshot=snapshot) == [expected]


@pytest.mark.parametrize("shown", ["", "$x^2$"])
def test_a_formulas_error_is_accepted_where_its_not_checked_was(shown):
    source, body = f"{BEFORE} $x^2$ {AFTER}", f"<p>{BEFORE} {shown} {AFTER}"
    (vague,) = compared(source, body, snapshot={"can_run_scripts": False}).found
    (sharp,) = compared(source, body).found
    assert (vague.finding.kind, sharp.former_ids) == ("not_checked", (vague.finding.id,))


def test_escaped_dollar_signs_are_meant_to_be_shown():
    assert kinds(r"\$x^2\$", "$x^2$") == []
    assert kinds(r"\$5 et $x^2$", "$5 et $x^2$") == ["raw_markup"]


NO_RENDERER = {"snapshot": {"unloaded": (unloaded_script("https://cdn.test/mathjax.js"),)}}


@pytest.mark.parametrize("inside", [" n", " n-2", " \\lambda\n+ d\\lambda", "\\alpha\n- 1"])
def test_a_formula_may_open_with_a_space_or_be_wrapped_before_a_sign(inside):
    written, waiting = f"${inside}$", rf"\({inside}\)"
    assert kinds(written, TYPESET) == []
    assert kinds(written, waiting, **NO_RENDERER) == ["not_checked"]
    assert kinds(written, waiting) == ["raw_markup"]
    assert kinds(written, "") == ["missing_formula"]


@pytest.mark.parametrize("written", ["$ 5 ou $ 10", "$ 5 ou 10$", "$ x et le reste de $ t$"])
def test_prices_and_prose_that_became_a_formula_fail(written):
    shown = "\\)".join(written.replace("$", "\\(", 1).rsplit("$", 1))
    assert {"meaning_changed", "garbled_text"} & {*kinds(written, shown, **NO_RENDERER)}


def test_a_list_of_prices_and_paths_is_no_wrapped_formula():
    source = f"{BEFORE} Pour 5$ :\n- le plan\n- 6$ dans C:\\Plans\n- 7$ ailleurs\n\n{AFTER}"
    assert found(source, render(source)) == []
