"""Reads a calendar from comma-, semicolon- or tab-separated text."""

import csv
import io
import re
from pathlib import Path

from auditor.calendar.options import ReadingOptions
from auditor.calendar.sheets.cells import Cell, Sheet
from auditor.calendar.sheets.columns import MAX_ROWS_ABOVE_HEADER, find_header
from auditor.calendar.sheets.posts import tree_of
from auditor.errors import InputError
from auditor.inputs.files import decode
from auditor.inputs.tree import Tree
from auditor.platform_files import load_platforms

_DELIMITERS = ",;\t|"


def read(path: Path, data: bytes, options: ReadingOptions) -> Tree:
    text = decode(data, path, remedy="Save it as “CSV UTF-8”, or as .xlsx.")
    if stated := re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE):  # Excel obeys this line, and shows no row for it.
        return tree_of(path, [_sheet(path, text[stated.end() :], stated[1])], options)
    platforms = load_platforms(path.parent).by_name

    def keys_in_header(delimiter: str) -> int:
        return find_header(_top_of_sheet(path, text, delimiter), options, platforms)[0]

    return tree_of(path, [_sheet(path, text, max(_DELIMITERS, key=keys_in_header))], options)


def _top_of_sheet(path: Path, text: str, delimiter: str) -> Sheet:
    """Reads the first rows, each line alone, since quotes need not pair up under a delimiter on trial."""
    sheet = Sheet(path)
    for number, line in enumerate(io.StringIO(text), 1):
        _put_row(sheet, number, next(csv.reader([line[: csv.field_size_limit()]], delimiter=delimiter)))
        if len(sheet.rows) > MAX_ROWS_ABOVE_HEADER:
            break
    return sheet


def _sheet(path: Path, text: str, delimiter: str) -> Sheet:
    sheet, number = Sheet(path), 0
    # Google Sheets writes tab-separated cells as they are, so there a title may start with a quotation mark.
    has_bare_quotes = delimiter == "\t" and re.search(r'(?m)(?:^|\t)"[^"\t\n]*"[^"\t\n]', text)
    quote = None if has_bare_quotes else '"'
    rows = csv.reader(io.StringIO(text), delimiter=delimiter, quotechar=quote, skipinitialspace=True, strict=True)
    try:
        for number, row in enumerate(rows, 1):
            _put_row(sheet, number, row)
    except csv.Error as error:
        raise InputError(
            f"{path}:A{number + 1}: this row cannot be read ({error}). "
            'A cell that starts with " must end with one, and one inside it is written "".'
        ) from None
    return sheet


def _put_row(sheet: Sheet, number: int, texts: list[str]) -> None:
    for column, text in enumerate(texts):
        if text:
            is_link = text.lstrip().upper().startswith("=HYPERLINK(")
            sheet.put(number, column, Cell(formula=text) if is_link else Cell(text))
