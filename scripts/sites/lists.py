"""The lists of real sites and saved pages, and where their recordings are kept. docs/figures.md has the results.

Batches 8 to 12 are the 93 whole projects of the figures, and `organisations-2`, `-6`, `-7` and `-8` the 52
organisations' sites. Batches 6 and 7 are whole projects on which rules were tuned.
The other batches list chosen posts. A site has:

- `name` and `generator`, for the table of results.
- `repo` and `commit`: the repository on GitHub, and the commit that has the sources.
- `site_dir` and `site_commit`: the built site's folder, and its commit if that is another.
- `base_path`: the path under which the site is served.
- `origins`: the site's own origins, which are rewritten to the loopback one in pages and sources.
- `hydrates`, if its scripts would undo damage that is planted in its built pages.
- For a whole project, `content_dir`, `labels` and `ignore`: the folder to audit, why each damaged source differs,
  and the sources that fail only on loopback.
- For chosen posts, `posts`: each one's `source`, its `path` on the site and, if it really differs, why in `differs`.

The saved pages belong to their authors, so they are not shipped. `.ci/run` replays them where they are present.
"""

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
