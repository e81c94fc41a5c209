"""Check, run the user's publishing command, read back, repeat. The read-back decides, never the command."""

import asyncio
import hashlib
import json
import os
import signal
import tempfile
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

from auditor.model.faults import faults_in, is_kept_out
from auditor.model.findings import Severity
from auditor.model.publication import Publication
from auditor.model.receipt import Receipt
from auditor.model.results import Report, Result, State, Verdict

_NOT_STARTED = 127  # As a shell has it.
_GRACE_SECONDS = 3


@dataclass(frozen=True)
class Publisher:
    command: Sequence[str]
    timeout: float
    on_output: Callable[[str], None] = lambda _: None  # It is given each line of the command's standard output.
    # The user's own, taken before the run points TMPDIR at a folder that it will remove.
    environment: dict[str, str] = field(default_factory=os.environ.copy, repr=False)


@dataclass(frozen=True)
class ReadBack:
    report: Report
    addresses: frozenset[str] = frozenset()  # Any others at which a site shows the post.


@dataclass(frozen=True)
class Outcome:
    report: Report
    rewrites: int
    is_stuck: bool = False
    new_copies: tuple[str, ...] = ()  # The addresses of the posts that the command has created.


async def repair(
    publication: Publication,
    publisher: Publisher,
    attempts: int,
    *,
    check: Callable[[], Awaitable[ReadBack]],
    on_receipt: Callable[[Receipt], None],
    stop: asyncio.Event,
) -> Outcome:
    first = await check()
    report, rewrites = first.report, 0
    gaps_of_last_rewrite = None
    is_repeating = False
    while _gaps(before := report.results[0]) and not stop.is_set():
        if rewrites == attempts or is_repeating:
            return Outcome(report, rewrites, is_stuck=True)
        rewrites += 1
        began = datetime.now().astimezone().replace(microsecond=0)
        exit_code, stdout_sha256 = await _publish(publisher, publication, rewrites, stop)
        read_back = await check()
        report = read_back.report
        on_receipt(
            Receipt(
                id=publication.id,
                url=publication.url,
                attempt=rewrites,
                time=began,
                program=publisher.command[0],
                arguments_sha256=hashlib.sha256(json.dumps(list(publisher.command[1:])).encode()).hexdigest(),
                exit_code=exit_code,
                stdout_sha256=stdout_sha256,
                source_sha256=before.source_sha256,
                verdict_before=before.verdict,
                verdict_after=report.results[0].verdict,
            )
        )
        if new_copies := read_back.addresses - first.addresses:
            return Outcome(report, rewrites, new_copies=tuple(sorted(new_copies)))
        if exit_code == 0:  # A command that failed has not shown what it can do, and so is tried again.
            gaps = _gaps(report.results[0])
            is_repeating, gaps_of_last_rewrite = gaps == gaps_of_last_rewrite, gaps
    return Outcome(report, rewrites)


def _gaps(result: Result) -> set[tuple[str, float | None]]:
    """What publishing again could mend. A blind retry is how duplicates are made."""
    if result.verdict is not Verdict.INCOMPLETE:
        return set()
    # The author's view comes first. A post whose only fault is a second copy has no short view.
    for name, view in result.views.items():
        if view.state is State.SHORT or is_kept_out(result, name):
            errors = (finding for finding in faults_in(result, name) if finding.counts_as(Severity.ERROR))
            return {(finding.id, view.coverage) for finding in errors if finding.kind.mended_by_republishing}
    return set()


async def _publish(
    publisher: Publisher, publication: Publication, attempt: int, stop: asyncio.Event
) -> tuple[int | None, str]:
    """The command's exit code, None if it had to be ended, and the hash of what it printed."""
    source = str(publication.path.resolve()) if publication.path else ""
    environment = publisher.environment | {
        "AUDITOR_URL": publication.url,
        "AUDITOR_SOURCE": source,
        "AUDITOR_ATTEMPT": str(attempt),
    }
    # A file, not a pipe, which a child that outlives the command would keep open.
    with tempfile.TemporaryFile() as output:
        try:
            process = await asyncio.create_subprocess_exec(
                *publisher.command,
                env=environment,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=output,
                start_new_session=True,
            )
        except OSError:
            return _NOT_STARTED, hashlib.sha256().hexdigest()
        waits = [asyncio.ensure_future(each) for each in (process.wait(), stop.wait())]
        await asyncio.wait(waits, timeout=publisher.timeout, return_when=asyncio.FIRST_COMPLETED)
        waits[1].cancel()
        if (exit_code := process.returncode) is None:
            for ending in (signal.SIGTERM, signal.SIGKILL):
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, ending)
                await asyncio.wait(waits[:1], timeout=_GRACE_SECONDS)
        output.seek(0)
        for line in output:
            publisher.on_output(line.decode(errors="replace").rstrip())
        output.seek(0)
        return exit_code, hashlib.file_digest(output, "sha256").hexdigest()
