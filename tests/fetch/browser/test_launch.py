"""Finding a browser that starts, and the flags that it gets."""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest

from tests.support.command import auditor


def program(folder, name, script):
    path = folder / name
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return path


@pytest.mark.parametrize(("has_chrome", "said"), [(True, "starts"), (False, "does not let Chromium use its sandbox")])
def test_a_browser_that_cannot_sandbox_gives_way_to_one_that_can(folder, has_chrome, said):
    program(folder, "chromium", "echo 'No usable sandbox!' >&2; exit 1")
    if has_chrome:
        program(folder, "google-chrome", f'PATH="{os.environ["PATH"]}" exec "{os.environ["AUDITOR_BROWSER"]}" "$@"')
    environment = {
        "PATH": f"{folder}:{Path(sys.executable).parent}",
        "AUDITOR_BROWSER": "",
        "PLAYWRIGHT_BROWSERS_PATH": str(folder),
    }
    assert said in auditor("doctor", env=environment).stdout


def test_every_feature_that_playwright_disables_stays_disabled(folder):
    recorder = program(folder, "recorder", f'echo "$@" > {folder}/arguments; exec {shutil.which("false")}')
    auditor("doctor", "--browser", recorder)
    playwrights, ours = re.findall(r"--disable-features=(\S+)", (folder / "arguments").read_text())
    assert set(playwrights.split(",")) - set(ours.split(",")) == set()
