"""The lists of real sites and saved pages, and where their recordings are kept. docs/figures.md describes them."""

import json
import os
from fnmatch import fnmatch
from pathlib import Path

LISTS = Path(__file__).resolve().parent
# Recordings hold other people's text, so they stay outside the project.
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "publication-auditor")
RECORDINGS = Path(os.environ.get("AUDITOR_RECORDINGS", CACHE / "recordings"))


def add_choice(parser):
    parser.add_argument("--only", action="append", default=[], metavar="GLOB", help="a site's or a list's name")


def chosen_sites(patterns):
    return [
        site
        for path in sorted(LISTS.glob("*.json"))
        for site in json.loads(path.read_bytes())
        if any(fnmatch(name, pattern) for name in (site["name"], path.stem) for pattern in patterns or ["*"])
    ]


def differing_sources(site):
    """The sources whose pages really differ from them, or are really missing."""
    return {*site.get("labels", ()), *(post["source"] for post in site.get("posts", ()) if "differs" in post)}
