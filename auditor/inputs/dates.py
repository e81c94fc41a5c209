"""Dates as people and their programs write them. One that could mean two days is refused."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, time, timedelta, timezone
from enum import StrEnum, auto

_LONGEST = 100  # Characters. A weekday, a date, a time and a zone's full name take about 80.
_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
# Hours east of UTC. Names that stand for several zones, such as IST, are left out; CST is the American one.
_ZONES = {
    "z": 0,
    "ut": 0,
    "utc": 0,
    "gmt": 0,
    "wet": 0,
    "west": 1,
    "bst": 1,
    "cet": 1,
    "cest": 2,
    "eet": 2,
    "eest": 3,
    "est": -5,
    "edt": -4,
    "cst": -6,
    "cdt": -5,
    "mst": -7,
    "mdt": -6,
    "pst": -8,
    "pdt": -7,
    "jst": 9,
    "aest": 10,
    "aedt": 11,
    "nzst": 12,
    "nzdt": 13,
}

_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_TIME = re.compile(
    r"(?:(?<=\d)t|,? (?:at |@ ?)?)(?P<hour>\d\d?)(?=:| ?[ap]\.?m)"
    r"(?::(?P<minute>\d\d)(?::(?P<second>\d\d)(?P<fraction>\.\d+)?)?)? ?(?:(?P<half>[ap])\.?m\.?)? ?(?P<zone>.*)"
)
_OFFSET = re.compile(r"\(?(?:gmt|utc)? ?([+-])(\d\d?)(?::?(\d\d))?\)?(?: \(?[a-z ]+\)?)?")
_YEAR_FIRST = re.compile(r"(\d{4})[-/.] ?(\d\d?)[-/.] ?(\d\d?)\.?")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)[-/.] ?(\d{4}|\d\d)\.?")
_NAMED_MONTH = tuple(
    re.compile(layout.format(d=r"(?P<day>\d\d?)", m="(?P<month>[a-z]{3,9})", y=r"(?P<year>\d{4}|\d\d)"))
    for layout in ("{d} ?{m} ?{y}", "{m} {d} {y}", r"(?=\d{{4}}){y} {m} {d}")
)


class DateOrder(StrEnum):
    DMY = auto()
    MDY = auto()


class AmbiguousDateError(ValueError):
    pass


def parse_date(written: str, order: DateOrder | None = None) -> datetime:
    """Parses a date. With no zone it is in local time, and with no time it is the start of the day."""
    text = _plain(written)
    try:
        moment = _parse(text, order)
        return moment if moment.tzinfo else moment.astimezone()
    except AmbiguousDateError:
        raise
    except (ValueError, OverflowError, OSError):
        example = {None: "", DateOrder.DMY: " or 02/07/2026", DateOrder.MDY: " or 07/02/2026"}[order]
        raise ValueError(f"must be a date such as 2026-07-02{example}, and {written[:80]!r} is not one") from None


def order_shown_by(dates: Iterable[str]) -> DateOrder | None:
    """Returns the order that a date such as 25/07/2026 shows, unless another of the dates shows the opposite."""
    found = (_YEAR_LAST.fullmatch(_TIME.sub("", _plain(each))) for each in dates)
    orders = {_order_of(int(each[1]), int(each[3])) for each in found if each and not _may_start_with_year(each)}
    orders.discard(None)
    return orders.pop() if len(orders) == 1 else None


def _plain(written: str) -> str:
    start_of_range = written[:_LONGEST].partition("→")[0]  # Notion writes a range with an arrow.
    return _WEEKDAY.sub("", " ".join(start_of_range.lower().replace("\N{MINUS SIGN}", "-").split()))


def _parse(text: str, order: DateOrder | None) -> datetime:
    if re.fullmatch(r"\d{10}", text):
        return datetime.fromtimestamp(int(text))
    with suppress(ValueError):  # It is not in ISO 8601, and the other spellings follow.
        return datetime.fromisoformat(re.sub(r"^(\d{4})[/.](\d\d)[/.]", r"\1-\2-", text).upper())
    clock = _TIME.search(text)
    day = _day(text[: clock.start()] if clock else text, order)
    return datetime.combine(day, _time(clock) if clock else time())


def _day(text: str, order: DateOrder | None) -> date:
    if found := _YEAR_FIRST.fullmatch(text):
        return date(*map(int, found.groups()))
    if found := _YEAR_LAST.fullmatch(text):
        first, second = int(found[1]), int(found[3])
        if not order and _may_start_with_year(found):
            raise _ambiguous(text, "the year first or last")
        order = order or _order_of(first, second)
        if not order and first != second and max(first, second) <= len(_MONTHS):
            raise _ambiguous(text, "the day or the month first")
        day, month = (second, first) if order is DateOrder.MDY else (first, second)
        return date(_year(found[4]), month, day)
    words = " ".join(re.sub(r"(?<=\d)(?:st|nd|rd|th)\b|\bof\b|[,./-]", " ", text).split())
    for layout in _NAMED_MONTH:
        if found := layout.fullmatch(words):
            month = next((n for n, name in enumerate(_MONTHS, 1) if name.startswith(found["month"])), 0)
            return date(_year(found["year"]), month, int(found["day"]))
    raise ValueError


def _order_of(first: int, second: int) -> DateOrder | None:
    if (first > len(_MONTHS)) == (second > len(_MONTHS)):
        return None
    return DateOrder.DMY if first > second else DateOrder.MDY


def _may_start_with_year(found: re.Match[str]) -> bool:
    """Whether a date such as 26-07-25 may be in ISO's order, with a short year."""
    return found[2] == "-" and len(found[1]) == len(found[4]) and int(found[3]) <= len(_MONTHS)


def _ambiguous(text: str, how: str) -> AmbiguousDateError:
    return AmbiguousDateError(f"is ambiguous: {text!r} could have {how}. Write it as YYYY-MM-DD")


def _year(digits: str) -> int:
    return int(digits) if len(digits) == 4 else datetime.strptime(digits, "%y").year


def _time(clock: re.Match[str]) -> time:
    hour = int(clock["hour"])
    if clock["half"]:
        hour = hour % 12 + (12 if clock["half"] == "p" else 0)
    microsecond = int(float(clock["fraction"] or 0) * 10**6)
    return time(hour, int(clock["minute"] or 0), int(clock["second"] or 0), microsecond, _zone(clock["zone"]))


def _zone(text: str) -> timezone | None:
    if not text:
        return None
    if found := _OFFSET.fullmatch(text):
        offset = timedelta(hours=int(found[2]), minutes=int(found[3] or 0))
        return timezone(-offset if found[1] == "-" else offset)
    if text.strip("()") in _ZONES:
        return timezone(timedelta(hours=_ZONES[text.strip("()")]))
    raise ValueError
