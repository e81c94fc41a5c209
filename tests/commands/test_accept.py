"""`auditor accept`, from the first red run to a gate on new faults alone."""

import json
import re
import shlex

import pytest
import yaml
from bs4 import BeautifulSoup

from tests.support.blog import text_of
from tests.support.command import audit_json, auditor, verdicts, write_calendar
from tests.support.posts import HEAD, POST, WHOLE, page, render
from tests.support.site import Reply
from tests.support.stored import store

REWORDED = WHOLE.replace("borrowed", "hired")


def entries(folder):
    return (folder / "accepted.yaml").read_text()


def open_kinds(report):
    findings = (each for result in report["results"] for each in result["views"]["anonymous"]["findings"])
    return [each["kind"] for each in findings if not each["accepted"]]


def test_two_commands_give_a_green_run_a_new_fault_fails_and_a_mended_one_is_noticed(site, folder):
    write_calendar(folder, {"mill": store(site, "post", REWORDED)})
    assert auditor("audit").returncode == 1
    assert auditor("accept", "--all", "--reason", "The editor's wording").returncode == 0
    assert all(part in entries(folder) for part in ("text_changed", "borrowed", "The editor's wording"))
    green = auditor("audit")
    assert (green.returncode, "accepted" in green.stdout, "mended" in green.stdout) == (0, True, False)

    store(site, "post", REWORDED.replace("href=", "title="))
    code, report = audit_json("audit")
    assert (code, open_kinds(report)) == (1, ["missing_link"])

    store(site, "post", WHOLE)
    assert "--prune" in auditor("audit").stdout
    assert "removed 1 mended fault" in auditor("accept", "--prune").stdout
    assert "borrowed" not in entries(folder)


def test_an_entry_outlasts_an_edit_beside_it_but_covers_no_loss_that_has_grown(site, folder):
    (folder / "mill.md").write_text(POST)
    urls = {"mill": store(site, "mill", REWORDED) | {"source": "mill.md"}, "cut": store(site, "cut", HEAD)}
    write_calendar(folder, urls)
    auditor("audit"), auditor("accept", "--all")
    (folder / "mill.md").write_text(POST.replace("a borrowed", "one old borrowed"))
    store(site, "mill", REWORDED.replace("a hired", "one old hired"))
    store(site, "cut", HEAD[: HEAD.rindex("<p>")])
    report = audit_json("audit")[1]
    assert {each["id"]: each["ok"] for each in report["results"]} == {"mill": True, "cut": False}


def test_a_run_that_did_not_see_a_post_prunes_nothing_of_it(site, folder):
    write_calendar(folder, {"mill": store(site, "post", REWORDED)})
    auditor("audit"), auditor("accept", "--all")
    before = entries(folder)
    store(site, "post", Reply("No", 403))
    assert auditor("audit").returncode == 3
    auditor("accept", "--prune")
    assert entries(folder) == before


def test_what_is_gone_can_be_accepted_and_what_is_exposed_or_unseen_cannot(site, folder):
    posts = {
        "gone": site.serve("/gone", Reply("Gone", 410)),
        "open": {"url": site.serve("/open", page(WHOLE)), "access": "restricted"},
        "unseen": site.serve("/unseen", Reply("No", 403)),
    }
    write_calendar(folder, posts)
    auditor("audit", "--anon")
    assert auditor("accept", "--all").stderr.count("cannot be accepted") == 2
    report = audit_json("audit", "--anon")[1]
    assert {each["id"]: each["ok"] for each in report["results"]} == {"gone": True, "open": False, "unseen": False}


def build(folder, name, shown):
    for path, text in {f"posts/{name}.md": text_of(name), f"public/{name}/index.html": page(shown)}.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)


def test_a_fresh_clone_with_no_calendar_accepts_from_a_report(folder):
    audit = ("audit", "posts", "--site", "./public", "--no-history")
    build(folder, "old", render(text_of("old", 2)))
    assert auditor(*audit, "--report", "run.json").returncode == 1
    assert "--from" in auditor("accept", "--all").stderr
    assert auditor("accept", "--all", "--from", "run.json").returncode == 0
    assert auditor(*audit).returncode == 0
    build(folder, "new", render(text_of("new", 2)))
    code, report = audit_json(*audit)
    assert (code, verdicts(report)["new"], open_kinds(report)) == (1, "incomplete", ["truncated"])


