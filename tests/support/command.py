"""The installed command, and the files that it reads."""

import json
import multiprocessing
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from auditor.cli.main import main
from tests.support.posts import POST

AUDITOR = str(Path(sys.executable).with_name("auditor"))
ROOT = Path(__file__).parents[2]
_WARM_START = "tests.support.warm_start"
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([_WARM_START])


def auditor(*arguments, env=None, cwd=".", input="", check=False):
    """Runs the command in a process of its own. That is forked, since importing would take longer than most runs."""
    command = [AUDITOR, *map(str, arguments)]
    with TemporaryDirectory() as folder:
        streams = stdin, stdout, stderr = [Path(folder, name) for name in ("stdin", "stdout", "stderr")]
        stdin.write_text(input)
        process = _FORKS.Process(target=_run, args=(command, os.environ | (env or {}), cwd, streams))
        process.start()
        try:
            process.join(timeout=300)
            assert process.exitcode is not None, "the command never ended"
        finally:
            process.kill()
        done = subprocess.CompletedProcess(command, process.exitcode, stdout.read_text(), stderr.read_text())
    assert "Traceback" not in done.stderr
    assert not (check and done.returncode), done.stderr
    return done


def _run(command, environment, folder, streams):
    assert _WARM_START in sys.modules, f"{_WARM_START} cannot be imported"  # multiprocessing would hide that.
    for descriptor, path in enumerate(streams):
        os.dup2(os.open(path, os.O_RDWR | os.O_CREAT), descriptor)
    sys.argv, sys.stdin = command, os.fdopen(0)
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    main()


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
