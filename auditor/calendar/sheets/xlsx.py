"""Reads a calendar from an Excel workbook, which Google Sheets and LibreOffice also write."""

import warnings
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lxml import etree

from auditor.calendar.options import ReadingOptions
from auditor.calendar.sheets.cells import MAX_CELLS, Cell, Sheet, too_many_cells
from auditor.calendar.sheets.posts import tree_of
from auditor.inputs.archives import damaged, read_xml_members, repacked
from auditor.inputs.tree import Tree

if TYPE_CHECKING:
    from openpyxl import Workbook

_Members = dict[str, etree._Element]


def read(path: Path, data: bytes, options: ReadingOptions) -> Tree:
    members = read_xml_members(data, path, ".xlsx")
    try:
        _check_ranges(members, path)
        values = _workbook(members, formulas=False)
        has_formulas = any(root.find(".//{*}f") is not None for root in members.values())
        formulas = _workbook(members, formulas=True) if has_formulas else values
    except (KeyError, IndexError, ValueError, TypeError, OSError):  # openpyxl has no error of its own for these.
        raise damaged(path, ".xlsx") from None
    return tree_of(path, [_sheet(path, each, formulas[each.title]) for each in values.worksheets], options)


def _check_ranges(members: _Members, path: Path) -> None:
    """Refuses merged or linked ranges that are too large, since openpyxl makes an object for each cell."""
    from openpyxl.utils import range_boundaries

    count = 0
    for root in members.values():
        for element in root.iter("{*}mergeCell", "{*}hyperlink"):
            left, top, right, bottom = (each or 1 for each in range_boundaries(element.get("ref", "A1")))
            count += (abs(right - left) + 1) * (abs(bottom - top) + 1)
    if count > MAX_CELLS:
        raise too_many_cells(path)


def _workbook(members: _Members, *, formulas: bool) -> "Workbook":
    from openpyxl import load_workbook  # It is slow to load, and most calendars are not workbooks.

    # Drawings and comments are cut loose, because their pictures and shapes are not among the members.
    for name, root in members.items():
        for relation in list(root) if name.startswith("xl/worksheets/_rels/") else ():
            if not relation.get("Type", "").endswith("/hyperlink"):
                root.remove(relation)
        if name.startswith("xl/worksheets/"):
            etree.strip_elements(root, "{*}legacyDrawing", "{*}tableParts")
    with warnings.catch_warnings():
        # openpyxl warns of what it would lose in saving the file, such as drop-down lists.
        warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")
        return load_workbook(repacked(members), data_only=not formulas, keep_links=False)


def _sheet(path: Path, values: Any, formulas: Any) -> Sheet:
    sheet = Sheet(path, values.title, is_hidden=values.sheet_state != "visible")
    # The public ways to walk a sheet create every cell up to the last one that has a format, which may be billions.
    for (row, column), cell in values._cells.items():
        written = formulas._cells[row, column]
        formula = str(getattr(written.value, "text", written.value)) if written.data_type == "f" else ""
        # A script may save a formula without its result. Such a cell has no type, unlike one whose result is empty.
        is_uncomputed = formula and cell.value is None and cell.data_type == "n" and "HYPERLINK(" not in formula.upper()
        sheet.put(row, column - 1, Cell(formula if is_uncomputed else _text(cell.value), _link(cell), formula))
    for merged in values.merged_cells.ranges:
        if merged.min_col == merged.max_col:
            sheet.fill_down(merged.min_row, merged.min_col - 1, merged.max_row)
    return sheet


def _text(value: object) -> str:
    if isinstance(value, datetime):  # Days are stored as fractions, which come back a little off.
        return (value + timedelta(seconds=0.5) if value.microsecond else value).isoformat(timespec="seconds")
    if isinstance(value, date):
        return value.isoformat()
    return "" if value is None else str(value)


def _link(cell: Any) -> str:
    if not (link := cell.hyperlink) or not link.target:
        return ""
    return f"{link.target}#{link.location}" if link.location else str(link.target)
