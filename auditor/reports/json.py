"""Writes the JSON report, and reads it back."""

import json
import re
from dataclasses import asdict, fields, replace
from datetime import datetime
from typing import Any

from pydantic import TypeAdapter

from auditor.checks.engine.registry import KINDS
from auditor.model.discovery import Discovery
from auditor.model.results import Report, Result, View
from auditor.reports.shared_faults import shared_faults

SCHEMA = 1
_UNOBSERVED_KEYS = ("state", "reason", "detail")
# What a terminal would obey, and the `##[` that GitHub's runner would.
_OBEYED = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]|(?<=##)\\[")


def render(report: Report) -> str:
    return dumps(_report_data(report))


def dumps(data: object) -> str:
    text = json.dumps(data, indent=2, ensure_ascii=False, default=datetime.isoformat)
    return _OBEYED.sub(lambda found: f"\\u{ord(found[0]):04x}", text) + "\n"


def parse(text: str) -> Report:
    """Reads a JSON report. Raises `ValueError` for anything that is not a report of this schema."""
    data = json.loads(text, object_hook=_with_kind)
    if not isinstance(data, dict) or data.get("schema") != SCHEMA:
        raise ValueError
    return TypeAdapter(Report).validate_python(data)


def _with_kind(fields: dict[str, Any]) -> dict[str, Any]:
    if "kind" not in fields or "severity" not in fields:
        return fields
    if str(fields["kind"]) not in KINDS:
        raise ValueError
    return fields | {"kind": KINDS[fields["kind"]]}


def _report_data(report: Report) -> dict[str, Any]:
    return {
        "schema": SCHEMA,
        "summary": asdict(report.summary),
        "calendar": report.calendar,
        "shard": report.shard and asdict(report.shard),
        "warnings": list(report.warnings),
        "skipped": [asdict(each) for each in report.skipped],
        "unlisted": list(report.unlisted),
        "sites": [asdict(each) for each in report.sites],
        "shared": [
            {
                "id": each.id,
                "statement": each.statement,
                "cause": each.cause,
                "posts": [post.id for post in each.results],
            }
            for each in shared_faults(report)
        ],
        "with_links": report.with_links,
        "mended": [asdict(each) for each in report.mended],
        "narrowed": [asdict(each) for each in report.narrowed],
        "results": [result_data(each) for each in report.results],
    }


def discovery_data(discovery: Discovery) -> dict[str, Any]:
    return {"schema": SCHEMA, **asdict(discovery)}


def result_data(result: Result) -> dict[str, Any]:
    public = (field.name for field in fields(result) if not field.name.startswith("_"))
    return {name: getattr(result, name) for name in public} | {
        "checked_at": result.checked_at.isoformat(),
        "views": {name: _view_data(view) for name, view in result.views.items()},
        "not_checked_share": result.not_checked_share,
        "history": result.history and asdict(result.history, dict_factory=_public),
    }


def _public(items: list[tuple[str, Any]]) -> dict[str, Any]:
    return {name: value for name, value in items if not name.startswith("_")}


def _view_data(view: View) -> dict[str, Any]:
    if not view.observed:  # It gets no measurements, since a zero would say that text is missing.
        unproved = {"findings": [asdict(finding) for finding in view.findings]} if view.findings else {}
        return {"observed": False} | {key: getattr(view, key) for key in _UNOBSERVED_KEYS} | unproved
    data = {"observed": True} | asdict(replace(view, _evidence=None))
    left_out = ("reason", "detail", *(["excused"] if view.excused is None else []))
    return {key: value for key, value in data.items() if key not in left_out and not key.startswith("_")}
