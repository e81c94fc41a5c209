"""Measure the auditor on real sites, served whole, beside bare Chromium."""

import json
import sys
from pathlib import Path
from statistics import median

from processes import audit, baseline

from scripts.sites.lists import CACHE, LISTS
from scripts.sites.staging import git_dir, staged

ROUNDS = 3


def real_sites(mirrors: Path | None, lists: list[Path] | None) -> None:
    if not mirrors:
        print("Real sites were left out. They need --mirrors.")
        return
    sites = [site for path in lists or [LISTS / "batch-0.json"] for site in json.loads(path.read_bytes())]
    print(f"{'Real site':24}posts  auditor     bare")
    totals = []
    for site in sites:
        if not (mirror := git_dir(mirrors, site["repo"])):
            sys.exit(f"{mirrors} has no copy of {site['repo']}.")
        with staged(site, mirror, CACHE / "projects") as stage:
            calendar = stage.folder / stage.arguments[0]
            rounds = [(audit(calendar).seconds, baseline("bare", calendar).seconds) for _ in range(ROUNDS)]
        totals.append((len(site["posts"]), *map(median, zip(*rounds, strict=True))))
        print_row(site["name"], *totals[-1])
    print_row("all", *map(sum, zip(*totals, strict=True)))


def print_row(name: str, posts: int, ours: float, bare: float) -> None:
    print(f"{name:24}{posts:5}{ours:7.1f} s{bare:7.1f} s  {ours / bare:.2f}x as long", flush=True)
