"""Finds a sheet's header, and decides which column holds which key, from its header, its cells and `--column`."""

import re
from collections.abc import Callable, Container
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from auditor.calendar.address_names import Meaning, meaning_of, names_a_place, platform_in, says_it_is_live, words_of
from auditor.calendar.options import ReadingOptions
from auditor.calendar.sheets import cells
from auditor.calendar.sheets.cells import (
    Cell,
    Row,
    Sheet,
    access_of,
    addresses_shown,
    column_of,
    letters_of,
    names_a_paywall,
)
from auditor.errors import InputError
from auditor.inputs.tree import Position, Problem
from auditor.model.publication import KEYS, Access, Via, Views
from auditor.sources.source import SUFFIXES

MAX_ROWS_ABOVE_HEADER = 50
_LONGEST_HEADER = 80  # Characters. A longer text is a note to the sheet's users.

# For each key, patterns for its header, the likeliest first. A header is matched as lower-case words.
_USUAL: dict[str, tuple[str, ...]] = {key.name: (key.name.replace("_", " "),) for key in KEYS if key.name != "url"} | {
    "id": ("id", "post id"),
    "title": (
        "(final|published) (title|headline)",
        "((post|article|blog|blog post|content) )?(title|headline)",
        "((post|article) )?name",
    ),
    "date": (
        "(publish|published|publishing|publication|pub|post|posting|go live|live|release) ?date( time)?",
        "date (published|posted|of publication)|(published|posted|publish)( on| at)?|go live",
        "date( time)?",
        "(scheduled|planned)( publish)?( date| for| on)?",
    ),
    "source": (
        "source( file| path)?",
        "((post|markdown|md|word|local) )?(file ?(name|path)?|files|path)",
        "markdown|md|document|doc|docx|manuscript|(final )?draft( file)?|attachments?|files media",
    ),
    "status": ("((post|publish|publishing|content) )?status", "state|stage|list name", "published|live|done"),
    "access": (
        "access( level| tier)?|acc[eè]s|acces+o|zugang|zugriff",
        "visibility|paywall(ed)?|members only|paid",
        "((member(ship)?|subscription|content) )?tiers?|membership|premium|gated",
    ),
    "platform": ("platform", "channel"),
    # A label names a row that has no source yet. It is not expected on the page, as a title is.
    "label": ("working title|card name|topic|idea|task( name)?|subject|post|article",),
}
COLUMN_KEYS = ("url", *_USUAL)

# Under such a header, "Paid" is said of the writer or of an advertisement.
_OTHER_PAYMENTS = re.compile(
    r"\b(invoic|payment|pay\b|fee|billing|promot|sponsor|campaign|ads?\b|traffic|distribution)"
)


def plain(header: str) -> str:
    """Reduces a header to its words, so that `Publish Date (UTC)` and `publish_date` are one."""
    return " ".join(words_of(re.sub(r"\([^()]*\)", " ", header[:_LONGEST_HEADER])))


def rank(key: str, header: str) -> int | None:
    """Ranks how likely the header is to mean this key, from 0 for the likeliest. Returns None if it cannot."""
    words = plain(header)
    return next((n for n, pattern in enumerate(_USUAL[key]) if re.fullmatch(pattern, words)), None)


def is_named(header: str, wanted: str) -> bool:
    return header.casefold().split() == wanted.casefold().split()


def find_header(sheet: Sheet, options: ReadingOptions, platforms: Container[str]) -> tuple[int, int]:
    """Returns how many keys the header names, and its row's number. Both are 0 if no row looks like one."""
    best = 0, 0
    for number in islice(sorted(sheet.rows), MAX_ROWS_ABOVE_HEADER + 1):
        keys = _keys_named(sheet.rows[number], options, platforms)
        if keys & {"url", "source"} and len(keys) > best[0]:
            best = len(keys), number
    return best


def _keys_named(row: Row, options: ReadingOptions, platforms: Container[str]) -> set[str]:
    if any(map(addresses_shown, row.values())):
        return set()
    keys = set()
    for header in {cell.text for cell in row.values() if len(cell.text) <= _LONGEST_HEADER}:
        keys |= {key for key, wanted in options.columns if wanted and is_named(header, wanted)}
        if meaning_of(header, platforms) is Meaning.THE_POST:
            keys.add("url")
        else:
            keys |= {key for key in _USUAL if rank(key, header) is not None}
    # A title above the header, such as "Blog" or "Medium posts", is alone in its row.
    return keys if len(row) > 1 or keys == {"source"} else set()


