"""Checks what a page says of itself where it is shared: its picture, its date and its author."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from urllib.parse import urljoin

from auditor.align.post import AlignedPost
from auditor.align.words import keys_of
from auditor.checks.engine.check import Check
from auditor.checks.engine.loss import Loss, quote, whole_post_loss
from auditor.checks.links.previews import allowing_for_preview
from auditor.model.answers import Outcome
from auditor.model.findings import Kind, Severity
from auditor.urls import origin_of

BROKEN_CARD = Kind(
    "broken_card",
    Severity.WARNING,
    meaning="The picture that is shown where the page is shared answers 404 or 410",
    remedy="Upload the picture, or correct its address in the front matter or the theme.",
    mended_by_waiting=False,
    mended_by_republishing=False,
)
DATE_MISMATCH = Kind(
    "date_mismatch",
    Severity.WARNING,
    meaning="The date of publication in the page's metadata is more than a day from every date in the front matter",
    remedy="Set the post's date on the platform, or let the theme read it from the front matter.",
    mended_by_waiting=False,
    mended_by_republishing=False,
)
AUTHOR_MISMATCH = Kind(
    "author_mismatch",
    Severity.WARNING,
    meaning="The page's metadata names another author, and the front matter's appears nowhere",
    remedy="Set the post's author on the platform, or let the theme read it from the front matter.",
    mended_by_waiting=False,
    mended_by_republishing=False,
)

_DAY = re.compile(r"\b(\d{4})[-/](\d\d?)[-/](\d\d?)(?!\d)")
_DATE_KEY = re.compile(r"date|pub(?:lish(?:ed)?)?[-_]?(?:date|at|on|time)")
_FULL_NAME = re.compile(r"[^\W\d_a-z][\w.'’-]*(?: [\w.'’-]+){1,4}")  # A handle or a key may stand for any name.


def cards_of(post: AlignedPost) -> list[str]:
    addresses = []
    for written in post.snapshot.document.metadata.cards if post.alignment.partners else ():
        with suppress(ValueError):  # A page may hold any text as an address.
            addresses.append(urljoin(post.snapshot.final_url, written))
    return [address for address in addresses if origin_of(address)]


def _find(post: AlignedPost) -> Iterator[Loss]:
    if post.alignment.partners:
        yield from (*_dead_card(post), *_other_date(post), *_other_author(post))


def _dead_card(post: AlignedPost) -> Iterator[Loss]:
    for address in cards_of(post):
        answer = post.snapshot.links.get(address)
        if answer and allowing_for_preview(answer, "", address, post).outcome is Outcome.BROKEN:
            message = f"The picture for sharing the post is gone: {answer.cause}"
            yield whole_post_loss(BROKEN_CARD, message, page_text=address.partition("?")[0])
            return


def _other_date(post: AlignedPost) -> Iterator[Loss]:
    """Time zones move a date by a day, and a theme may take the day of the last update."""
    front_matter, said = post.expected.front_matter, post.snapshot.document.metadata.dates
    own = _days_in(" ".join(value for key, value in front_matter.items() if _DATE_KEY.fullmatch(key)))
    written, shown = _days_in(" ".join(front_matter.values())), _days_in(" ".join(said))
    if own and shown and all(abs((one - other).days) > 1 for one in written for other in shown):
        message = f"The source is dated {own[0]}, and the page's metadata gives another day"
        yield whole_post_loss(DATE_MISMATCH, message, str(own[0]), page_text=str(shown[0]))


def _days_in(text: str) -> list[date]:
    days = []
    for year, month, day in _DAY.findall(text):
        with suppress(ValueError):
            days.append(date(int(year), int(month), int(day)))
    return days


def _other_author(post: AlignedPost) -> Iterator[Loss]:
    """Many themes name the site's owner in the metadata, and the post's author in its byline."""
    author, said = post.expected.front_matter.get("author", ""), post.snapshot.document.metadata.authors
    if said and _FULL_NAME.fullmatch(author):
        shown = {*keys_of(" ".join(said)), *(key for block in post.whole_page for key in block.keys)}
        if shown.isdisjoint(key for key in keys_of(author) if key[1:]):
            message = f"The source's author is {quote(author)}, and the page names another"
            yield whole_post_loss(AUTHOR_MISMATCH, message, author, page_text=said[0])


CHECK = Check(_find, (BROKEN_CARD, DATE_MISMATCH, AUTHOR_MISMATCH))
