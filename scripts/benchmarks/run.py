"""Measure the auditor's speed and memory on loopback."""

import argparse
import json
import os
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import yaml
from built_folder import built_folder
from commands import commands
from discovery import discovery
from playwright.sync_api import sync_playwright
from processes import HEADERS, audit, baseline
from real_sites import real_sites, single_pages
from reports import history_growth, html_report

from auditor.fetch.browser.launch import find_browsers
from tests.support.comparing import compared
from tests.support.posts import POST, page, paragraphs, render
from tests.support.site import Reply, Site

HERE = Path(__file__).resolve().parent
SERVER_DELAY = 0.2
ROUNDS = 3

Pairs = list[tuple[str, str]]


def generated_pairs(count: int) -> Pairs:
    sources = ("\n\n".join([POST, *paragraphs(40, seed, words=40)]) for seed in range(count))
    return [(source, page(render(source))) for source in sources]


def saved_pairs(folder: Path) -> Pairs:
    sources = sorted(folder.glob("*/source.md"))
    if not sources:
        sys.exit(f"{folder} has no subfolder with a source.md and a page.html.")
    return [(path.read_text("utf-8"), path.with_name("page.html").read_text("utf-8")) for path in sources]


def serve(site: Site, folder: Path, pairs: Pairs, count: int) -> Path:
    posts = []
    for number, (source, html) in enumerate(islice(cycle(pairs), count)):
        (folder / f"{number}.md").write_text(source, "utf-8")
        posts.append(
            {"source": f"{number}.md", "url": site.serve(f"/{number}", Reply(html, 200, HEADERS, SERVER_DELAY))}
        )
    (folder / "calendar.yaml").write_text(yaml.safe_dump({"posts": posts}))
    return folder / "calendar.yaml"


def speed(site: Site, folder: Path, pairs: Pairs) -> None:
    """The three take turns, so that a drift in the machine's speed affects them alike."""
    calendar = serve(site, folder, pairs, 60)
    print("60 pages   auditor     bare  checker   against bare   against the checker")
    rounds = []
    for number in range(1, ROUNDS + 1):
        baselines = (baseline(name, calendar) for name in ("bare", "checker"))
        rounds.append([each.seconds for each in (audit(calendar), *baselines)])
        print_times(f"round {number}", *rounds[-1])
    print_times("median", *map(median, zip(*rounds, strict=True)))


def print_times(label: str, ours: float, bare: float, checker: float) -> None:
    ratios = f"{ours / bare:.2f}x as long   {checker / ours:.2f}x as fast"
    print(f"{label:9}{ours:7.1f} s{bare:7.1f} s{checker:7.1f} s  {ratios}", flush=True)


def scale(site: Site, folder: Path, pairs: Pairs) -> None:
    small, large = (audit(serve(site, folder, pairs, count), with_memory=True) for count in (100, 1000))
    print(f"100 URLs                     {small.seconds:6.1f} s   {small.peak_megabytes} MB")
    ratio = large.seconds / small.seconds
    print(f"1,000 URLs                   {large.seconds:6.1f} s   {large.peak_megabytes} MB, {ratio:.1f} times as long")


def comparison(*_: object) -> None:
    varied, repeated = paragraphs(2000, seed=0, words=50), paragraphs(1, seed=0, words=50) * 2000
    cases = {
        "whole": (varied, varied),
        "cut": (varied, varied[:1200]),
        "repeated": (repeated, repeated),
        "repeated, cut": (repeated, repeated[:1200]),
        "one block, cut": ([" ".join(varied)], [" ".join(varied[:1200])]),
        "another post": (varied, paragraphs(2000, seed=1, words=50)),
    }
    for name, (sent, shown) in cases.items():
        source, html = "\n\n".join(sent), render("\n\n".join(shown))
        began = time.monotonic()
        compared(source, html)
        print(f"100,000 words, {name:14}{time.monotonic() - began:6.2f} s")


def notebook(*_: object) -> None:
    """Real notebooks have about 25 cells, and long ones 150."""
    cells, shown = [], []
    for number, text in enumerate(paragraphs(750, seed=0, words=60)):
        code = "\n".join(f"level_{number}_{line} = read(gauge, {line})" for line in range(8))
        rows = ("".join(f"<td>{number * row + column}.5" for column in range(6)) for row in range(5))
        table = f"<table><tr>{'<tr>'.join(rows)}</table>"
        output = {"output_type": "execute_result", "data": {"text/html": table}}
        cells += [{"cell_type": "markdown", "source": text}, {"cell_type": "code", "source": code, "outputs": [output]}]
        shown.append(f"<p>{text}</p><pre>{code}</pre>{table}")
    began = time.monotonic()
    compared(json.dumps({"cells": cells}), "".join(shown), suffix=".ipynb").findings  # noqa: B018
    print(f"A notebook of {len(cells):,} cells{time.monotonic() - began:6.2f} s")


def main() -> None:
    parts = {
        "speed": speed,
        "sites": lambda *_: real_sites(arguments.mirrors, arguments.sites),
        "pages": lambda *_: single_pages(arguments.mirrors, arguments.sites),
        "folder": built_folder,
        "scale": scale,
        "comparison": comparison,
        "notebook": notebook,
        "report": html_report,
        "history": history_growth,
        "discovery": discovery,
        "commands": commands,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts, action="append")
    parser.add_argument("--pages", type=Path, help="real pages: a subfolder for each, with source.md and page.html")
    parser.add_argument("--mirrors", type=Path, help="clones of real sites, as docs/figures.md describes them")
    parser.add_argument("--sites", type=Path, action="append", help="a list of real sites (default: batch 0)")
    arguments = parser.parse_args()
    with sync_playwright() as playwright:
        os.environ["AUDITOR_TEST_BROWSER"] = find_browsers(playwright, None, needs_windows=False)[0]
    os.environ["AUDITOR_BROWSER"] = str(HERE.parents[1] / "tests" / "support" / "chromium-loopback")
    pairs = saved_pairs(arguments.pages) if arguments.pages else generated_pairs(60)
    print(f"All with {Path(os.environ['AUDITOR_TEST_BROWSER']).name}")
    with Site() as site, tempfile.TemporaryDirectory() as folder:
        for name in arguments.only or parts:
            parts[name](site, Path(folder), pairs)


if __name__ == "__main__":
    main()
