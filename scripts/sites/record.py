"""Records real sites and saved pages, served on loopback, for replay.py.

    python scripts/sites/record.py [--mirrors DIR] [--shared DIR] [--only GLOB]... [--missing]

--mirrors holds a clone of each site's repository, in a folder named `owner+name`. --shared holds the saved pages.
"""

import argparse
import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from lists import CACHE, LISTS, RECORDINGS, add_choice, chosen_sites
from saved_pages import staged_pages
from staging import git_dir, staged

AUDITOR = Path(sys.executable).with_name("auditor")
LOOPBACK_BROWSER = LISTS.parents[1] / "tests" / "support" / "chromium-loopback"
# The time limit is raised so that a busy machine does not show in the verdicts.
OPTIONS = ["--no-history", "--timeout", "120", "--per-host", "8"]
SITES_AT_ONCE = 2  # One site leaves the processor idle while its pages settle.


def stage_of(site, arguments):
    """None if what the site needs is not at hand."""
    if "folder" in site:
        is_at_hand = arguments.shared and (arguments.shared / site["folder"]).is_dir()
        return staged_pages(arguments.shared, site["folder"]) if is_at_hand else None
    mirror = arguments.mirrors and git_dir(arguments.mirrors, site["repo"])
    return staged(site, mirror, CACHE / "projects") if mirror else None


def record(site, arguments):
    """Whether the site was recorded."""
    if not (staging := stage_of(site, arguments)):
        print(f"{site['name']}: not at hand, so not recorded", flush=True)
        return False
    browser = shutil.which("chromium-headless-shell") or "chromium"
    environment = {"AUDITOR_TEST_BROWSER": browser, **os.environ, "AUDITOR_BROWSER": str(LOOPBACK_BROWSER)}
    with staging as stage:
        command = [AUDITOR, "audit", *stage.arguments, "--record", RECORDINGS / site["name"], *OPTIONS]
        began = time.monotonic()
        done = subprocess.run(command, cwd=stage.folder, env=environment, capture_output=True, text=True)
    headline = (done.stdout or done.stderr).strip().rpartition("\n")[2]
    print(f"{site['name']}: {headline} ({time.monotonic() - began:.0f} s)", flush=True)
    return bool(done.stdout)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--mirrors", type=Path, metavar="DIR")
    parser.add_argument("--shared", type=Path, metavar="DIR")
    parser.add_argument("--missing", action="store_true", help="only the sites that have no recording yet")
    add_choice(parser)
    arguments = parser.parse_args()
    sites = chosen_sites(arguments.only)
    sites = [site for site in sites if not (arguments.missing and (RECORDINGS / site["name"]).exists())]
    with ThreadPoolExecutor(SITES_AT_ONCE) as pool:
        recorded = list(pool.map(lambda site: record(site, arguments), sites))
    return 0 if all(recorded) else 1


if __name__ == "__main__":
    sys.exit(main())
