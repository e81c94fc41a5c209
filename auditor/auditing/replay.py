"""Judges the posts of a recording again, with no site and no browser."""

import errno
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from auditor.auditing.judge import Judge
from auditor.auditing.recording import Recording
from auditor.checks.copies import BROKEN_FEED
from auditor.errors import InputError
from auditor.model.evidence import RecordedPost, RecordedView
from auditor.model.results import Report, Result, View
from auditor.model.settings import Settings
from auditor.model.snapshot import REFUSALS
from auditor.platform_files import Platform
from auditor.sources.source import read_source

_FAULTS_OF_A_NAME = (errno.EEXIST, errno.ENOTDIR, errno.EISDIR, errno.ENAMETOOLONG)


def replay(recording: Recording, *, keeps_evidence: bool = False, explains: bool = False) -> Report:
    report = recording.report()
    settings = Settings(strict=recording.strict, keeps_evidence=keeps_evidence, explains=explains)

    def replayed(result: Result) -> Result:
        with recording.errors_as_damage(result.position):
            if not (post := recording.post(result.position)):
                return result
            with judge_of(post, settings) as judge:
                return judge_again(result, post.views, judge)

    return replace(report, results=tuple(map(replayed, report.results)))


@contextmanager
def judge_of(post: RecordedPost, settings: Settings) -> Iterator[Judge]:
    """Yields a judge for the post. Its files are written out meanwhile, since a source may be read again."""
    with tempfile.TemporaryDirectory() as scratch:
        root, publication = Path(scratch), post.publication
        try:
            (root / ".git").mkdir()  # Nothing above a repository is ever read.
            for name, data in post.files.items():
                (root / name).parent.mkdir(parents=True, exist_ok=True)
                (root / name).write_bytes(data)
        except OSError as error:
            if error.errno in _FAULTS_OF_A_NAME:
                raise
            raise InputError(f"{scratch}: cannot hold the recorded sources ({error.strerror}). Set TMPDIR.") from None
        publication = replace(publication, path=publication.path and root / publication.path)
        platforms = {
            view.snapshot.platform: Platform(markdown=view.renders_markdown).model_copy(
                update={"unrendered": view.unrendered}
            )
            for view in post.views.values()
        }
        yield Judge(publication, read_source(publication), platforms, replace(settings, is_preview=post.is_preview))


def judge_again(result: Result, views: dict[str, RecordedView], judge: Judge) -> Result:
    """Judges the recorded views again. A view for which no page was recorded stays as it was."""
    in_reading_order = sorted(views, key=lambda name: name != "anonymous")
    judged: dict[str, View] = {}
    for name in in_reading_order:
        judged[name] = judge.recorded_view(views[name], is_stranger=name == "anonymous", page=judged.get("anonymous"))
    for name, earlier in result.views.items():
        if name in judged and (of_site := tuple(each for each in earlier.findings if each.kind == BROKEN_FEED)):
            judged[name] = replace(judged[name], findings=(*of_site, *judged[name].findings))
        if name in judged and earlier.reason in REFUSALS and judged[name].reason is earlier.reason:
            judged[name] = earlier  # It names the remedy for the run that was recorded.
    return judge.concluded(replace(result, views=result.views | judged))
