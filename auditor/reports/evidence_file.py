"""The file beside a shard's JSON report, which carries the texts and pictures to `merge`.

The JSON report itself stays small and holds no whole texts, so that it is safe to keep and to pass round.
"""

from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from pydantic import ConfigDict, TypeAdapter, ValidationError

from auditor.errors import InputError
from auditor.inputs.files import read_bytes
from auditor.model.evidence import Evidence
from auditor.model.results import Report, Result, evidence_of

SUFFIX = ".evidence"
_MAX_BYTES = 500_000_000  # A failing post takes about 100 kB, so this is 5,000 of them in one shard.


@dataclass(frozen=True)
class _Entry:
    id: str
    url: str
    checked_at: datetime  # A file that an earlier run left behind then matches nothing.
    view: str
    evidence: Evidence


def _adapter() -> TypeAdapter[list[_Entry]]:
    return TypeAdapter(list[_Entry], config=ConfigDict(ser_json_bytes="base64", val_json_bytes="base64"))


def evidence_path(report_path: Path) -> Path:
    return report_path.with_suffix(SUFFIX)


def dump_evidence(report: Report) -> str:
    entries = [
        _Entry(result.id, result.url, result.checked_at, name, evidence)
        for result in report.results
        for name, view in result.views.items()
        if (evidence := evidence_of(view))
    ]
    unstored = {"__all__": {"evidence": {"screenshot": {"legible_words"}}}}
    return _adapter().dump_json(entries, exclude=unstored, exclude_defaults=True).decode()


def with_evidence(report: Report, path: Path) -> Report:
    try:
        entries = _adapter().validate_json(read_bytes(path, _MAX_BYTES))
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
