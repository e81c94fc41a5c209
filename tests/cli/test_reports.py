"""Every format, from one audit whose ids, sources and pages try to be markup."""

import os
import pty
import re
import subprocess
from contextlib import suppress
from html import escape
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

from tests.support.command import AUDITOR, auditor, write_calendar
from tests.support.posts import HEAD, POST, WHOLE, page, render
from tests.support.site import Reply, Site
from tests.support.stored import store

NASTY = "<img src=x onerror=alert(1)> [red]a|b,c:d%0A[/red] ]]> [x](http://a.example) \x1b[31m\n::error::"
SUFFIXES = ("html", "json", "xml", "md", "txt", "github")


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    with Site() as site:
        lost = f"{POST}\n```\n{NASTY}\n```\n"
        posts = {
            "whole": site.serve("/whole", page(WHOLE)),
            "unseen": site.serve("/unseen", Reply("No", 403)),
            NASTY: {"url": site.serve("/cut", page(HEAD.replace("tide mill", escape(NASTY[:28])))), "source": "a,b.md"},
            "planned": {},
        }
        (folder / "blog").mkdir()
        (folder / "blog" / "a,b.md").write_text(lost)
        write_calendar(folder / "blog", posts)
        done = auditor("audit", "blog/calendar.yaml", *(f"--report=out.{suffix}" for suffix in SUFFIXES), cwd=folder)
    assert (done.returncode, "members-only" in done.stderr) == (1, False)
    return {suffix: (folder / f"out.{suffix}").read_text() for suffix in SUFFIXES} | {"stdout": done.stdout}


def test_no_format_passes_on_a_control_character(reports):
    assert not any("\x1b" in text for text in reports.values())
    assert reports["stdout"] == reports["txt"]
    assert "[red]a|b" in reports["stdout"]


def test_junit_has_a_failure_for_what_is_wrong_and_an_error_for_what_was_not_seen(reports):
    suite = ElementTree.fromstring(reports["xml"]).find("testsuite")
    assert [case[0].tag for case in suite] == ["system-out", "error", "failure", "skipped"]
    assert [suite.get(key) for key in ("tests", "failures", "errors", "skipped")] == ["4", "1", "1", "1"]


def test_markdown_keeps_text_as_text(reports):
    shown = BeautifulSoup(render(reports["md"]), "lxml")
    assert [len(row.select("td")) for row in shown.select("tbody tr")] == [4, 4, 4]
    assert not shown.select("img, a[href*='a.example']")
    assert NASTY[:60] in shown.select_one("tbody tr").get_text()


def test_github_annotates_the_sources_lines(reports):
    *commands, _ = reports["github"].splitlines()
    assert all(re.fullmatch(r"::(error|warning) \w+=[^:,]+(,\w+=[^:,]+)*::.+", line) for line in commands)
    assert commands[0].startswith("::error file=blog/a%2Cb.md,line=14,endLine=24,title=")
    assert "d%250A" in commands[0]
    assert "unseen is unobserved" in commands[1]


def test_html_keeps_text_as_text(reports):
    shown = BeautifulSoup(reports["html"], "lxml")
    assert [each.text for each in shown.select(".verdict")] == ["incomplete", "unobserved", "complete"]
    assert "<img src=x" in " ".join(each.text for each in shown.select("mark"))
    assert not shown.select("img:not([src^='data:image/jpeg']), [onerror], a[href*='a.example']")


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_a_progress_bar_and_colour_unless_it_says_no(site, folder, no_color):
    write_calendar(folder, {"mill": store(site, "post", HEAD)})
    ours, theirs = pty.openpty()
    environment = os.environ | {"NO_COLOR": no_color, "TERM": "xterm"}
    screen = b""
    with subprocess.Popen([AUDITOR, "audit"], stdout=theirs, stderr=theirs, env=environment), suppress(OSError):
        os.close(theirs)
        while chunk := os.read(ours, 4096):
            screen += chunk
    os.close(ours)
    assert (b"Auditing" in screen, b"truncated" in screen) == (True, True)
    assert bool(re.search(rb"\x1b\[[\d;]*m", screen)) == (not no_color)
