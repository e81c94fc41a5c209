"""Runs the user's publishing command for each incomplete post, until the post reads back whole."""

import asyncio
import hashlib
import json
import os
import signal
import tempfile
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime

from auditor.auditing.run import Look
from auditor.calendar.loader import Calendar
from auditor.discovery.search_result import SearchResult
from auditor.discovery.sought_posts import source_key
from auditor.model.faults import faults_in, is_kept_out
from auditor.model.findings import Severity
from auditor.model.publication import Publication
from auditor.model.results import Receipt, Result, State, Verdict

_NOT_STARTED = 127  # A shell gives this exit code too.
_GRACE_SECONDS = 3
_PostKey = tuple[str, str | None]


@dataclass(frozen=True)
class Publisher:
    command: Sequence[str]
    timeout: float
    on_output: Callable[[str], None] = lambda _: None  # It is given each line of the command's standard output.
    # It is copied before the run points TMPDIR at a folder that it will remove.
    environment: dict[str, str] = field(default_factory=os.environ.copy, repr=False)


@dataclass(frozen=True)
class Outcome:
    """What became of one post at one address."""

    result: Result  # That of the latest audit.
    had_failed: bool
    rewrites: int = 0
    is_stuck: bool = False
    new_copies: tuple[str, ...] = ()  # The addresses of the posts that the command has created.

    @property
    def is_ok(self) -> bool:
        return self.result.ok and not self.new_copies

    @property
    def was_left_untried(self) -> bool:
        """Whether the command might have mended it, and was not run."""
        return not self.rewrites and bool(_mendable_faults(self.result))


@dataclass(frozen=True)
class Repair:
    calendar: Calendar  # It has every post, and the sites on which a new copy would be seen.
    publisher: Publisher
    attempts: int
    look: Callable[..., Awaitable[Look]]  # Audits a calendar, or with `only_addresses` just the URLs that it gives.
    on_receipt: Callable[[Receipt], None]
    stop: asyncio.Event

    async def run(self, first: Look) -> list[Outcome]:
        """Mends what the `first` look found. A command that has made one copy is not run for any further post."""
        audited = {each.position: each for each in first.audited}
        outcomes: list[Outcome] = []
        has_run = has_copied = False
        for result in first.report.results:
            outcome = Outcome(result, had_failed=not result.ok)
            if _mendable_faults(result) and not has_copied and not self.stop.is_set():
                publication = replace(audited[result.position], copies=(), notes=())
                # The command may mend several posts at once, as a site's deployment does.
                before = await self._read_back(publication, result) if has_run else (result, first.search_result)
                outcome = await self._mend(publication, *before)
                has_run, has_copied = has_run or bool(outcome.rewrites), bool(outcome.new_copies)
            outcomes.append(outcome)
        return outcomes if self.stop.is_set() else await self._with_other_sites(outcomes)

    async def _mend(self, publication: Publication, result: Result, found: SearchResult | None) -> Outcome:
        rewrites, left_by_last_rewrite, is_repeating = 0, None, False
        while _mendable_faults(result) and not self.stop.is_set():
            if rewrites == self.attempts or is_repeating:
                return Outcome(result, had_failed=True, rewrites=rewrites, is_stuck=True)
            rewrites += 1
            before, found_before = result, found
            began = datetime.now().astimezone().replace(microsecond=0)
            exit_code, stdout_sha256 = await _publish(self.publisher, publication, rewrites, self.stop)
            result, found = await self._read_back(publication, before)
            program, *arguments = self.publisher.command
            self.on_receipt(
                Receipt(
                    id=publication.id,
                    url=publication.url,
                    attempt=rewrites,
                    time=began,
                    program=program,
                    arguments_sha256=hashlib.sha256(json.dumps(arguments).encode()).hexdigest(),
                    exit_code=exit_code,
                    stdout_sha256=stdout_sha256,
                    source_sha256=before.source_sha256,
                    verdict_before=before.verdict,
                    verdict_after=result.verdict,
                )
            )
            if found and found_before and (copies := self._new_copies(publication, found_before, found)):
                return Outcome(result, had_failed=True, rewrites=rewrites, new_copies=copies)
            if exit_code == 0:  # A command that failed has not shown what it can do, and so is tried again.
                is_repeating, left_by_last_rewrite = (
                    _mendable_faults(result) == left_by_last_rewrite,
                    _mendable_faults(result),
                )
        return Outcome(result, had_failed=True, rewrites=rewrites)

    async def _read_back(self, publication: Publication, earlier: Result) -> tuple[Result, SearchResult | None]:
        alone = replace(self.calendar, publications=(publication,), sites=self.calendar.every_site)
        look = await self.look(alone, only_addresses=True)
        # A future post that is not live has no result.
        return next(iter(look.report.results), earlier), look.search_result

    def _new_copies(self, publication: Publication, earlier: SearchResult, now: SearchResult) -> tuple[str, ...]:
        key = source_key(publication)
        entries = (each for each in (publication, *self.calendar.publications) if source_key(each) == key)
        return tuple(now.new_copies(key, earlier, [each.url for each in entries if each.url]))

    async def _with_other_sites(self, outcomes: list[Outcome]) -> list[Outcome]:
        """Looks again at each rewritten post that has several addresses, since the command may write to them all."""
        by_post: defaultdict[_PostKey, list[Outcome]] = defaultdict(list)
        for each in outcomes:
            by_post[_post_of(each.result)].append(each)
        touched = {post for post, own in by_post.items() if own[1:] and any(each.rewrites for each in own)}
        if not touched:
            return outcomes
        chosen = tuple(each for each in self.calendar.publications if _post_of(each) in touched)
        look = await self.look(replace(self.calendar, publications=chosen))
        earlier = {(post, each.result.url): each for post in touched for each in by_post[post]}
        by_post |= {post: [] for post in touched}
        for result in look.report.results:
            outcome = earlier.pop((_post_of(result), result.url), None) or Outcome(result, had_failed=False)
            by_post[_post_of(result)].append(replace(outcome, result=result))
        for (post, _), outcome in earlier.items():
            by_post[post] += [outcome] if outcome.rewrites else []  # The post has left that address.
        return [outcome for own in by_post.values() for outcome in own]


def _post_of(each: Publication | Result) -> _PostKey:
    return each.id, each.source


def _mendable_faults(result: Result) -> set[tuple[str, float | None]]:
    """Returns the faults that publishing again could mend. A retry for any other would only make duplicates."""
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
    """Runs the command. Returns its exit code, or None if it had to be ended, and the hash of its output."""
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
