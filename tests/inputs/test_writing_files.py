"""A file that the auditor writes is whole, or is as it was."""

import os
import resource
import subprocess

import pytest

from auditor.inputs.files import write_file
from tests.support.command import AUDITOR


def on_a_full_disk(*arguments):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (64, 64))

    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    return subprocess.run(
        [AUDITOR, *arguments], capture_output=True, text=True, preexec_fn=limit, env=environment, check=False
    )


def test_a_full_disk_keeps_the_last_good_report(folder):
    (folder / "calendar.yaml").write_text("posts:\n  - {source: lost.md, url: 'http://127.0.0.1/', via: api}\n")
    (folder / "lost.md").write_bytes(b"\xff")
    (folder / "out.json").write_text("the last good one")
    done = on_a_full_disk("audit", "--no-history", "--report", "out.json")
    assert (bool(done.returncode), "out.json: cannot be written" in done.stderr) == (True, True)
    assert ((folder / "out.json").read_text(), list(folder.glob(".auditor-*"))) == ("the last good one", [])


def test_a_full_disk_leaves_no_calendar_and_names_the_file(folder):
    (folder / "post.md").write_text("Some words.")
    done = on_a_full_disk("init")
    assert (done.returncode, ".json: cannot be written" in done.stderr) == (2, True)
    assert [path.name for path in folder.iterdir()] == ["post.md"]


def test_links_and_permissions_are_kept_unless_the_file_is_private(tmp_path):
    (real := tmp_path / "real").touch()
    real.chmod(0o640)
    (link := tmp_path / "link").symlink_to(real)
    write_file(link, "new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, "new", 0o640)
    write_file(link, b"secret", private=True)
    assert real.stat().st_mode & 0o777 == 0o600


def test_a_file_that_must_be_new_replaces_nothing(tmp_path):
    write_file(path := tmp_path / "post.md", "first", overwrite=False)
    with pytest.raises(FileExistsError):
        write_file(path, "second", overwrite=False)
    assert path.read_text() == "first"
