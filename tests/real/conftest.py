"""Real platforms on loopback. scripts/test-platforms installs them."""

import os
import shlex
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.real.publishing import Ghost, WordPress


@contextmanager
def running(name, data):
    """The stand's address and credentials, on a fresh site."""
    script, home = Path(__file__).parent / "stands" / name / "stand", Path(os.environ["AUDITOR_STANDS"], name)
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = str(free.getsockname()[1])
    subprocess.run([script, "down", home], check=True)
    shutil.rmtree(home / data, ignore_errors=True)
    try:
        printed = subprocess.run([script, "up", home, port], check=True, stdout=subprocess.PIPE, text=True).stdout
        yield dict(setting.split("=", 1) for setting in shlex.split(printed))
    finally:
        subprocess.run([script, "down", home], check=True)


@pytest.fixture(scope="module")
def wordpress():
    with running("wordpress", "db") as stand:
        yield WordPress(stand)


@pytest.fixture(scope="module")
def classic_wordpress():
    """Its theme links the pages of a post, which the default theme does not."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WP_THEME", "twentytwentyone")
        with running("wordpress", "db") as stand:
            yield WordPress(stand)


@pytest.fixture(scope="module")
def ghost():
    with running("ghost", "content") as stand:
        yield Ghost(stand)


@pytest.fixture
def sign_in(folder):
    """Save as a profile whatever `steps` do in a tab."""

    def save(name, steps):
        with sync_playwright() as playwright:
            tab = playwright.chromium.launch(executable_path=os.environ["AUDITOR_BROWSER"]).new_page()
            steps(tab)
            (folder / "profiles").mkdir(exist_ok=True)
            tab.context.storage_state(path=folder / "profiles" / f"{name}.json")
        return name

    return save
