"""The installed command, and the files that it reads."""

import json
import os
import subprocess
import sys
from pathlib import Path

import yaml

from tests.support.posts import POST

AUDITOR = str(Path(sys.executable).with_name("auditor"))
ROOT = Path(__file__).parents[2]


def auditor(*arguments, env=None, **options):
    done = subprocess.run(
        [AUDITOR, *map(str, arguments)],
        capture_output=True,
        text=True,
        env=os.environ | (env or {}),
        timeout=300,
        **options,
    )
    assert "Traceback" not in done.stderr
    return done


def audit_json(*arguments, **options):
    done = auditor(*arguments, "--format", "json", **options)
    return done.returncode, json.loads(done.stdout)


def write_calendar(folder, posts, **top):
    """`posts` maps ids to a URL or to keys. The source is `POST` unless they say otherwise."""
    (folder / "post.md").write_text(POST)
    entries = [{"id": id_} | ({"url": keys} if isinstance(keys, str) else keys) for id_, keys in posts.items()]
    entries = [entry if "body" in entry else {"source": "post.md"} | entry for entry in entries]
    path = folder / "calendar.yaml"
    path.write_text(yaml.safe_dump({**top, "posts": entries}, allow_unicode=True, sort_keys=False))
    return path


def cookie(name, value, expires=-1, domain="127.0.0.1"):
    flags = {"httpOnly": False, "secure": False, "sameSite": "Lax"}
    return {"name": name, "value": value, "domain": domain, "path": "/", "expires": expires, **flags}


def write_profile(folder, name, *cookies):
    path = folder / "profiles" / f"{name}.json"
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps({"cookies": cookies, "origins": []}))
    path.chmod(0o600)
    return path


def verdicts(report):
    return {result["id"]: result["verdict"] for result in report["results"]}


def kinds(view, severities=("error", "warning")):
    return [finding.kind for finding in view.findings if finding.severity in severities]
