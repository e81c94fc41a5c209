"""A page that could not be seen is unobserved, with its own reason, and spoils no other."""

import json
import os
import re
import signal
import socket
import subprocess
import tempfile
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import pytest

from tests.support.command import AUDITOR, audit_json, verdicts, write_calendar
from tests.support.posts import HEAD, WHOLE, page
from tests.support.site import Reply, in_turn, redirect, wait_until

CHALLENGE_PAGE = "<title>Just a moment...</title><script>window._cf_chl_opt = {}</script>"
HALF = f"<!doctype html><article>{HEAD}" + "<!-- padding -->" * 200
FAULTS = {
    "challenge header": (Reply("Wait", 429, {"cf-mitigated": "challenge"}), "challenge"),
    "challenge page": (Reply(CHALLENGE_PAGE, 403), "challenge"),
    "challenge page as 503": (Reply(CHALLENGE_PAGE, 503), "challenge"),
    "challenge page as 200": (CHALLENGE_PAGE, "challenge"),
    "forbidden": (Reply("No robots", 403), "refused"),
    "server error": (Reply(page(WHOLE), 500), "server_error"),
    "unavailable": (Reply("Back soon", 503), "server_error"),
    "empty error": (Reply("", 502), "server_error"),
    "rate limit": (Reply("Slow down", 429), "rate_limited"),
    "long rate limit": (Reply("Slow down", 429, {"Retry-After": "3600"}), "rate_limited"),
    "download": (Reply("x", headers={"Content-Disposition": "attachment"}), "not_a_page"),
    "no content": (Reply("", 204), "not_a_page"),
    "archive": (Reply(b"PK", headers={"Content-Type": "application/zip"}), "not_a_page"),
    "picture": (Reply(b"GIF89a", headers={"Content-Type": "image/gif"}), "not_a_page"),
    "broken off": (Reply(HALF, headers={"Content-Length": 100_000}, stalls_after_body=0.5), "broken_response"),
    "broken off at once": (Reply(HALF, headers={"Content-Length": 100_000}), "broken_response"),
    "too many elements": (page(f"{HEAD}<div hidden>{'<br>' * 500_001}</div>"), "too_large"),
    "too large": (Reply(HALF, headers={"Content-Length": 10**9}, stalls_after_body=30), "too_large"),
}
HANGING = {
    "no answer": (Reply(delay=120), "timeout"),
    "stalled": (Reply(HALF, headers={"Content-Length": 100_000}, stalls_after_body=120), "timeout"),
    "frozen": (page(HEAD, after="<script>for (;;);</script>"), "frozen"),
}
ELSEWHERE = ("redirect_loop", "dns", "tls", "connection")


def serve_all(site, cases):
    return {name: site.serve("/" + name.replace(" ", "-"), reply) for name, (reply, _) in cases.items()}


@pytest.fixture(scope="module")
def results(module_site, audit_all):
    site = module_site
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        others = {
            "redirect_loop": site.serve("/loop", redirect("/loop")),
            "dns": "http://no-such-host.invalid/",
            "tls": site.base.replace("http:", "https:"),
            "connection": f"http://127.0.0.1:{unused.getsockname()[1]}/",
            "whole": site.serve("/whole", page(WHOLE)),
            "recovers": site.serve("/recovers", in_turn(Reply("", 503), page(WHOLE))),
            "asks to wait": site.serve("/wait", in_turn(Reply("Wait", 429, {"Retry-After": "3"}), page(WHOLE))),
            "empty 404": site.serve("/empty-404", Reply("", 404)),
            "prose": {
                "url": site.serve("/prose", page("<p>Just a moment... error 404, member-only story</p>")),
                "body": "Just a moment... error 404, member-only story",
            },
            "no source": {"url": site.base + "/whole", "source": "missing.md"},
        }
        found = audit_all(serve_all(site, FAULTS) | others, timeout=120)
    return found | audit_all(serve_all(site, HANGING), timeout=8)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        *((name, reason) for name, (_, reason) in (FAULTS | HANGING).items()),
        *zip(ELSEWHERE, ELSEWHERE, strict=True),
        ("no source", "source_unreadable"),
    ],
)
def test_each_fault_has_its_reason(results, name, reason):
    view = results[name].views["anonymous"]
    assert (results[name].verdict, view.reason, view.coverage) == ("unobserved", reason, None)


def test_the_others_are_audited_all_the_same(results):
    others = [results[name].verdict for name in ("whole", "recovers", "asks to wait", "prose", "empty 404")]
    assert others == ["complete"] * 4 + ["gone"]


