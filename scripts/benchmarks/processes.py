"""The time and the memory of a whole process, its browser included. Measuring memory needs Linux."""

import re
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Measured:
    seconds: float
    peak_megabytes: int


def audit(calendar: Path, *, with_memory: bool = False) -> Measured:
    options = ["--jobs", 8, "--per-host", 8, "--format", "json", "--no-history"]
    return measure([sys.executable, "-m", "auditor", "audit", calendar, *options], with_memory=with_memory)


def baseline(name: str, calendar: Path) -> Measured:
    return measure([sys.executable, Path(__file__).with_name("baselines.py"), name, calendar])


def measure(command: Sequence[object], *, with_memory: bool = False) -> Measured:
    began, peak = time.monotonic(), 0
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL) as process:
        while with_memory and process.poll() is None:
            peak = max(peak, sum(map(_kilobytes, _family(process.pid))))
            with suppress(subprocess.TimeoutExpired):
                process.wait(2)
    if process.returncode not in (0, 1):
        raise SystemExit(f"A run exited {process.returncode}, so its time means nothing.")
    return Measured(time.monotonic() - began, peak // 1024)


def _family(pid: int) -> Iterator[int]:
    yield pid
    with suppress(OSError):
        for listing in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in listing.read_text().split():
                yield from _family(int(child))


def _kilobytes(pid: int) -> int:
    """Proportional set size, which counts a page that processes share once."""
    with suppress(OSError):
        if found := re.search(r"^Pss: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text(), re.MULTILINE):
            return int(found[1])
    return 0
