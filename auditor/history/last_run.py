"""Keeps the latest run's report in .auditor/last-run.json, where `auditor accept` finds it."""

from dataclasses import replace
from pathlib import Path

from auditor.errors import InputError
from auditor.inputs.files import make_ignored_folder, write_file
from auditor.model.findings import Finding
from auditor.model.results import Report, Result
from auditor.reports import json

_NAME = ".auditor/last-run.json"
_FOLDERS_DOWN = 3


def last_run_path(folder: Path) -> Path:
    return folder / _NAME


def fuller_run_path(folder: Path) -> Path:
    return last_run_path(folder).with_name("fuller-run.json")


def keep_last_run(folder: Path, report: Report, *, is_partial: bool = False) -> None:
    """Saves the report without the page's own words, as the history does. Raises `OSError`.

    A run of only some posts keeps the fuller run before it, so that the ids which that printed can still be accepted.
    """
    path, fuller = last_run_path(folder), fuller_run_path(folder)
    make_ignored_folder(path.parent)
    if not is_partial:
        fuller.unlink(missing_ok=True)
    elif path.exists() and not fuller.exists():
        path.replace(fuller)
    write_file(path, json.render(replace(report, results=tuple(map(_without_page_text, report.results)))), private=True)


def find_last_run() -> Path:
    """Finds the newest saved run in or just below the current folder, where a calendar may lie."""
    if not (runs := saved_runs()):
        raise InputError(
            "No audit was found here. Run one without --no-history, or name a JSON or HTML report with --from."
        )
    return runs[0]


def saved_runs() -> list[Path]:
    """Lists the saved runs in and just below the current folder, the newest first."""
    paths = (path for depth in range(_FOLDERS_DOWN) for path in Path().glob("*/" * depth + _NAME))
    return sorted(paths, key=lambda path: path.stat().st_mtime_ns, reverse=True)


def is_found_from_here(folder: Path) -> bool:
    """Whether `saved_runs` looks in this folder."""
    here, folder = Path.cwd().resolve(), folder.resolve()
    return folder.is_relative_to(here) and len(folder.relative_to(here).parts) < _FOLDERS_DOWN


def folder_of(path: Path, report: Report) -> Path:
    """Returns the folder to which a report's sources are relative: its calendar's, or else the current one."""
    if path.as_posix().endswith(_NAME):
        return path.parent.parent
    return Path(report.calendar).parent if report.calendar else Path()


def _without_page_text(result: Result) -> Result:
    def stripped(finding: Finding) -> Finding:
        return replace(finding, page_text=None, rewrite=finding.rewrite and replace(finding.rewrite, shown=None))

    views = {
        name: replace(view, excused=None, findings=tuple(map(stripped, view.findings)))
        for name, view in result.views.items()
    }
    return replace(result, views=views)