@pytest.mark.usefixtures("results")
def test_retries_are_bounded_back_off_and_honour_retry_after(module_site):
    def pauses(path):
        return [later.time - earlier.time for earlier, later in pairwise(module_site.hits(path))]

    first, second = pauses("/server-error")
    assert (first >= 1, second >= 2, pauses("/wait")[0] >= 3) == (True, True, True)
    assert pauses("/challenge-header") == pauses("/long-rate-limit") == []


def test_two_pages_at_once_on_a_host_by_default(site, folder):
    write_calendar(folder, {f"p{n}": site.serve(f"/{n}", Reply(page(WHOLE), delay=1.5)) for n in range(5)})
    assert audit_json("audit")[0] == 0
    assert site.most_at_once == 2


def test_without_a_browser_the_message_says_how_to_get_one(site, folder):
    write_calendar(folder, {"post": site.serve("/post", page(WHOLE))})
    for program in ("/no/such/browser", "false"):
        code, report = audit_json("audit", "--browser", program)
        view = report["results"][0]["views"]["anonymous"]
        assert (code, sorted(view), view["reason"]) == (3, ["detail", "observed", "reason", "state"], "no_browser")
        assert "apt install chromium" in view["detail"]


def descendants(process):
    """Only those of a process that the test started: each id with its command line."""
    listing = subprocess.run(
        ["ps", "-A", "-ww", "-o", "pid=,ppid=,stat=,args="], capture_output=True, text=True, check=True
    )
    rows = [line.split(None, 3) for line in listing.stdout.splitlines()]
    found = {process: ""}
    while new := {int(pid): args for pid, parent, _, args in rows if int(parent) in found and int(pid) not in found}:
        found |= new
    return {pid: args for pid, args in found.items() if pid != process}


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True, check=False).stdout
    return state.strip()[:1] not in ("", "Z")


def start_audit(*options):
    # Tests that are run under nohup would hand an ignored SIGHUP down.
    command = ["env", "--default-signal=HUP", AUDITOR, "audit", "--format", "json", *options]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, start_new_session=True)


@pytest.mark.parametrize("victim", ["browser", "tab"])
def test_after_a_crash_every_url_still_gets_its_verdict(site, folder, victim):
    bodies = {f"p{n}": HEAD if n % 2 else WHOLE for n in range(6)}
    stalled = Reply(HALF, headers={"Content-Length": 100_000}, stalls_after_body=120)
    write_calendar(
        folder,
        {id_: site.serve(f"/{id_}", in_turn(*[stalled] * (id_ == "p2"), page(body))) for id_, body in bodies.items()},
    )
    run = start_audit("--timeout", "120")
    wait_until(lambda: site.hits("/p2") and site.hits("/p4"))
    for pid, command in descendants(run.pid).items():
        is_browser = "--remote-debugging-pipe" in command and "--type=" not in command
        if is_browser if victim == "browser" else "--type=renderer" in command:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
    output, errors = run.communicate(timeout=100)
    assert re.findall(r'"(?:reason|detail)": .*', output) == []
    assert verdicts(json.loads(output)) == {
        id_: "complete" if body is WHOLE else "incomplete" for id_, body in bodies.items()
    }
    assert (run.returncode, errors) == (1, "")


@pytest.mark.parametrize(
    ("send", "number"),
    [(os.kill, signal.SIGTERM), (os.killpg, signal.SIGINT), (os.killpg, signal.SIGTERM), (os.killpg, signal.SIGHUP)],
)
def test_an_interrupted_run_reports_what_is_finished_and_leaves_nothing(site, folder, monkeypatch, send, number):
    scratch = Path(tempfile.mkdtemp())  # Short, since Chromium puts a socket there.
    monkeypatch.setenv("TMPDIR", str(scratch))
    (folder / "profiles" / "own").mkdir(parents=True)
    # A stranger's view would not be finished, since its request for feeds would queue behind the stuck page.
    done = {"url": site.serve("/done", page(WHOLE)), "profile": "own", "views": "signed_in"}
    write_calendar(
        folder, {"done": done, "stuck": site.serve("/stuck", Reply(delay=120)), "queued": site.base + "/queued"}
    )
    run = start_audit("--jobs", "1")
    wait_until(lambda: site.hits("/stuck"))
    children = descendants(run.pid)
    send(run.pid, number)
    output, errors = run.communicate(timeout=60)
    report = json.loads(output)
    assert verdicts(report) == {"done": "complete", "stuck": "unobserved", "queued": "unobserved"}
    assert (run.returncode, report["results"][2]["views"]["anonymous"]["reason"], errors) == (3, "interrupted", "")
    wait_until(lambda: not any(map(is_running, children)), seconds=20)
    assert not Path("profiles/own/SingletonLock").is_symlink()
    assert list(scratch.iterdir()) == []
    scratch.rmdir()
