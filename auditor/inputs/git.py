"""Asks git about the user's repository."""

import os
import subprocess
from collections import defaultdict
from functools import cached_property
from pathlib import Path

MAX_COMMITS = 2000
MAX_VERSIONS = 20  # Of one file.
_OFFLINE = ("-c", "protocol.allow=never")  # A partial clone would otherwise download what it lacks.


def git(folder: Path, *arguments: str) -> bytes | None:
    """Returns what git prints, or None if it fails or is not installed."""
    try:
        return subprocess.run(["git", *arguments], cwd=folder, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        return None


def tags_of_checkout(folder: Path) -> list[str]:
    """Lists the tags of the commit that is checked out around a folder."""
    return os.fsdecode(git(folder, "tag", "--points-at", "HEAD") or b"").split()


class Commits:
    """The latest commits of the repository at `root`. A folder that is no repository has none."""

    def __init__(self, root: Path) -> None:
        self._root = root

    def versions_of(self, file: Path) -> list[str]:
        """Returns the texts that a file has had, the latest first."""
        blobs = list(self._blobs.get(file, ()))[:MAX_VERSIONS]
        return [self._ask("cat-file", "blob", blob).decode(errors="replace") for blob in blobs]

    @cached_property
    def _blobs(self) -> dict[Path, dict[str, None]]:
        """One walk serves all files, since git would walk the whole history again for each."""
        options = ("--raw", "-z", "--format=", "--root", "--no-abbrev", "--no-renames", "--no-show-signature")
        fields = os.fsdecode(self._ask("log", f"--max-count={MAX_COMMITS}", *options)).split("\0")
        blobs: defaultdict[Path, dict[str, None]] = defaultdict(dict)
        for change, name in zip(fields[::2], fields[1::2], strict=False):
            *_, before, after, _ = change.split()
            blobs[self._root / name] |= dict.fromkeys(blob for blob in (after, before) if blob.strip("0"))
        return blobs

    def _ask(self, *arguments: str) -> bytes:
        return git(self._root, "--git-dir=.git", *_OFFLINE, *arguments) or b""
