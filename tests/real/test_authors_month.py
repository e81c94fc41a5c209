"""A month of an author who posts to the real WordPress, the real Ghost and a stand-in for Medium."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.support.blog import text_of, title_of
from tests.support.command import audit_json, auditor
from tests.support.medium import Medium
from tests.support.posts import render

pytestmark = pytest.mark.platforms

EARLY = [
    "oak",
    "ash",
    "elm",
    "yew",
    "fir",
    "box",
    "bay",
    "lime",
    "pine",
    "larch",
]  # From before the author joined Medium.
MIDDLE = ["alder", "withdrawn", "beech", "birch", "members", "cedar", "hazel", "holly"]
LATE = ["maple", "shortened", "empty", "forgotten", "doubled", "halved", "rowan"]
NAMES = [*EARLY, *MIDDLE, *LATE]
FAULTS = {
    ("withdrawn", "medium"): ("gone", set()),
    ("members", "ghost"): ("gone", set()),
    ("shortened", "medium"): ("incomplete", {"truncated"}),
    ("shortened", "wordpress"): ("incomplete", {"truncated"}),
    ("empty", "ghost"): ("incomplete", {"truncated"}),
    ("forgotten", "ghost"): ("not_published", set()),
    ("doubled", "wordpress"): ("incomplete", {"duplicate_post"}),
    ("halved", "medium"): ("incomplete", {"truncated"}),
}
REPUBLISH = "import os, sys, urllib.request as u; u.urlopen(sys.argv[1], os.environ['AUDITOR_URL'].encode())"


class Author:
    def __init__(self, wordpress, ghost, medium):
        self.wordpress, self.ghost, self.medium = wordpress, ghost, medium
        self.sites = {"wordpress": wordpress["URL"], "ghost": ghost["URL"], "medium": medium.home}
        self.urls = {}  # By the post's name and its platform.

    def write(self, name, header=""):
        header += f"title: {title_of(name)}\ndate: 2024-05-{NAMES.index(name) + 1:02}\n"
        header += "visibility: members\n" * (name == "members")
        Path("posts").mkdir(exist_ok=True)
        Path("posts", f"{name}.md").write_text(f"---\n{header}---\n{text_of(name)}\n")

    def publish(self, name):
        """The script reports success for each post, and makes each mistake that `FAULTS` has for a new one."""
        self.write(name)
        for platform in ["ghost"] if name == "members" else self.sites:
            if (name, platform) == ("forgotten", "ghost") or (platform == "medium" and name in EARLY):
                continue
            is_cut = name != "empty" and "truncated" in FAULTS.get((name, platform), ("", ()))[1]
            self.urls[name, platform] = self._send(name, platform, render(text_of(name, 2 if is_cut else 5)))
            if (name, platform) == ("doubled", "wordpress"):
                self._send(name, platform, render(text_of(name)))

    def _send(self, name, platform, html):
        title, date = title_of(name), f"2024-05-{NAMES.index(name) + 1:02}T12:00:00"
        if platform == "medium":
            return self.medium.publish(title, html)
        if platform == "wordpress":
            return self.wordpress.publish(html, title=title, date=date)
        fields = {"title": title, "html": html, "published_at": f"{date}.000Z"}
        source = None if name == "empty" else "html"  # Without `?source=html`, Ghost drops the text and says nothing.
        return self.ghost.publish(source, visibility="members" if name == "members" else "public", **fields)

    def replace(self, url):
        """Sends the whole post to an address that it has."""
        [(name, platform)] = [key for key, each in self.urls.items() if url.startswith(each)]
        html = render(text_of(name))
        if platform == "medium":
            self.medium.edit(self.urls[name, platform], html)
        elif platform == "wordpress":
            [post] = self.wordpress.ask("GET", "posts", params={"slug": name})
            self.wordpress.ask("POST", f"posts/{post['id']}", json={"content": html})
        else:
            post = self.on_ghost(name)
            edit = {"posts": [{"html": html, "updated_at": post["updated_at"]}]}
            self.ghost.ask("PUT", f"posts/{post['id']}/", params={"source": "html"}, json=edit)
        return "Saved"

    def on_ghost(self, name):
        return self.ghost.ask("GET", f"posts/slug/{name}/")["posts"][0]

    def faults_in(self, report):
        """The verdict and the kinds of error of each post that is not ok, by its name and its platform."""
        platforms = {site: platform for platform, site in self.sites.items()}
        return {
            (result["id"], platforms[result["site"]]): (result["verdict"], errors_of(result))
            for result in report["results"]
            if not result["ok"]
        }


def errors_of(result):
    findings = (finding for view in result["views"].values() if view for finding in view.get("findings", ()))
    return {finding["kind"] for finding in findings if finding["severity"] == "error"}


def commit():
    identity = ["-c", "user.name=Author", "-c", "user.email=author@example.test"]
    for arguments in (["init"], ["add", "."], [*identity, "commit", "--message", "Posts"]):
        subprocess.run(["git", *arguments], check=True, capture_output=True)


def test_each_run_names_what_went_wrong_and_repair_mends_the_cut_posts(wordpress, ghost, site, sign_in, display):
    author = Author(wordpress, ghost, Medium(site))
    for name in (*EARLY, *MIDDLE):
        author.publish(name)
    assert auditor("init", "posts", *(f"--site={each}" for each in author.sites.values())).returncode == 0
    calendar = yaml.safe_load(Path("calendar.yaml").read_text()) | {"browsers": {author.medium.host: "headed"}}
    Path("calendar.yaml").write_text(yaml.safe_dump(calendar))
    sign_in("ghost", lambda tab: tab.goto(ghost["MEMBER_SIGNIN_URL"]))
    commit()
    code, report = audit_json("audit", "--only", "members", env=display)
    assert (code, [result["verdict"] for result in report["results"]]) == (0, ["complete"])

    for name in LATE:
        author.publish(name)
    author.medium.delete(author.urls["withdrawn", "medium"])
    ghost.ask("DELETE", f"posts/{author.on_ghost('members')['id']}/")
    for name in ("withdrawn", "members"):  # The gate looks at an old post only if the commit touches it.
        author.write(name, "tags: [trees]\n")
    commit()

    gate = ("--changed-since", "HEAD~1", "--no-history")
    for flags, posts in ((gate, len(LATE) + 2), ((), 25), (("--anon",), 25)):
        code, report = audit_json("audit", *flags, env=display)
        audited = {result["id"] for result in report["results"]}
        assert (code, author.faults_in(report), len(audited)) == (1, FAULTS, posts), flags

    save = site.serve("/save", lambda request: author.replace(request.body.decode()))
    command = (sys.executable, "-c", REPUBLISH, save)
    done = auditor("repair", "--all", "--anon", "--format", "json", "--", *command, env=display)
    left = {post: fault for post, fault in FAULTS.items() if "truncated" not in fault[1]}
    assert (done.returncode, author.faults_in(json.loads(done.stdout)), len(site.hits("/save"))) == (1, left, 4)
    assert done.stderr.endswith("4 mended, 4 not mended.\n")
