"""The real KaTeX, MathJax and Mermaid, fetched from npm once and served on loopback."""

import mimetypes
import os
import subprocess
import tarfile
import tempfile
from pathlib import Path

import pytest

import auditor
from tests.support.command import write_calendar
from tests.support.media import assert_only, post_with
from tests.support.site import Reply, Site

pytestmark = pytest.mark.platforms

PACKAGES = {
    "katex": "katex@0.19.1",
    "mathjax2": "mathjax@2.7.9",
    "mathjax3": "mathjax@3.2.2",
    "mathjax4": "mathjax@4.1.3",
    "fonts/mathjax-newcm-font": "@mathjax/mathjax-newcm-font@4.1.3",
    "mermaid": "mermaid@13.0.0",
}


def katex(options):
    return f"""<link rel=stylesheet href=/katex/dist/katex.min.css><script defer src=/katex/dist/katex.min.js></script>
        <script defer src=/katex/dist/contrib/auto-render.min.js onload="renderMathInElement(document.body, {options})"></script>"""


def mathjax(script, loader=""):
    return f"<script>MathJax = {{ loader: {{ paths: {{ fonts: '/fonts' }}, {loader} }} }}</script><script defer src=/{script}></script>"


FORMULA_RENDERERS = {
    "katex": katex("{ throwOnError: false }"),
    "katex_html": katex("{ throwOnError: false, output: 'html' }"),
    "katex_mathml": katex("{ throwOnError: false, output: 'mathml' }"),
    "mathjax2": "<script src=/mathjax2/MathJax.js?config=TeX-AMS_CHTML></script>",
    "mathjax2_svg": "<script src=/mathjax2/MathJax.js?config=TeX-AMS_SVG></script>",
    "mathjax3": mathjax("mathjax3/es5/tex-chtml.js"),
    "mathjax3_svg": mathjax("mathjax3/es5/tex-svg.js"),
    "mathjax4": mathjax("mathjax4/tex-chtml.js"),
    "mathjax4_svg": mathjax("mathjax4/tex-svg.js"),
}
FORMULAS = {
    "sound": (r"With \(h > 0\) the power is $$P = \frac{\rho g Q h}{1000} \text{ in the wheel}$$ at most.", None),
    "red_on_purpose": (r"The loss is \({\color{red} \Delta h} + \backslash x\) in all.", None),
    "bad_syntax": (r"The power is \(h^2^3\) at most.", "missing_formula"),
    "unknown_command": (r"The power is \(\rho \gravity h\) at most.", "missing_formula"),
    "delimiters_not_switched_on": (r"The power is $\rho g h$ at most.", "raw_markup"),
}
MERMAID = "<script src=/mermaid/dist/mermaid.min.js></script><script>mermaid.initialize({ startOnLoad: true })</script>"
DIAGRAMS = {
    "flowchart": ("graph LR\n  pond[By September] --> sluice --> wheel[the wheel was turning]", None),
    "sequence": ("sequenceDiagram\n  Miller->>Tide: wait\n  Tide-->>Miller: error", None),
    "pie": ('pie\n  "Oak" : 3\n  "Elm" : 1', None),
    "bad_syntax": ("graph LR\n  pond --> --> [", "missing_embed"),
    "unknown_type": ("millwheel LR\n  pond --> wheel", "missing_embed"),
}


def unpacked(package):
    """The package's files. Nothing is installed, so none of its scripts runs."""
    folder = Path(os.environ["AUDITOR_STANDS"], "renderers", package.replace("/", "-"))
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            subprocess.run(["npm", "pack", "--silent", "--ignore-scripts", package], cwd=scratch, check=True)
            with tarfile.open(next(Path(scratch).glob("*.tgz"))) as archive:
                archive.extractall(scratch, filter="data")
            Path(scratch, "package").rename(folder)
    return folder


def serve_folder(site, prefix, folder):
    def reply_with(file):
        return lambda _: Reply(
            file.read_bytes(), headers={"Content-Type": mimetypes.guess_type(file)[0] or "text/plain"}
        )

    for file in folder.rglob("*.*"):
        site.serve(f"/{prefix}/{file.relative_to(folder)}", reply_with(file))


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    with Site() as site:
        for prefix, package in PACKAGES.items():
            serve_folder(site, prefix, unpacked(package))
        posts = {
            f"{renderer}-{name}": post_with(site, f"{renderer}-{name}", written, f"<p>{written}</p>", head=head)
            for renderer, head in FORMULA_RENDERERS.items()
            for name, (written, _) in FORMULAS.items()
        }
        for name, (code, _) in DIAGRAMS.items():
            posts[name] = post_with(site, name, f"```mermaid\n{code}\n```", f"<pre class=mermaid>{code}</pre>{MERMAID}")
        paper = "\n\n".join(rf"Step {n} of the proof needs \(x_{{{n}}} = \sqrt{{{n}}}\) again." for n in range(300))
        shown = "".join(f"<p>{step}</p>" for step in paper.split("\n\n"))
        posts["long"] = post_with(site, "long", paper, shown, head=FORMULA_RENDERERS["mathjax2"])
        posts["lazy"] = post_with(
            site, "lazy", paper, shown, head=mathjax("mathjax3/es5/tex-chtml.js", "load: ['ui/lazy']")
        )
        report = auditor.audit(write_calendar(tmp_path_factory.mktemp("renderers"), posts), per_host=4, timeout=90)
    return {result.id: result for result in report.results}


@pytest.mark.parametrize("name", FORMULAS)
@pytest.mark.parametrize("renderer", FORMULA_RENDERERS)
def test_a_formula_passes_only_if_it_is_typeset(results, renderer, name):
    assert_only(results[f"{renderer}-{name}"], FORMULAS[name][1])


@pytest.mark.parametrize("name", DIAGRAMS)
def test_a_diagram_passes_only_if_it_is_drawn(results, name):
    assert_only(results[name], DIAGRAMS[name][1], "its renderer's error")


def test_a_long_paper_is_waited_for(results):
    assert_only(results["long"], None)


def test_formulas_that_are_typeset_only_in_view_are_not_called_missing(results):
    assert_only(results["lazy"], "not_checked")
