"""A publishing tool that pastes a post into the editor and says "ok". The hasty one closes its tab too early."""

import os
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=os.environ["AUDITOR_BROWSER"])
    tab = browser.new_page()
    tab.goto(os.environ["AUDITOR_URL"] + "/edit")
    tab.fill("textarea", Path(os.environ["AUDITOR_SOURCE"]).read_text())
    tab.get_by_text("Saved 1 of 2" if sys.argv[1] == "hasty" else "Saved 2 of 2").wait_for()
    browser.close()
sys.stdout.write("ok\n")
