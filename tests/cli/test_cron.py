"""Nightly use: the history, --quiet, --notify, `accept` and `health`."""

import json
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.support.command import audit_json, auditor, write_calendar
from tests.support.posts import HEAD, POST, WHOLE, page
from tests.support.site import Reply, redirect
from tests.support.stored import store

CHALLENGE = Reply("Wait", 403, {"cf-mitigated": "challenge"})


def history(*arguments):
    return json.loads(auditor("history", *arguments, "--format", "json").stdout)["publications"]


def test_the_report_and_the_history_say_what_changed(site, folder):
    write_calendar(folder, {"mill": store(site, "post", WHOLE)})

    def night(shown):
        store(site, "post", shown)
        trend = audit_json("audit")[1]["results"][0]["history"]
        return trend["change"], trend["source_changed"], trend["page_changed"]

    quiet = auditor("audit", "--quiet")
    assert (quiet.returncode, quiet.stdout, quiet.stderr) == (0, "", "")
    assert night(HEAD) == ("newly_broken", False, True)
    assert "(since 20" in auditor("audit", "--quiet").stdout
    [entry] = history("mill")
    first, second, _ = (check["checked_at"] for check in entry["checks"])
    assert (entry["verdict"], entry["since"], entry["last_whole"]) == ("incomplete", second, first)
    assert night(CHALLENGE) == ("newly_unobserved", False, False)
    (folder / "post.md").write_text(POST[: POST.index("A borrowed")])
    assert night(HEAD) == ("mended", True, False)
    assert "last whole" in auditor("history").stdout
    assert auditor("history", "other").returncode == 2


def test_cron_hears_of_a_new_warning_once(site, folder):
    reworded = store(site, "post", WHOLE.replace("borrowed", "hired"))
    write_calendar(folder, {"mill": reworded}, severity={"text_changed": "warning"})
    first, second, unrecorded = (auditor("audit", "--quiet", *flags) for flags in ([], [], ["--no-history"]))
    assert (first.returncode, "(new warning)" in first.stdout, "text_changed" in first.stdout) == (0, True, True)
    assert (second.returncode, second.stdout, second.stderr) == (0, "", "")
    assert "text_changed" in unrecorded.stdout


def test_cron_hears_of_a_filter_that_left_nothing(folder):
    write_calendar(folder, {"mill": {"url": "http://127.0.0.1:9/post", "date": "2020-01-05"}})
    done = auditor("audit", "--quiet", "--since", "2021-01-01")
    assert (done.returncode, done.stdout.startswith("Nothing to audit")) == (0, True)


def test_a_cut_page_is_announced(site, folder):
    write_calendar(folder, {"mill": site.serve("/post", page(HEAD))})
    assert auditor("audit", "--notify", site.serve("/hook", "").replace("http", "json")).returncode == 1
    [request] = site.hits("/hook")
    assert json.loads(request.body)["message"].startswith("mill is incomplete (truncated at line 14)")


def test_each_change_is_sent_once_and_a_failed_delivery_again(site, folder):
    write_calendar(folder, {"mill": store(site, "post", WHOLE)})
    address = site.base.replace("http", "json") + "/hook-s3cret"

    def night(shown, receiver=200):
        store(site, "post", shown)
        site.serve("/hook-s3cret", Reply("", receiver))
        site.requests.clear()
        done = auditor("audit", env={"AUDITOR_NOTIFY": address})
        assert "s3cret" not in done.stdout + done.stderr
        assert ("could not be delivered" in done.stderr) == (receiver != 200)
        return [json.loads(request.body)["message"].split(":")[0] for request in site.hits("/hook-s3cret")]

    assert night(WHOLE) == []
    assert night(HEAD, receiver=500) == night(HEAD) == ["mill is incomplete (truncated at line 14)"]
    assert night(HEAD) == []
    assert night(CHALLENGE) == ["mill is unobserved (challenge)"]
    assert night(WHOLE) == ["mill is complete again"]
    assert auditor("audit", "--notify", "nonsense").returncode == 2


def test_accept_silences_one_finding_and_no_other(site, folder):
    without_link = WHOLE.replace("href=", "title=")
    post = store(site, "post", without_link)
    write_calendar(folder, {"mill": post})
    [finding] = audit_json("audit")[1]["results"][0]["views"]["anonymous"]["findings"]
    write_calendar(folder, {"mill": post | {"accept": [finding["id"]]}})
    code, report = audit_json("audit")
    assert (code, report["results"][0]["views"]["anonymous"]["findings"][0]["accepted"]) == (0, True)
    store(site, "post", without_link.replace("<h2>Dressing the stones</h2>", ""))
    assert auditor("audit").returncode == 1


@pytest.mark.parametrize("obstacle", ["a file for a folder", "not a database", "a later version"])
def test_a_history_that_cannot_be_written_is_a_warning(site, folder, obstacle):
    write_calendar(folder, {"mill": store(site, "post", WHOLE)})
    path = folder / ".auditor" / "history.sqlite"
    if obstacle == "a file for a folder":
        path = path.parent
    path.parent.mkdir(exist_ok=True)
    if obstacle == "a later version":
        with closing(sqlite3.connect(path)) as database:
            database.execute("PRAGMA user_version = 99")
    else:
        path.write_text("Something of the user's. " * 20)
    before = path.read_bytes()
    done = auditor("audit")
    assert (done.returncode, "warning: The history" in done.stderr, path.read_bytes()) == (0, True, before)


def test_runs_at_once_and_a_killed_writer_lose_nothing(site, folder):
    write_calendar(folder, {"mill": store(site, "post", WHOLE) | {"source": "missing.md"}})
    auditor("audit", "--no-history")
    assert not (folder / ".auditor").exists()
    with ThreadPoolExecutor(6) as pool:
        assert {done.stderr for done in pool.map(auditor, ["audit"] * 6, ["--quiet"] * 6)} == {""}
    killed = """
import os, pathlib
from auditor.history.store import history_path, transaction
with transaction(history_path(pathlib.Path())) as database:
    database.execute("PRAGMA cache_size = 0")
    database.execute("UPDATE checks SET views = zeroblob(1000000)")
    os._exit(9)
"""
    assert subprocess.run([sys.executable, "-c", killed], check=False).returncode == 9
    assert len(history("mill")[0]["checks"]) == 6


def test_health_gives_status_redirects_and_time_and_promises_no_more(site, folder):
    cut = site.serve("/cut", page(HEAD))
    write_calendar(folder, {"moved": site.serve("/old", redirect("/cut")), "lost": site.base + "/lost"})
    done = auditor("health", "--only", "moved")
    assert (done.returncode, "Reachable does not mean complete" in done.stdout) == (0, True)
    code, report = audit_json("health")
    assert (code, [(each["status"], each["redirects"]) for each in report["results"]]) == (1, [(200, [cut]), (404, [])])