def test_the_reports_advice_for_a_shared_fault_works_and_covers_later_posts(site, folder):
    def posts(count):
        lost = "\n\nWritten at the old harbour office.\n\n"
        sources = {f"p{number}": text_of(f"p{number}") for number in range(count)}
        return {
            name: store(site, name, render(text)) | {"body": text.replace("\n\n", lost, 1)}
            for name, text in sources.items()
        }

    write_calendar(folder, posts(3))
    assert auditor("audit", "--report", "report.html").returncode == 1
    report = BeautifulSoup((folder / "report.html").read_text(), "lxml")
    command = report.select_one(".shared code:-soup-contains('auditor accept')").text
    assert auditor(*shlex.split(command)[1:]).returncode == 0
    write_calendar(folder, posts(4))
    assert auditor("audit").returncode == 0


def test_a_rows_command_accepts_one_page_and_all_leaves_out_a_blank_one(site, folder):
    pages = {"first": REWORDED, "second": REWORDED, "blank": ""}
    write_calendar(folder, {name: site.serve(f"/{name}", page(shown)) for name, shown in pages.items()})
    text = auditor("audit", "--report", "report.html", "--report", "report.json").stdout
    own, _ = re.findall(r"text_changed.*\[(\w{12})\]", text)
    shared = json.loads((folder / "report.json").read_text())["results"][0]["views"]["anonymous"]["findings"][0]["id"]
    assert f"auditor accept {own}" in (folder / "report.html").read_text()
    refused = auditor("accept", shared)
    assert (refused.returncode, own in refused.stderr) == (2, True)
    auditor("accept", own)
    assert len(yaml.safe_load(entries(folder))) == 1
    (blank,) = re.findall(r"blank was left out.*: (\w{12})", auditor("accept", "--all").stderr)
    assert "truncated" not in entries(folder)
    auditor("accept", blank)
    assert "truncated" in entries(folder)


def test_an_audit_narrows_what_the_second_release_accepted(site, folder):
    def audit_with(target):
        shown = WHOLE.replace("https://example.org/news", target).replace("<pre>", "<p>").replace("</pre>", "</p>")
        write_calendar(folder, {"mill": store(site, "post", shown)})
        return audit_json("audit")

    audit_with("https://example.org/news-2"), auditor("accept", "--all")
    own, shared = sorted(yaml.safe_load(entries(folder)), key=lambda entry: entry["kind"], reverse=True)
    own["marks"] = [mark.rsplit("-", 1)[0] for mark in own["marks"]]
    shared |= {"source": "*", "marks": ["any text"]}
    (folder / "accepted.yaml").write_text("# Kept\n" + yaml.safe_dump([shared, own]))
    assert audit_with("https://example.org/news-2")[0] == 0
    assert ("# Kept" in entries(folder), "any text" in entries(folder)) == (True, False)
    code, report = audit_with("https://stranger.example/news-2")
    assert (code, open_kinds(report), report["narrowed"]) == (1, ["link_changed"], [])


@pytest.mark.parametrize(("level", "code", "kinds"), [("warning", 0, ["text_changed"]), ("off", 0, [])])
def test_the_calendar_sets_a_kinds_severity(site, folder, level, code, kinds):
    calendar = write_calendar(folder, {"mill": store(site, "post", REWORDED)})
    calendar.write_text(yaml.safe_dump(yaml.safe_load(calendar.read_text()) | {"severity": {"text_changed": level}}))
    exit_code, report = audit_json("audit")
    assert (exit_code, open_kinds(report)) == (code, kinds)


def test_an_unknown_id_and_a_damaged_file_get_a_clear_error(site, folder):
    write_calendar(folder, {"mill": store(site, "post", REWORDED)})
    auditor("audit")
    unknown = auditor("accept", "0123456789ab")
    assert (unknown.returncode, "no finding with the id" in unknown.stderr) == (2, True)
    (folder / "accepted.yaml").write_text("accepted: [oh dear")
    damaged = auditor("audit")
    assert (damaged.returncode, "accepted.yaml" in damaged.stderr) == (2, True)


def test_an_id_outlasts_a_run_of_other_posts_and_each_printed_command_works(site, folder):
    write_calendar(folder, {"mill": store(site, "mill", REWORDED), "weir": store(site, "weir", WHOLE)})
    (id_,) = re.findall(r"\[(\w{12})\]", auditor("audit").stdout)
    auditor("audit", "--only", "weir", check=True)
    auditor("accept", id_, check=True)
    store(site, "mill", WHOLE)
    assert "auditor accept" not in auditor("audit", "--no-history").stdout
    (command,) = re.findall("`auditor (.*)`", auditor("audit", "--no-history", "--report", "run.html").stdout)
    assert "removed 1 mended fault" in auditor(*shlex.split(command)).stdout
