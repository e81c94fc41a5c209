"""Audits real sites, served whole on loopback, and compares the verdicts with their labels.

    python scripts/sites/score.py MIRRORS [--sites FILE]... [--only NAME]... [--discover] -- auditor

MIRRORS holds a clone of each repository, in a folder named `owner+name`. docs/real-sites.md describes the lists.
The browser can reach nothing but loopback. It is `chromium`, unless AUDITOR_TEST_BROWSER names another.
It exits 1 on any wrong answer, and 2 if a repository is missing.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.parse
from collections import Counter
from pathlib import Path

import yaml
from staging import git_dir, staged

HERE = Path(__file__).resolve().parent
LOOPBACK_BROWSER = HERE.parents[1] / "tests" / "support" / "chromium-loopback"
AUDIT_COLUMNS = ["intact", "false alarms", "unobserved", "with warnings", "differs", "missed", "seconds"]
DISCOVER_COLUMNS = ["paired", "paired wrongly", "not found", "seconds"]


def run(command, work, *args):
    """Returns the command's JSON, or nothing if it refused."""
    environment = {"AUDITOR_TEST_BROWSER": "chromium", **os.environ, "AUDITOR_BROWSER": str(LOOPBACK_BROWSER)}
    words = [command[0], *args, "--format", "json", *command[1:]]
    done = subprocess.run(words, cwd=work, env=environment, capture_output=True, check=False)
    return json.loads(done.stdout) if done.returncode in (0, 1, 3) and done.stdout else {}


def audit(site, work, home, urls, command):
    posts = [{"id": f"p{n}", "source": post["source"], "url": urls[n]} for n, post in enumerate(site["posts"])]
    (work / "calendar.yaml").write_text(yaml.safe_dump({"posts": posts}, allow_unicode=True), encoding="utf-8")
    report = run(command, work, "audit", "--no-history")
    results = {result["id"]: result for result in report.get("results", [])}
    count, wrong = Counter(), []
    for number, post in enumerate(site["posts"]):
        result = results.get(f"p{number}", {"verdict": "unobserved", "views": {"anonymous": {"reason": "refused"}}})
        view, verdict = result["views"]["anonymous"], result["verdict"]
        findings = view.get("findings", [])
        if "differs" in post:
            count["differs"] += 1
            fault = "missed" if verdict in ("complete", "unobserved") else None
        else:
            count["intact"] += 1
            count["with warnings"] += any(finding["severity"] == "warning" for finding in findings)
            fault = {"complete": None, "unobserved": "unobserved"}.get(verdict, "false alarms")
        if fault:
            count[fault] += 1
            kinds = sorted({finding["kind"] for finding in findings if finding["severity"] == "error"})
            wrong.append(f"{post['source']}: {verdict} {view.get('reason') or ', '.join(kinds)}")
    return report, count, wrong


def plain(url):
    return re.sub(r"(/index)?(\.html)?/?$", "", urllib.parse.unquote(url))


def discover(site, work, home, urls, command):
    report = run(command, work, "discover", ".", home)
    found = {os.path.normpath(post["source"]): post["urls"] for post in report.get("posts", [])}
    count, wrong = Counter(), []
    for post, url in zip(site["posts"], urls, strict=True):
        got = found.get(post["source"], [])
        answer = (
            "not found" if not got else "paired" if [plain(each) for each in got] == [plain(url)] else "paired wrongly"
        )
        count[answer] += 1
        if answer != "paired":
            wrong.append(f"{post['source']}: {answer} {' '.join(got)}")
    return report, count, wrong


def row(name, count, columns):
    print(f"{name:<22}" + "".join(f"{round(count[column]):>{len(column) + 2}}" for column in columns), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("mirrors", type=Path, metavar="MIRRORS")
    parser.add_argument("--sites", type=Path, action="append", metavar="FILE", help="default: every list")
    parser.add_argument("--only", action="append", default=[], metavar="NAME")
    parser.add_argument("--discover", action="store_true")
    parser.add_argument("--save", type=Path, metavar="DIR", help="keep each site's JSON report here")
    parser.add_argument("--cache", type=Path, default=Path(tempfile.gettempdir(), "auditor-sites"), metavar="DIR")
    split = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    args, command = parser.parse_args(sys.argv[1:split]), sys.argv[split + 1 :]
    if not command or not shutil.which(command[0]):
        parser.error("give the auditor's command after --")
    command[0] = str(Path(shutil.which(command[0])).absolute())
    listed = (site for path in args.sites or sorted(HERE.glob("*.json")) for site in json.loads(path.read_bytes()))
    sites = [site for site in listed if not args.only or site["name"] in args.only]
    if missing := [site["repo"] for site in sites if not git_dir(args.mirrors, site["repo"])]:
        parser.error(f"no copy of {', '.join(missing)} in {args.mirrors}")
    if not sites:
        parser.error("no such site")

    job, columns = (discover, DISCOVER_COLUMNS) if args.discover else (audit, AUDIT_COLUMNS)
    total, faults = Counter(), 0
    print(f"{'site':<22}" + "".join(f"  {column}" for column in columns))
    for site in sites:
        with staged(site, git_dir(args.mirrors, site["repo"]), args.cache) as stage:
            start = time.monotonic()
            report, count, wrong = job(site, *stage, command)
            count["seconds"] = time.monotonic() - start
        if args.save:
            args.save.mkdir(parents=True, exist_ok=True)
            (args.save / f"{site['name']}.json").write_text(json.dumps(report), encoding="utf-8")
        total.update(count)
        faults += len(wrong)
        row(site["name"], count, columns)
        for line in wrong:
            print(f"    {line}", flush=True)
    row("total", total, columns)
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