@dataclass(eq=False)
class Column:
    index: int
    header: str
    position: Position  # The header's.
    cells: Row = field(default_factory=dict)  # Those that are not blank, by row.

    @cached_property
    def addresses(self) -> dict[int, list[str]]:
        found = {row: cells.addresses_in(cell) for row, cell in self.cells.items()}
        return {row: each for row, each in found.items() if each and not all(map(cells.is_workspace, each))}

    def __str__(self) -> str:
        return f"“{self.header}” ({self.position.column})" if self.header else f"column {self.position.column}"

    def option(self, key: str) -> str:
        is_plain = re.fullmatch(r"[\w .,/&()-]+", self.header)
        return f'--column "{key}={self.header}"' if is_plain else f"--column {key}={self.position.column}"


def columns_of(sheet: Sheet, header_row: int) -> list[Column]:
    header = sheet.rows[header_row]
    columns = {index: Column(index, "", Position(header_row, letters_of(index))) for index in header}
    for number, row in sorted(sheet.rows.items()):
        repeats_header = all(row.get(index, Cell()).text == cell.text for index, cell in header.items())
        for index, written in row.items() if number > header_row and not repeats_header else ():
            if index not in columns:
                columns[index] = Column(index, "", Position(header_row, letters_of(index)))
            if not cells.is_blank(cell := cells.with_formula_read(written, sheet)):
                columns[index].cells[number] = cell
    for index, cell in header.items():
        columns[index].header = " ".join(cell.text.split())
    return [columns[index] for index in sorted(columns)]


