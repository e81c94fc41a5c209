"""Keeps the latest report in .auditor/last-run.json, from which `auditor accept` takes its findings."""

from dataclasses import replace
from pathlib import Path

from auditor.errors import InputError
from auditor.inputs.files import write_file
from auditor.model.results import Report, Result
from auditor.reports import json

_NAME = ".auditor/last-run.json"
_FOLDERS_DOWN = 3


def last_run_path(folder: Path) -> Path:
    return folder / _NAME


def keep_last_run(folder: Path, report: Report) -> None:
    """Raises `OSError`. As in the history, the page's own words are left out."""
    path = last_run_path(folder)
    if not path.parent.exists():
        path.parent.mkdir(exist_ok=True)
        write_file(path.with_name(".gitignore"), "*\n")
    write_file(path, json.render(replace(report, results=tuple(map(_without_page_text, report.results)))), private=True)


def find_last_run() -> Path:
    """The newest at or just below the current folder, since a calendar may lie in a folder of its own."""
    paths = (path for depth in range(_FOLDERS_DOWN) for path in Path().glob("*/" * depth + _NAME))
    if not (newest := max(paths, key=lambda path: path.stat().st_mtime_ns, default=None)):
        raise InputError("No audit has been kept here. Run one without --no-history, or pass --from REPORT.json.")
    return newest


def is_found_from_here(folder: Path) -> bool:
    here, folder = Path.cwd().resolve(), folder.resolve()
    return folder.is_relative_to(here) and len(folder.relative_to(here).parts) < _FOLDERS_DOWN


def folder_of(path: Path, report: Report) -> Path:
    """Where a report's sources are named from: its calendar's folder, or else the current one."""
    if path.as_posix().endswith(_NAME):
        return path.parent.parent
    return Path(report.calendar).parent if report.calendar else Path()


def _without_page_text(result: Result) -> Result:
    views = {
        name: replace(view, excused=None, findings=tuple(replace(each, page_text=None) for each in view.findings))
        for name, view in result.views.items()
    }
    return replace(result, views=views)
