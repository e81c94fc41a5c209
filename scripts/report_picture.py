"""Renew docs/report.png from the tests' example site. Run it from the root as `python -m scripts.report_picture`."""

import os
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from auditor.fetch.browser.launch import find_browsers
from tests.reports.showcase import audit_showcase, chromium

ROOT = Path(__file__).resolve().parents[1]
WIDTH = 1200


def main() -> None:
    with sync_playwright() as playwright:
        os.environ["AUDITOR_TEST_BROWSER"] = find_browsers(playwright, None, needs_windows=False)[0]
    os.environ["AUDITOR_BROWSER"] = str(ROOT / "tests" / "support" / "chromium-loopback")
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        audit_showcase(Path(folder), "--report", "report.html")
        tab = browser.new_page(viewport={"width": WIDTH, "height": 2000})
        tab.goto(Path(folder, "report.html").as_uri())
        post = tab.locator(".post", has_text="Restoring the tide mill")
        post.evaluate("post => { post.open = true; return post.querySelector('img').decode(); }")
        bottom = post.evaluate("post => post.getBoundingClientRect().bottom") + 12
        tab.screenshot(path=ROOT / "docs" / "report.png", clip={"x": 0, "y": 0, "width": WIDTH, "height": bottom})


if __name__ == "__main__":
    main()
