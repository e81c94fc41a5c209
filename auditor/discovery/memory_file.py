"""Where the memory of sites is kept. It stands apart so that a run with no site imports nothing else of discovery."""

from pathlib import Path


def memory_path(folder: Path) -> Path:
    return folder / ".auditor" / "discovery.sqlite"
