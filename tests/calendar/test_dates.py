from datetime import UTC, date, datetime

import pytest

from auditor.inputs.dates import DateOrder, order_shown_by, parse_date


@pytest.mark.parametrize(
    "written",
    [
        "2026-07-25", "2026/7/25", "25.07.2026", "25. 7. 2026", "7/25/2026", "7/25/26", "25-Jul-26", "25JUL2026", "20260725",
        "July 25th, 2026", "25th of July 2026", "Sat, 25 Jul 2026", "Saturday 25 July 2026", "2026 Jul. 25",
        "July 25, 2026 → July 27, 2026", "7/25/2026 3:30pm", "July 25, 2026 at 9 a.m.",
    ],
)  # fmt: skip
def test_days_as_people_write_them(written):
    assert parse_date(written).date() == date(2026, 7, 25)


@pytest.mark.parametrize(
    "written",
    [
        "2026-07-25T10:00:00Z", "2026-07-25t10:00:00.000z", "2026-07-25 12:00:00 +0200", "2026-07-25 10:00 UTC", "1784973600",
        "Sat, 25 Jul 2026 10:00:00 GMT", "July 25, 2026 11:00\u202fAM (GMT+1)", "July 25, 2026 3:30 PM (GMT+5:30)",
        "July 25, 2026 12:00 AM (UTC−10)", "25/07/2026 6:00 EDT", "Sat Jul 25 2026 12:00:00 GMT+0200 (Central European Summer Time)",
    ],
)  # fmt: skip
def test_moments_as_programs_write_them(written):
    assert parse_date(written) == datetime(2026, 7, 25, 10, tzinfo=UTC)


@pytest.mark.parametrize(
    ("written", "cause"),
    [("03/04/2026", "day or the month first"), ("26-07-25", "year first or last"), *((each, "must be a date") for each in ("March 4", "31/02/2026", "25 Jul 2026 10:00 IST", "soon"))],
)  # fmt: skip
def test_what_is_no_single_moment_is_refused(written, cause):
    with pytest.raises(ValueError, match=cause):
        parse_date(written)


@pytest.mark.parametrize(
    ("others", "order"),
    [(["13/04/2026"], "dmy"), (["4/13/26 9:00 AM", "2026-04-13"], "mdy"), (["12/04/2026"], None), (["13/04/2026", "04/13/2026"], None)],
)  # fmt: skip
def test_other_dates_show_the_order_only_if_they_agree(others, order):
    assert order_shown_by(["03/04/2026", *others]) == order


def test_a_stated_order_is_never_turned_round():
    assert parse_date("03/04/2026", DateOrder.MDY).date() == date(2026, 3, 4)
    with pytest.raises(ValueError, match="must be a date"):
        parse_date("25/07/2026", DateOrder.MDY)
