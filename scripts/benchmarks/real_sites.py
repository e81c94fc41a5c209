"""Measure the auditor on real sites, served whole, beside bare Chromium."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import yaml
from processes import audit, baseline

from scripts.sites.lists import CACHE, LISTS
from scripts.sites.staging import git_dir, staged
from tests.support.posts import paragraphs

ROUNDS = 3


def real_sites(mirrors: Path | None, lists: list[Path] | None) -> None:
    print(f"{'Real site':24}posts  auditor half cut     bare")
    totals = []
    for name, calendar, posts in staged_sites(mirrors, lists):
        damaged = half_cut(posts, calendar)
        rounds = [times_of(calendar, damaged) for _ in range(ROUNDS)]
        totals.append((len(posts), *map(median, zip(*rounds, strict=True))))
        print_row(name, *totals[-1])
    if totals:
        print_row("all", *map(sum, zip(*totals, strict=True)))


def single_pages(mirrors: Path | None, lists: list[Path] | None) -> None:
    """Each site's longest source, alone in its run. Starting up is part of both times."""
    print(f"{'Longest page':24}   whole      cut     bare")
    for name, calendar, posts in staged_sites(mirrors, lists):
        sizes = [(calendar.parent / post["source"]).stat().st_size * can_be_cut(post) for post in posts]
        longest = [posts[sizes.index(max(sizes))]]
        times = times_of(write_calendar(calendar.with_name("alone.yaml"), longest), half_cut(longest, calendar))
        print(f"{name:24}" + "".join(f"{seconds:7.1f} s" for seconds in times), flush=True)


def times_of(calendar: Path, damaged: Path) -> list[float]:
    return [audit(calendar).seconds, audit(damaged).seconds, baseline("bare", calendar).seconds]


def can_be_cut(post: dict) -> bool:
    return not post["source"].endswith(".ipynb")


def staged_sites(mirrors: Path | None, lists: list[Path] | None) -> Iterator[tuple[str, Path, list[dict]]]:
    if not mirrors:
        print("Real sites were left out. They need --mirrors.")
        return
    for site in (site for path in lists or [LISTS / "batch-0.json"] for site in json.loads(path.read_bytes())):
        if not (mirror := git_dir(mirrors, site["repo"])):
            sys.exit(f"{mirrors} has no copy of {site['repo']}.")
        with staged(site, mirror, CACHE / "projects") as stage:
            calendar = stage.folder / stage.arguments[0]
            yield site["name"], calendar, yaml.safe_load(calendar.read_bytes())["posts"]


def half_cut(posts: list[dict], calendar: Path) -> Path:
    """A calendar in which every second source goes on after its page has ended, as that of a cut post does."""
    changed = [dict(post) for post in posts]
    for post in filter(can_be_cut, changed[::2]):
        source = calendar.parent / post["source"]
        longer = source.with_stem(f"{source.stem}-longer")
        longer.write_text("\n\n".join([source.read_text("utf-8"), *paragraphs(10, seed=0, words=60)]), "utf-8")
        post["source"] = str(longer.relative_to(calendar.parent))
    return write_calendar(calendar.with_name("half-cut.yaml"), changed)


def write_calendar(path: Path, posts: list[dict]) -> Path:
    path.write_text(yaml.safe_dump({"posts": posts}))
    return path


def print_row(name: str, posts: int, ours: float, cut: float, bare: float) -> None:
    ratios = f"{ours / bare:.2f}x and {cut / bare:.2f}x as long"
    print(f"{name:24}{posts:5}{ours:7.1f} s{cut:7.1f} s{bare:7.1f} s  {ratios}", flush=True)
