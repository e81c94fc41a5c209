"""Measures the time and the memory of a whole process, its browser included. Measuring memory needs Linux."""

import json
import re
import resource
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

HEADERS = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'"}  # Saved pages call nobody.


@dataclass(frozen=True)
class Measured:
    seconds: float
    processor_seconds: float
    peak_megabytes: int


def audit(calendar: Path, *, with_memory: bool = False) -> Measured:
    options = ["--jobs", 8, "--per-host", 8, "--format", "json", "--no-history"]
    return measure([sys.executable, "-m", "auditor", "audit", calendar, *options], with_memory=with_memory)


def baseline(name: str, calendar: Path) -> Measured:
    return measure([sys.executable, Path(__file__).with_name("baselines.py"), name, calendar])


def measure(
    command: Sequence[object], *, with_memory: bool = False, folder: Path | None = None, requests: Sequence[dict] = ()
) -> Measured:
    """Runs a command in `folder`. An MCP server is sent the `requests`."""
    began, used, peak = time.monotonic(), _processor_seconds(), 0
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE if requests else subprocess.DEVNULL}
    with subprocess.Popen(list(map(str, command)), cwd=folder, **pipes) as process, ThreadPoolExecutor() as threads:
        asking = threads.submit(_ask, process, requests)
        while with_memory and process.poll() is None:
            peak = max(peak, sum(map(_kilobytes, _family(process.pid))))
            with suppress(subprocess.TimeoutExpired):
                process.wait(
                    min((time.monotonic() - began) / 20, 2)
                )  # Looking costs time, so long runs get fewer looks.
        asking.result()
    if process.returncode not in (0, 1):
        raise SystemExit(f"A run exited {process.returncode}, so its time means nothing.")
    return Measured(time.monotonic() - began, _processor_seconds() - used, peak // 1024)


def _ask(process: subprocess.Popen, requests: Sequence[dict]) -> None:
    with process.stdin:
        for request in requests:
            process.stdin.write(json.dumps({"jsonrpc": "2.0", **request}).encode() + b"\n")
            process.stdin.flush()
            if "id" in request:
                answer = next(each for each in map(json.loads, process.stdout) if "id" in each)
                if "error" in answer or answer["result"].get("isError"):
                    raise SystemExit(f"A call failed, so its time means nothing: {answer}")


def _processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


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