class ChosenColumns:
    """The columns that were taken, and what the user should be told about the others."""

    def __init__(self, columns: list[Column], options: ReadingOptions, platforms: Container[str]) -> None:
        self.by_key: dict[str, Column] = {}
        self.urls: list[Column] = []
        self.problems: list[Problem] = []
        self.warnings: list[Problem] = []
        self._columns, self._platforms = columns, platforms
        self._take_given(options)
        given = {key for key, _ in options.columns}
        if "url" not in given:
            self._choose_urls()
        for key in COLUMN_KEYS:
            if key not in given and key != "url":
                self._choose(key)
        if "source" in self.by_key and "body" not in given:
            self.by_key.pop("body", None)
        if "url" not in given:
            self._consider_other_addresses()
        if "access" not in given:
            self._consider_other_access()

    def __str__(self) -> str:
        taken = [*(("url", column) for column in self.urls), *self.by_key.items()]
        return ", ".join(f"{key} from {column}" for key, column in sorted(taken, key=lambda each: each[1].index))

    def _free(self) -> list[Column]:
        return [each for each in self._columns if each not in self.urls and each not in self.by_key.values()]

    def _take_given(self, options: ReadingOptions) -> None:
        for key, wanted in options.columns:
            if key not in COLUMN_KEYS:
                raise InputError(f"--column: {key[:80]!r} is not a known key. Use one of {', '.join(COLUMN_KEYS)}.")
            if not wanted:
                continue
            named = [each for each in self._columns if is_named(each.header, wanted)]
            if not named and re.fullmatch("[A-Z]{1,3}", wanted):
                named = [each for each in self._columns if each.index == column_of(wanted)]
            if len(named) != 1:
                known = ", ".join(map(str, named or self._columns))
                problem = f"{'several columns are' if named else 'no column is'} called {wanted[:80]!r}"
                self.problems.append(
                    (self._columns[0].position, f"--column: {problem}. Give the header or letter of one of {known}.")
                )
            elif key == "url":
                self.urls.append(named[0])
            else:
                self.by_key[key] = named[0]

    def _choose_urls(self) -> None:
        named = [each for each in self._free() if meaning_of(each.header, self._platforms) is Meaning.THE_POST]
        # "Published" may head dates or ticks, and "Medium" kinds of content. "Live link" heads nothing but addresses.
        named = [each for each in named if each.addresses or (_says_address(each) and not _links_to_work(each))]
        places = [each for each in named if names_a_place(each.header, self._platforms)]
        rivals = [each for each in named if each not in places]
        rivals = [each for each in rivals if each.addresses] or rivals
        rivals = [each for each in rivals if says_it_is_live(each.header)] or rivals
        for other in rivals[1:]:
            first = rivals[0].addresses
            if any(first.get(row, each) != each for row, each in other.addresses.items()):
                self._complain_of_rivals("url", rivals[0], other, " Give both to audit both.")
        self.urls = sorted([*places, *rivals], key=lambda each: each.index)

    def _choose(self, key: str) -> None:
        ranks = {each: place for each in self._free() if (place := rank(key, each.header)) is not None}
        fits = self._fitting(key)
        found = [each for each in ranks if key == "status" or any(map(fits, each.cells.values()))]
        if key == "source" and not found:
            found = [each for each in self._free() if _holds_sources(each)] or list(ranks)
        if key == "source" and len(found) > 1:
            found = [each for each in found if _holds_sources(each)] or found
        best = [each for each in found if ranks.get(each, 0) == min(ranks.get(other, 0) for other in found)]
        if best:
            self.by_key[key] = best[0]
        for other in best[1:]:
            if key != "label" and other.cells != best[0].cells:
                self._complain_of_rivals(key, best[0], other)

    def _fitting(self, key: str) -> Callable[[Cell], object]:
        """Returns a test that some cell passes if its column holds this key. "Views" mostly counts readers."""
        tests: dict[str, Callable[[Cell], object]] = {
            "source": cells.file_in,
            "date": lambda cell: re.search(r"\d\d", cell.text),
            "access": lambda cell: access_of(cell.text),
            "platform": lambda cell: platform_in(cell.text, self._platforms),
            "views": lambda cell: "_".join(words_of(cell.text)) in list(Views),
            "via": lambda cell: cell.text.lower() in list(Via),
            "profile": lambda cell: not cells.addresses_in(cell),
        }
        return tests.get(key, bool)

    def _consider_other_addresses(self) -> None:
        """Reports addresses in a column that was not taken, unless its header says what they are."""
        others = [
            each
            for each in self._free()
            if each.addresses and meaning_of(each.header, self._platforms) is not Meaning.SOMETHING_ELSE
        ]
        has_urls = any(each.addresses for each in self.urls)
        title = self.by_key.get("title") or self.by_key.get("label")
        if not has_urls and not others and title and title.addresses:
            linked = {row: Cell(link=addresses[0]) for row, addresses in title.addresses.items()}
            self.urls.append(Column(title.index, title.header, title.position, linked))
        for each in others:
            text = f"{each} holds addresses, which are not audited. If they are the posts', pass {each.option('url')}"
            text += "".join(f" {taken.option('url')}" for taken in self.urls if taken.addresses)
            (self.warnings if has_urls else self.problems).append((each.position, f"{text}."))

    def _consider_other_access(self) -> None:
        """Reports a column that may mark paid posts, since one audited as public passes when it leaks."""
        taken = self.by_key["access"].cells if "access" in self.by_key else {}
        restricted = {row for row, cell in taken.items() if access_of(cell.text) is Access.RESTRICTED}
        for column in self._free():
            paid = {row for row, cell in column.cells.items() if names_a_paywall(cell.text)}
            holds_access = 2 * sum(bool(access_of(cell.text)) for cell in column.cells.values()) >= len(column.cells)
            seems_to_restrict = paid - restricted and holds_access
            is_not_understood = not taken and column.cells and rank("access", column.header) == 0
            if is_not_understood or (seems_to_restrict and not _OTHER_PAYMENTS.search(plain(column.header))):
                problem = f"{column} may say who can read a post. If it does, pass {column.option('access')}"
                problem += ", and write Free or Paid in it" if is_not_understood else ""
                otherwise = self.by_key["access"].option("access") if taken else "--column access="
                self.problems.append((column.position, f"{problem}. If not, pass {otherwise} instead."))

    def _complain_of_rivals(self, key: str, first: Column, second: Column, more: str = "") -> None:
        problem = f"both {first} and {second} could hold the post's {key}."
        same_header = is_named(first.header, second.header)
        first_way, second_way = (
            f"--column {key}={each.position.column}" if same_header else each.option(key) for each in (first, second)
        )
        self.problems.append((second.position, f"{problem} Choose with {first_way} or {second_way}.{more}"))


def _says_address(column: Column) -> bool:
    return bool(re.search("url|link|address", column.header, re.IGNORECASE))


def _links_to_work(column: Column) -> bool:
    return any(cells.addresses_in(cell) or cells.file_in(cell) for cell in column.cells.values())


def _holds_sources(column: Column) -> bool:
    names = [name for cell in column.cells.values() if (name := cells.file_in(cell))]
    return 2 * sum(name.lower().endswith(SUFFIXES) for name in names) > len(column.cells)
