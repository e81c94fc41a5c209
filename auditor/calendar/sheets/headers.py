"""Knows the usual headers of an editorial calendar, and finds the row that holds them."""

import re
from collections.abc import Container
from itertools import islice

from auditor.calendar.address_names import Meaning, meaning_of, words_of
from auditor.calendar.options import ReadingOptions
from auditor.calendar.sheets.cells import addresses_shown
from auditor.calendar.sheets.sheet import Row, Sheet
from auditor.model.publication import KEYS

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


def plain(header: str) -> str:
    """`Publish Date (UTC)`, `publish_date` and `📅 Publish date*` are one header."""
    return " ".join(words_of(re.sub(r"\([^()]*\)", " ", header[:_LONGEST_HEADER])))


def rank(key: str, header: str) -> int | None:
    """How likely the header is to mean this key, from 0 for the likeliest. None if it does not."""
    words = plain(header)
    return next((n for n, pattern in enumerate(_USUAL[key]) if re.fullmatch(pattern, words)), None)


def is_named(header: str, wanted: str) -> bool:
    return header.casefold().split() == wanted.casefold().split()


def find_header(sheet: Sheet, options: ReadingOptions, platforms: Container[str]) -> tuple[int, int]:
    """How many keys the header names, and its row's number. Both are 0 if no row looks like one."""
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
