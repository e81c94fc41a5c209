"""Sources in other formats, against the pages that the real LibreOffice, nbconvert, Sphinx and Asciidoctor make."""

import base64
import os
import re
import shutil
import subprocess
from datetime import date
from pathlib import Path

import pytest

import auditor
from auditor.calendar.loader import load_calendar
from tests.real.building import serving
from tests.real.publishing import PICTURE

pytestmark = pytest.mark.platforms

OFFICE = "soffice -env:UserInstallation=file://$PWD/office --headless --convert-to"
BUILD = f"""
{OFFICE} docx mill.fodt
{OFFICE} html --outdir out accepted.fodt
{OFFICE} xlsx plan.fods
{OFFICE} ods plan.fods
{OFFICE} 'csv:Text - txt - csv (StarCalc):59,34,76' plan.fods
for template in lab classic; do
  jupyter-nbconvert --to html --template $template --output-dir out --output $template mill.ipynb \
    --TagRemovePreprocessor.remove_cell_tags=remove-cell --TagRemovePreprocessor.remove_input_tags=remove-input
done
jupyter-nbconvert --to html --output-dir out --output unfiltered mill.ipynb
sphinx-build --quiet sphinx out/sphinx
asciidoctor --attribute site-name=Millbrook --out-file out/asciidoc.html mill.adoc
"""

# For each page: its source, and then each passage that a damaged copy lacks, with the finding and its place.
NOTEBOOK_LOSSES = [
    ("Spring is the wettest season.", "missing_text", "cell 4, line 3"),
    ("Just under the sill", "missing_text", "cell 5"),
    ("'one metre in the great flood'|&#39;one metre in the great flood&#39;", "missing_code", "cell 7"),
    ("<img [^>]*>", "missing_image", "cell 6"),
]
PAGES = {
    "accepted.html": (
        "mill.docx",
        [
            ("Then the village bought it for one pound.", "missing_text", "paragraph 1"),
            ('href="https://example.org/survey"', "missing_link", "under “Draining the pond”, paragraph 1"),
            ("<img [^>]*>", "missing_image", "under “Draining the pond”, paragraph 4"),
            ("Just under the sill", "missing_text", "under “Measuring”, paragraph 1"),
            (r"raw = gauge.sample\(\)", "missing_code", "under “Measuring”, paragraph 3"),
            ("Most of it went onto the allotments.", "missing_text", "under “Footnotes”, paragraph 1"),
        ],
    ),
    "lab.html": ("mill.ipynb", NOTEBOOK_LOSSES),
    "classic.html": ("mill.ipynb", NOTEBOOK_LOSSES),
    "unfiltered.html": ("mill.ipynb", NOTEBOOK_LOSSES),
    "sphinx/index.html": (
        "sphinx/index.rst",
        [
            ("Never stand below the sluice.", "missing_text", "line 29"),
            ("<img [^>]*>", "missing_image", "line 42"),
            ("Just under the sill", "missing_text", "line 58"),
            ('<span class="n">SCALE</span>', "code_altered", "line 74"),
            ("The spare cogs are kept in the loft.", "missing_text", "line 77"),
            ("Closes one gate and waits for the water.", "missing_text", "line 90"),
            ("Most of the silt went onto the allotments.", "missing_text", "line 112"),
        ],
    ),
    "sphinx/myst.html": (
        "sphinx/myst.md",
        [
            ("Grease the bearings every month.", "missing_text", "line 10"),
            ("Seasoned apple wood", "missing_text", "line 37"),
        ],
    ),
    "asciidoc.html": (
        "mill.adoc",
        [
            ('href="https://example.org/survey"', "missing_link", "line 9"),
            ("Never stand below the sluice.", "missing_text", "line 21"),
            ("<img [^>]*>", "missing_image", "line 24"),
            ("Just under the sill", "missing_text", "line 34"),
            (r"return raw \* SCALE", "missing_code", "line 41"),
            ("The spare cogs are kept in the loft.", "missing_text", "line 45"),
            ("Most of it went onto the allotments.", "missing_text", "line 8"),
        ],
    ),
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = shutil.copytree(Path(__file__).with_name("converters"), tmp_path_factory.mktemp("converters") / "project")
    (folder / "out").mkdir()
    for place in ("out", "sphinx"):
        shutil.copy(PICTURE, folder / place / "wheel.png")
    for path in (folder / "mill.fodt", folder / "mill.ipynb"):
        path.write_text(
            path.read_text("utf-8").replace("PICTURE", base64.b64encode(PICTURE.read_bytes()).decode()), "utf-8"
        )
    editing = (
        r"<text:tracked-changes>.*</text:tracked-changes>|<text:change[^>]*/>|<office:annotation>.*</office:annotation>"
    )
    (folder / "accepted.fodt").write_text(
        re.sub(editing, "", (folder / "mill.fodt").read_text("utf-8"), flags=re.S), "utf-8"
    )
    path = f"{os.environ['AUDITOR_STANDS']}/converters/venv/bin:{os.environ['PATH']}"
    subprocess.run(["bash", "-ec", BUILD], cwd=folder, env=os.environ | {"PATH": path, "LC_ALL": "C.UTF-8"}, check=True)
    with serving(folder / "out") as url:
        yield folder, url


def outcome(project, page, source):
    folder, url = project
    # The pages load MathJax and the like from other hosts, which the test's browser cannot reach.
    result = auditor.check(
        f"{url}/{page}", folder / source, ignore_requests=["cdnjs.cloudflare.com", "cdn.jsdelivr.net"]
    )
    findings = result.views["anonymous"].findings
    return result.verdict, {(each.kind, str(each.where)) for each in findings if each.severity != "info"}


@pytest.mark.parametrize("page", PAGES)
def test_a_whole_page_is_complete(project, page):
    assert outcome(project, page, PAGES[page][0]) == ("complete", set())


@pytest.mark.parametrize("page", PAGES)
def test_each_loss_is_found_at_its_place(project, page):
    (source, losses), whole = PAGES[page], project[0] / "out" / page
    html = whole.read_text("utf-8")
    for passage, *_ in losses:
        html, count = re.subn(passage.replace(" ", r"\s+"), "", html)
        assert count, passage
    whole.with_suffix(".damaged.html").write_text(html, "utf-8")
    expected = {(kind, place) for _, kind, place in losses}
    assert outcome(project, page.replace(".html", ".damaged.html"), source) == ("incomplete", expected)


@pytest.mark.parametrize("suffix", [".xlsx", ".ods"])
def test_a_calendar_that_libreoffice_saved(project, suffix):
    calendar = load_calendar(project[0] / f"plan{suffix}")
    assert [(each.source, each.date.date(), each.url) for each in calendar.publications] == [
        ("café.docx", date(2026, 3, 4), "https://example.org/linked"),
        ("tides.md", date(2026, 7, 25), "https://example.org/tides.md"),
    ]
    assert [each.id for each in calendar.skipped] == ["idea"]


def test_libreoffices_csv_has_lost_the_links_and_the_message_says_so(project):
    with pytest.raises(auditor.InputError, match=r"plan\.csv:C5: .* A CSV file loses the link"):
        load_calendar(project[0] / "plan.csv")
