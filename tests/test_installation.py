"""Installed outside the checkout, the command has its data files and scripts."""

import re
import shutil
import subprocess
import sys
import sysconfig
import venv

import pytest

from tests.support.command import ROOT
from tests.support.posts import HEAD, POST, page


def run(*command, **options):
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, **{"check": True} | options).stdout


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_installed_copy_runs_the_readmes_first_command(site, folder, origin):
    project = folder / "project"
    shutil.copytree(ROOT / "auditor", project / "auditor")
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, project)
    if origin == "wheel":
        run(sys.executable, "-m", "build", "--wheel", "--no-isolation", project)
        requirement = next(project.glob("dist/*.whl"))
    else:
        for command in (
            ["init"],
            ["add", "."],
            ["-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "-m", "All"],
        ):
            run("git", *command, cwd=project)
        requirement = f"git+{project.as_uri()}"
    # The dependencies are borrowed, so that nothing is downloaded. A folder added this way brings no .pth file of
    # its own into force, which keeps the checkout off the path.
    venv.create(folder / "env")
    next(folder.glob("env/lib/*/site-packages")).joinpath("borrowed.pth").write_text(sysconfig.get_path("purelib"))
    python = folder / "env/bin/python"
    run(
        python,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-compile",
        "--no-index",
        "--no-build-isolation",
        "--ignore-installed",
        requirement,
    )
    shutil.rmtree(project)

    (folder / "posts").mkdir()
    (folder / "posts/mill.md").write_text(POST)
    site.serve("/mill/", page(HEAD))
    first = re.search(r"^auditor (.*)", (ROOT / "README.md").read_text(), re.MULTILINE)[1]
    words = first.replace("https://example.org", site.serve("/", page("<a href=/mill/>The mill</a>"))).split()
    printed = run(folder / "env/bin/auditor", *words, "--report", "out.html", check=False)
    assert "truncated" in printed
    assert "<mark" in (folder / "out.html").read_text()
    assert (folder / ".auditor/history.sqlite").exists()
    marker = run(python, "-c", "import auditor, pathlib; print(*pathlib.Path(auditor.__path__[0]).glob('py.typed'))")
    assert marker.startswith(str(folder / "env"))
