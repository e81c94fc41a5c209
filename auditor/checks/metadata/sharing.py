"""Checks what a page says of itself where it is shared: its picture, its date and its author."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from auditor.align.post import AlignedPost
from auditor.align.words import keys_of
from auditor.checks.engine.check import Check, Loss, quote, whole_post_loss
from auditor.checks.links.local_addresses import allowing_for_preview
from auditor.checks.links.relative import resolve
from auditor.model.findings import Kind, Severity
from auditor.model.observations import Answer, Outcome
from auditor.urls import origin_of

BROKEN_CARD = Kind(
    "broken_card",
    Severity.WARNING,
    meaning="The picture that is shown where the page is shared answers 404 or 410, or is no picture",
    remedy="Upload the picture, or correct its address in the front matter or the theme.",
)
DATE_MISMATCH = Kind(
    "date_mismatch",
    Severity.WARNING,
    meaning="The date in the page's metadata or byline is more than a day from every date in the front matter",
    remedy="Set the post's date on the platform, or let the theme read it from the front matter.",
)
AUTHOR_MISMATCH = Kind(
    "author_mismatch",
    Severity.WARNING,
    meaning="The page's metadata or byline names another author, and the front matter's appears nowhere",
    remedy="Set the post's author on the platform, or let the theme read it from the front matter.",
)

_DAY = re.compile(r"\b(\d{4})[-/](\d\d?)[-/](\d\d?)(?!\d)")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DAY_IN_WORDS = re.compile(  # The day stands before the month's name or after it.
    rf"\b(?:(\d\d?)\w{{0,2}}\.? )?({'|'.join(_MONTHS)})[a-z]*[.,]?(?: (\d\d?)[a-z]{{0,2}})?,? (\d{{4}})\b"
)
_DATE_KEY = re.compile(r"(?:date[-_]?)?published|date|pub(?:lish(?:ed)?)?[-_]?(?:date|at|on|time|datetime)")
_NAME_FIELD = re.compile(r"""\bname['"]?\s*[:=]\s*(.+?)(?=\s+(?:- )?[\w-]+:|[,}]|$)""")
_BETWEEN_NAMES = re.compile(r"[\[\],;&]|(?:^| )- | and ")
_FULL_NAME = re.compile(r"[^\W\d_a-z][\w.'’-]*(?: [\w.'’-]+){1,4}")  # A handle or a key may stand for any name.


def cards_of(post: AlignedPost) -> list[str]:
    """Returns the addresses of the pictures that are shown where the page is shared."""
    written = post.snapshot.document.metadata.cards if post.alignment.partners else ()
    return list(filter(origin_of, (resolve(address, post)[0] for address in written)))


def _find(post: AlignedPost) -> Iterator[Loss]:
    if post.alignment.partners:
        yield from (*_dead_card(post), *_other_date(post), *_other_author(post))


def _dead_card(post: AlignedPost) -> Iterator[Loss]:
    for address in cards_of(post):
        answer = post.snapshot.links.get(address)
        if answer and answer.picture and answer.picture.problem:
            answer = Answer(Outcome.BROKEN, f"the server's reply {answer.picture.problem}")
        if answer and allowing_for_preview(answer, "", address, post).outcome is Outcome.BROKEN:
            message = f"The picture for sharing the post is gone: {answer.cause}"
            yield whole_post_loss(BROKEN_CARD, message, page_text=address.partition("?")[0])
            return


def _other_date(post: AlignedPost) -> Iterator[Loss]:
    """Yields a loss if the page's date is over a day from each in the front matter. Time zones move a date by one."""
    front_matter, metadata = post.expected.front_matter, post.snapshot.document.metadata
    own = _days_in(" ".join(value for key, value in front_matter.items() if _DATE_KEY.fullmatch(key)))
    written = _days_in(" ".join(front_matter.values()))

    def differs(shown: list[date]) -> bool:
        return bool(own and shown) and all(abs((one - other).days) > 1 for one in written for other in shown)

    if differs(shown := _days_in(" ".join(metadata.dates))):
        place = "metadata"
    elif differs(shown := _days_in(metadata.byline_date)) and not _is_another_days_time(shown[0], own[0], post):
        place = "byline"
    else:
        return
    message = f"The source is dated {own[0]}, and the page's {place} gives another day"
    yield whole_post_loss(DATE_MISMATCH, message, str(own[0]), page_text=str(shown[0]))


def _is_another_days_time(shown: date, own: date, post: AlignedPost) -> bool:
    """Whether the <time> is part of the post's text, or the page shows the right day beside it."""
    has_time = any(markup.text.startswith("<time") for markup in post.expected.document.markup)
    if has_time or any(shown in _days_in(block.text) for block in post.alignment.source.blocks):
        return True
    texts = [each.block.text for each in post.whole_page if str(own.year) in each.block.text]
    if shown.year != own.year:  # Then the numbers of the day and the year tell it, in any language.
        return any(re.search(rf"(?<!\d)0?{own.day}(?!\d)", text) for text in texts)
    return any(own in _days_in(text) for text in texts)


def _days_in(text: str) -> list[date]:
    in_words = (
        (year, _MONTHS.index(month) + 1, before or after)
        for before, month, after, year in _DAY_IN_WORDS.findall(text.lower())
    )
    days = []
    for year, month, day in (*_DAY.findall(text), *in_words):
        with suppress(ValueError):
            days.append(date(int(year), int(month), int(day)))
    return days


def _other_author(post: AlignedPost) -> Iterator[Loss]:
    """Yields a loss if the page names an author and none of the source's. Many themes show only the first of them."""
    front_matter = post.expected.front_matter
    names = _names_in(front_matter.get("author") or front_matter.get("authors", ""))
    said = [each for each in post.snapshot.document.metadata.authors if not origin_of(each)]
    if said and names and all(map(_FULL_NAME.fullmatch, names)):
        author = ", ".join(names)
        shown = {*keys_of(" ".join(said)), *(key for block in post.whole_page for key in block.keys)}
        if shown.isdisjoint(key for key in keys_of(author) if key[1:]):
            message = f"The source's author is {quote(author)}, and the page names another"
            yield whole_post_loss(AUTHOR_MISMATCH, message, author, page_text=said[0])


def _names_in(field: str) -> list[str]:
    """Returns the names in a field that holds one name, a list of names, or records that each have a `name`."""
    names = (name.strip(" \"'") for name in _NAME_FIELD.findall(field) or _BETWEEN_NAMES.split(field))
    return list(filter(None, names))


CHECK = Check(_find, (BROKEN_CARD, DATE_MISMATCH, AUTHOR_MISMATCH))
