"""Measure the HTML report of a large calendar, and a year's growth of the history."""

import os
import subprocess
import sys
import time
from dataclasses import replace
from datetime import timedelta
from itertools import pairwise
from pathlib import Path
from statistics import median

import yaml
from playwright.sync_api import Page, sync_playwright
from processes import HEADERS

from auditor.history.runs import record
from auditor.history.store import history_path, prune
from auditor.model.results import Result
from auditor.reports import html
from auditor.reports.merging import merge_reports
from tests.support.posts import HEAD, POST, WHOLE, paragraphs
from tests.support.results import FIRST_NIGHT, copies, report_of, result_of
from tests.support.site import Reply, Site

POSTS, FAILURES = 1000, 200
# It returns once the frame that shows the action has been drawn.
ACT = """(action) => {
    const search = document.getElementById("search");
    if (action.startsWith("button")) document.querySelector(action).click();
    else Object.assign(search, { value: action }).dispatchEvent(new Event("input"));
    return new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
}"""
ACTIONS = ["button[value=incomplete]", "button[name=kind]", "button#clear", "p", "post-1", "post-19", ""]


def html_report(site: Site, folder: Path, pairs: list[tuple[str, str]]) -> None:
    """The failures are really audited, each with its picture. The posts that pass are copies of one result."""
    posts = []
    for number in range(FAILURES):
        source, page = pairs[number % len(pairs)]
        (folder / f"post-{number}.md").write_text("\n\n".join([source, *paragraphs(10, seed=1000 + number)]), "utf-8")
        posts.append({"source": f"post-{number}.md", "url": site.serve(f"/{number}", Reply(page, 200, HEADERS))})
    (folder / "calendar.yaml").write_text(yaml.safe_dump({"posts": posts}))
    options = ["--per-host", "8", "--no-history", "--shard", "1/1", "--report", "shard.json"]
    subprocess.run([sys.executable, "-m", "auditor", "audit", *options], cwd=folder, capture_output=True, check=False)
    audited = merge_reports([folder / "shard.json"], needs_evidence=True).results
    report = report_of(*audited, *copies(result_of(POST, WHOLE), POSTS - FAILURES, "whole"))
    began = time.process_time()
    written = html.render(report)
    seconds = time.process_time() - began
    (folder / "report.html").write_text(written, "utf-8")
    print(
        f"HTML report of {len(report.results)} posts, {report.summary.failed} failed: "
        f"{len(written.encode()) / 1e6:.1f} MB, {written.count('data:image/jpeg')} pictures, written in {seconds:.1f} s"
    )
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=os.environ["AUDITOR_BROWSER"]) as browser,
    ):
        opening, *filters = processor_times(browser.new_page(), folder / "report.html")
    usual, longest = median(filters) * 1000, max(filters) * 1000
    print(f"In processor time, it opens in {opening:.1f} s. A filter takes {usual:.0f} ms, and {longest:.0f} at most")


def processor_times(tab: Page, report: Path) -> list[float]:
    """What the page's main thread spends on opening the report, and then on each action."""
    tab.goto(report.as_uri())
    session = tab.context.new_cdp_session(tab)
    session.send("Performance.enable")
    tab.reload()
    totals = [0.0]
    for action in ["", *ACTIONS * 3]:
        tab.evaluate(ACT, action)
        metrics = session.send("Performance.getMetrics")["metrics"]
        totals.append(next(each["value"] for each in metrics if each["name"] == "ThreadTime"))
    return [later - earlier for earlier, later in pairwise(totals)]


def history_growth(_: Site, folder: Path, pairs: list[tuple[str, str]]) -> None:
    """Each night one post in a hundred is broken, and the next night it is mended."""
    source, page = pairs[0]
    whole, cut = (copies(result_of(source, shown), POSTS) for shown in (page, HEAD))
    path = history_path(folder)

    def on_night(number: int, night: int) -> Result:
        result = (cut if number % 100 == night % 100 else whole)[number]
        return replace(result, checked_at=FIRST_NIGHT + timedelta(days=night))

    for night in range(365):
        began = time.process_time()
        record(path, report_of(*(on_night(number, night) for number in range(POSTS))))
    print(
        f"A year's history: {path.stat().st_size / 1e6:.0f} MB. The last night took {time.process_time() - began:.1f} s"
    )
    began = time.process_time()
    deleted = prune(path, FIRST_NIGHT + timedelta(days=365 - 30))
    seconds = time.process_time() - began
    print(f"After --prune 30: {path.stat().st_size / 1e6:.0f} MB. It deleted {deleted} checks in {seconds:.1f} s")
