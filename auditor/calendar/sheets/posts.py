"""Makes the tree of a calendar from the sheets of a spreadsheet: one post for each row."""

import re
from collections.abc import Container, Sequence
from pathlib import Path

from auditor.calendar.address_names import platform_in
from auditor.calendar.options import ReadingOptions
from auditor.calendar.sheets import cells
from auditor.calendar.sheets.cells import Cell, PostRow, Sheet, Status, access_of, status_of
from auditor.calendar.sheets.columns import (
    MAX_ROWS_ABOVE_HEADER,
    ChosenColumns,
    Column,
    columns_of,
    find_header,
    is_named,
)
from auditor.errors import InputError
from auditor.inputs.dates import AmbiguousDateError, parse_date
from auditor.inputs.tree import Bare, Items, Keys, Position, Problem, Tree
from auditor.platform_files import load_platforms

_ROWS_NAMED = 10  # A note lists this many rows, and counts the others.
# A row with such a title, and with no file or address, is not even a planned post.
_NOT_A_TITLE = re.compile(r"\W*|((sub|grand )?totals?|sum):?", re.IGNORECASE)


def tree_of(path: Path, sheets: Sequence[Sheet], options: ReadingOptions) -> Tree:
    platforms = load_platforms(path.parent).by_name
    sheet, header_row = _choose_sheet(path, sheets, options, platforms)
    choice = ChosenColumns(columns_of(sheet, header_row), options, platforms)
    if not choice.problems and not choice.by_key.keys() & {"source", "body"}:
        problem = "no column names the posts' files. Add one called `File`, or pass --column source=HEADER."
        choice.problems.append((Position(header_row, "A"), problem))
    Tree(path, None).refuse(choice.problems)
    rows = _RowReader(sheet, choice, platforms)
    posts, calendar = Items(), Keys()
    for number in sorted({number for column in (*choice.urls, *choice.by_key.values()) for number in column.cells}):
        if post := rows.post(number):
            posts.add(post, Position(number, "A"))
    calendar.add("posts", posts, Position(header_row, "A"))
    where = f"{path}, sheet “{sheet.name}”" if len(sheets) > 1 else path
    notes = [f"{where}: took {choice}."]
    if held := rows.held_back:
        more = f" and {len(held) - _ROWS_NAMED} more" if len(held) > _ROWS_NAMED else ""
        notes.append(
            f"{where}: skipped for their status, though they have a URL: {', '.join(held[:_ROWS_NAMED])}{more}."
        )
    return Tree(path, calendar, rows.problems, tuple(notes), tuple(choice.warnings))


def _choose_sheet(
    path: Path, sheets: Sequence[Sheet], options: ReadingOptions, platforms: Container[str]
) -> tuple[Sheet, int]:
    if options.sheet is None or not any(each.name for each in sheets):
        offered = [each for each in sheets if not each.is_hidden]
    elif not (offered := [each for each in sheets if is_named(each.name, options.sheet)]):
        raise InputError(f"{path}: has no sheet called {options.sheet[:80]!r}. Give --sheet one of {_names(sheets)}.")
    headed = [(each, row) for each in offered if (row := find_header(each, options, platforms)[1])]
    filled = [(each, row) for each, row in headed if max(each.rows) > row] or headed[:1]
    if len(filled) > 1:
        names = _names([each for each, _ in filled])
        raise InputError(f"{path}: the sheets {names} each look like a calendar. Choose one with --sheet NAME.")
    if not filled:
        raise InputError(
            f"{path}: none of the first {MAX_ROWS_ABOVE_HEADER} rows is a header such as `File`, `Published URL`. "
            "Add one, or name your own with --column source=HEADER --column url=HEADER."
        )
    return filled[0]


def _names(sheets: Sequence[Sheet]) -> str:
    return ", ".join(f"“{each.name}”" for each in sheets)


class _RowReader:
    def __init__(self, sheet: Sheet, choice: ChosenColumns, platforms: Container[str]) -> None:
        self.problems: list[Problem] = []
        self.held_back: list[str] = []
        self._sheet, self._choice, self._platforms = sheet, choice, platforms

    def post(self, number: int) -> PostRow | None:
        post = PostRow()
        for key, column in self._choice.by_key.items():
            if key not in ("status", "label") and (value := self._value(key, column, number)):
                post.add(key, value, Position(number, column.position.column))
        label = self._choice.by_key.get("label")
        post.label = label.cells.get(number, Cell()).text if label else ""
        filled = [column for column in self._choice.urls if number in column.cells]
        name = post.label or post.get("title", "")
        if not filled and not post.keys() & {"source", "body"} and _NOT_A_TITLE.fullmatch(name):
            return None
        status = self._text("status", number)
        # A scheduled post that has a date is audited once that has passed, whether or not its status was updated.
        post.is_held_back = status_of(status) is Status.NOT_OUT or (
            status_of(status) is Status.SCHEDULED and not _is_date(post.get("date", ""))
        )
        post.has_address = any(number in column.addresses for column in filled)
        if post.is_held_back and post.has_address:
            self.held_back.append(f"row {number} ({status[:40]})")
        elif not post.is_held_back:
            self._add_addresses(post, filled, number)
        if not post.get("published") and "date" in post and not _is_date(post["date"]):
            del post["date"]  # An idea may be due in "Q3".
        return post

    def _text(self, key: str, number: int) -> str:
        """Returns a cell's text, even if it looks blank, since "No" or "Draft" is a value in some columns."""
        column = self._choice.by_key.get(key)
        return self._sheet.get(number, column.index).text if column else ""

    def _value(self, key: str, column: Column, number: int) -> str | None:
        if key == "title" and self._text(key, number).lower() == "false":
            return Bare("false")
        if (cell := column.cells.get(number)) is None:
            return None
        match key:
            case "source":
                return cells.file_in(cell) or cell.link or cell.text
            case "date":
                return cells.date_in(cell)
            case "access":
                return access_of(cell.text) or cell.text
            case "platform":  # A channel such as "Blog" or "Newsletter" is left to be recognised from the page.
                return platform_in(cell.text, self._platforms)
        return cell.text

    def _add_addresses(self, post: PostRow, columns: list[Column], number: int) -> None:
        found: dict[str, Position] = {}
        for column in columns:
            cell, position = column.cells[number], Position(number, column.position.column)
            addresses = cells.addresses_in(cell)
            if problem := self._problem_with(cell, addresses):
                self.problems.append((position, f"{column.header or 'the cell'} {problem}"))
            else:
                found = dict.fromkeys(addresses, position) | found
        published = Items()
        for address, position in sorted(found.items(), key=lambda each: (len(each[1].column), each[1].column)):
            published.add(address, position)
        if published:
            post.add("published", published, published.positions[0])
        if len(published) > 1:
            post.pop("platform", None)

    def _problem_with(self, cell: Cell, addresses: list[str]) -> str | None:
        if not addresses:
            is_text_file = not self._sheet.name
            hint = " A CSV file loses the link behind a text, which .xlsx and .ods keep." if is_text_file else ""
            return (
                f"holds {cell.text[:80]!r}, which is not an address. Put the post's address there, or empty it.{hint}"
            )
        if cells.link_contradicts_text(cell):
            return f"shows {cell.text[:120]!r} but links to {cell.link[:120]!r}. Correct the link, or remove it."
        if any(map(cells.is_workspace, addresses)):
            return "links to a draft or a card, not to the published post. Put the post's address there, or empty it."
        return None


def _is_date(text: str) -> bool:
    try:
        parse_date(text)
    except ValueError as error:
        return isinstance(error, AmbiguousDateError)
    return True
