"""A post on several pages, under a theme that links them."""

import pytest

from tests.real.publishing import outcome
from tests.support.posts import paragraphs, render

pytestmark = [pytest.mark.platforms, pytest.mark.usefixtures("folder")]

FIRST, SECOND, THIRD = ("\n\n".join(paragraphs(3, seed)) for seed in range(3))
BREAK = "\n\n<!--nextpage-->\n\n"
SOURCE = BREAK.join([FIRST, SECOND, THIRD])


@pytest.mark.parametrize(
    ("pages", "expected"),
    [
        ([FIRST, SECOND, THIRD], ("complete", [])),
        ([FIRST, THIRD], ("incomplete", ["missing_text"] * 3)),
        ([FIRST, SECOND], ("incomplete", ["truncated"])),
    ],
    ids=["whole", "a page lost", "the last page lost"],
)
def test_every_page_is_read(classic_wordpress, pages, expected):
    assert outcome(classic_wordpress.publish(BREAK.join(map(render, pages))), SOURCE) == expected
