"""The HTML report, against axe-core and on really built sites."""

import os
import shutil
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from tests.real.building import GENERATORS, build, serving
from tests.reports.showcase import audit_showcase, chromium
from tests.support.command import auditor
from tests.support.pictures import TARGET, is_aimed_at_target, pictures_in

pytestmark = pytest.mark.platforms

OPEN_ALL = "document.querySelectorAll('details:not(.picture)').forEach(each => each.open = true)"
VIOLATIONS = """async () => (await axe.run({ rules: { "target-size": { enabled: true } } })).violations.map(
    ({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)} ${nodes[0].failureSummary}`)"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("showcase")
    audit_showcase(folder, "--report", "report.html")
    return folder / "report.html"


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 1280), ("light", 360)])
def test_axe_finds_no_violation(report, browser, scheme, width):
    axe = Path(os.environ["AUDITOR_STANDS"], "axe/node_modules/axe-core/axe.min.js").read_text()
    with browser.new_page(color_scheme=scheme, viewport={"width": width, "height": 900}) as tab:
        tab.goto(report.as_uri() + "#verdict=gone&verdict=exposed&kind=truncated")
        tab.evaluate(axe)
        assert tab.evaluate(VIOLATIONS) == []
        tab.get_by_role("button", name="Show all").click()
        tab.evaluate(OPEN_ALL)
        assert tab.evaluate(VIOLATIONS) == []
        tab.evaluate("document.querySelector('.meaning').style.color = 'gray'")
        assert "color-contrast" in tab.evaluate(VIOLATIONS)[0]


@pytest.mark.parametrize("name", ["hugo", "mkdocs"])
def test_the_picture_of_a_post_cut_after_a_heading_shows_that_heading_and_not_the_contents(name, browser, folder):
    generator = GENERATORS[name]
    project = build(generator)
    out = shutil.copytree(project / "out", folder / "out")
    path = generator.path_of("common.md")
    file = out / path.lstrip("/") / "index.html" if path.endswith("/") else out / path.lstrip("/")
    page = BeautifulSoup(file.read_text(), "lxml")
    heading = page.select("main h2, article h2")[-1]
    assert [link for link in page.select("nav a") if link.text.strip() and link.text.strip() in heading.text]
    heading["style"] = TARGET
    for later in [*heading.find_next_siblings(), *page.select("script")]:  # A script would put the rest back.
        later.decompose()
    file.write_text(str(page))
    with serving(out) as site:
        done = auditor("check", site + path, project / generator.posts / "common.md", "--format", "html")
    [picture] = pictures_in(done.stdout).values()
    assert is_aimed_at_target(browser, picture)
