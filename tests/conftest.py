import gc
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from auditor.fetch.browser.launch import find_browsers
from tests.support.blog import Blog
from tests.support.site import Site
from tests.support.stored import StoredBlog

USERS_VARIABLES = ("AUDITOR_PROFILE_", "AUDITOR_NOTIFY", "AUDITOR_AUTH", "AUDITOR_HEADER", "GITHUB_")

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=150, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
gc.set_threshold(50_000)  # As in the command. The collector would otherwise keep walking thousands of tests' data.


@pytest.fixture(scope="session", autouse=True)
def loopback_browser():
    """Every browser that a test starts, in this process or a child, is real and cannot leave the machine."""
    with sync_playwright() as playwright:
        real, quickest = (find_browsers(playwright, None, needs_windows=needs)[0] for needs in (True, False))
    with pytest.MonkeyPatch.context() as patch:
        for name in os.environ:
            if name.startswith(USERS_VARIABLES) or name.lower().endswith("_proxy"):
                patch.delenv(name)
        patch.setenv("AUDITOR_TEST_BROWSER", real)
        patch.setenv("AUDITOR_TEST_SHELL", quickest)
        patch.setenv("AUDITOR_BROWSER", str(Path(__file__).parent / "support" / "chromium-loopback"))
        yield


@pytest.fixture(scope="session", autouse=True)
def compiled_once(tmp_path_factory):
    """Lets Python and Playwright's driver keep what they have compiled, since the tests start them hundreds of times."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        patch.setenv("NODE_COMPILE_CACHE", str(tmp_path_factory.mktemp("node")))
        yield


@pytest.fixture
def site():
    with Site() as site:
        yield site


@pytest.fixture
def display():
    """The environment in which a browser can open its windows."""
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool, which .ci/run installs")
    with subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as xvfb:
        yield {"DISPLAY": f":{xvfb.stdout.readline().strip()}"}
        xvfb.terminate()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty current folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def blog(site, folder):
    return Blog(site)


@pytest.fixture
def stored_blog(site, folder):
    return StoredBlog(site)
