"""Joins the shards' JSON reports. A missing shard is refused, since its posts would pass unseen.

Each shard's texts and pictures travel in a file beside its JSON report, so that the report itself is safe to share.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from pydantic import ValidationError

from auditor.errors import InputError
from auditor.inputs.files import decode, read_bytes
from auditor.inputs.validation import list_adapter
from auditor.model.evidence import Evidence
from auditor.model.faults import faults_in
from auditor.model.results import Report, Result, Verdict, evidence_of
from auditor.reports import embedded_run, json

EVIDENCE_SUFFIX = ".evidence"
_MAX_BYTES = 500_000_000  # Of one file. A failing post has about 100 kB of evidence, so a shard may have 5,000.


def merge_reports(paths: Sequence[Path], *, needs_evidence: bool = False) -> Report:
    # A pattern such as `shards/*` names the evidence files too.
    paths = [path for path in paths if path.suffix != EVIDENCE_SUFFIX] or paths
    reports = [read_report(path) for path in paths]
    if needs_evidence:
        reports = list(map(_add_evidence, reports, paths))
    shards = [report.shard for report in reports if report.shard]
    if len({shard.count for shard in shards}) > 1 or 0 < len(shards) < len(reports):
        raise InputError("These reports are not the shards of one run. Give those made with the same --shard I/N.")
    given = Counter(shard.index for shard in shards)
    count = shards[0].count if shards else 0
    if wrong := [index for index in range(1, count + 1) if given[index] != 1]:
        faults = (f"Shard {index}/{count} is {'given twice' if given[index] else 'missing'}." for index in wrong[:20])
        raise InputError(*(f"{fault} Give each shard's report once." for fault in faults))
    results = sorted((result for report in reports for result in report.results), key=lambda result: result.position)
    if len({(result.id, result.url) for result in results}) < len(results):
        raise InputError("Two of these reports have a result for the same publication. Give each report once.")
    return Report(
        results=tuple(results),
        skipped=tuple(each for report in reports for each in report.skipped),
        warnings=tuple(dict.fromkeys(each for report in reports for each in report.warnings)),
        unlisted=tuple(dict.fromkeys(each for report in reports for each in report.unlisted)),
        calendar=reports[0].calendar,
        sites=tuple(dict.fromkeys(each for report in reports for each in report.sites)),
        with_links=reports[0].with_links,
        mended=tuple(sorted({each for report in reports for each in report.mended})),
        narrowed=tuple(sorted({each for report in reports for each in report.narrowed})),
    )


def _add_evidence(report: Report, path: Path) -> Report:
    if (beside := path.with_suffix(EVIDENCE_SUFFIX)).exists():
        report = _with_evidence(report, beside)
    has_evidence = any(evidence_of(view) for result in report.results for view in result.views.values())
    if has_evidence or not any(map(_has_something_to_show, report.results)):
        return report
    why = "is from another run" if beside.exists() else "was not beside it"
    warning = (
        f"The posts of {path.name} have no texts or pictures here, because {beside.name} {why}. "
        "An audit with --shard and --report FILE.json writes both files."
    )
    return replace(report, warnings=(*report.warnings, warning))


def _has_something_to_show(result: Result) -> bool:
    has_text = any(view.coverage for view in result.views.values())
    return result.verdict is Verdict.EXPOSED or (has_text and any(faults_in(result, name) for name in result.views))


def read_report(path: Path) -> Report:
    """Reads a JSON report, or the one that an HTML report holds."""
    try:
        text = decode(read_bytes(path, _MAX_BYTES), path)
        return json.parse(embedded_run.extract(text, _MAX_BYTES) if text.lstrip().startswith("<") else text)
    except (ValueError, RecursionError):
        raise InputError(f"{path}: is not a JSON report of the auditor's. Make it with --report FILE.json.") from None


@dataclass(frozen=True)
class _Entry:
    id: str
    url: str
    checked_at: datetime  # A file that an earlier run left behind then matches nothing.
    view: str
    evidence: Evidence


def dump_evidence(report: Report) -> str:
    entries = [
        _Entry(result.id, result.url, result.checked_at, name, evidence)
        for result in report.results
        for name, view in result.views.items()
        if (evidence := evidence_of(view))
    ]
    unstored = {"__all__": {"evidence": {"screenshot": {"legible_words"}}}}
    return list_adapter(_Entry).dump_json(entries, exclude=unstored, exclude_defaults=True).decode()


def _with_evidence(report: Report, path: Path) -> Report:
    try:
        entries = list_adapter(_Entry).validate_json(read_bytes(path, _MAX_BYTES))
    except ValidationError:
        raise InputError(
            f"{path}: is damaged, or from another version of the auditor. Delete it to merge without it."
        ) from None
    found = {(each.id, each.url, each.checked_at, each.view): each.evidence for each in entries}

    def completed(result: Result) -> Result:
        key = result.id, result.url, result.checked_at
        views = {name: replace(view, _evidence=found.get((*key, name))) for name, view in result.views.items()}
        return replace(result, views=views)

    return replace(report, results=tuple(map(completed, report.results)))
