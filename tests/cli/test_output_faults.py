"""What happens to standard output never changes what the audit found, and is never blamed on the auditor."""

import os
import subprocess

import pytest

from tests.support.command import AUDITOR, write_calendar
from tests.support.posts import WHOLE, page

PASSING = ["audit --since 2999-01-01", "audit --since 2999-01-01 --format json", "history", "schema", "--help"]


@pytest.fixture(autouse=True)
def calendar(site, folder):
    write_calendar(folder, {"mill": {"url": site.serve("/post", page(WHOLE)), "date": "2020-01-01"}})


def run(command, **streams):
    return subprocess.run(f"{AUDITOR} {command}", shell=True, text=True, stderr=subprocess.PIPE, **streams)


@pytest.mark.parametrize("command", [*PASSING, "health"])
def test_a_reader_that_has_gone_changes_nothing(command):
    reading, writing = os.pipe()
    os.close(reading)
    done = run(command, stdout=writing)
    os.close(writing)
    assert (done.returncode, "error" in done.stderr) == (0, False)


@pytest.mark.parametrize(("command", "redirection"), [*zip(PASSING, [">/dev/full", ">&-"] * 3, strict=False)])
def test_a_full_or_closed_output_is_named(command, redirection):
    done = run(f"{command} {redirection}")
    assert (done.returncode, "Standard output cannot be written" in done.stderr) == (2, True)
    assert "auditor itself" not in done.stderr


def test_a_finding_keeps_its_exit_code_and_its_report_file(site, folder):
    write_calendar(folder, {"mill": {"url": site.base, "source": "missing.md", "via": "api"}})
    assert run("audit --report out.txt >/dev/full 2>&-").returncode == 3
    assert "mill" in (folder / "out.txt").read_text()
