"""Reads the words that editors use for a post's status and its access."""

import re
from enum import Enum, auto

from auditor.calendar.address_names import words_of
from auditor.model.publication import Access


class Status(Enum):
    OUT = auto()  # Any status that is not known counts as this one, so that no post escapes the audit by it.
    SCHEDULED = auto()
    NOT_OUT = auto()


_OUT = re.compile(r"(?<!not )(?<!be )(?<!go )(?<!yet )\b(published|live|posted)\b")
_NOT_OUT = re.compile(
    r"(ideas?|backlog|pitch(ed)?|planned|planning|assigned|to ?do|not started|doing|wip|outline|outlining"
    r"|research(ing)?|(first |final )?draft(s|ing|ed)?|writing|editing|review|pending|approved|ready( (to|for) .*)?"
    r"|(in|needs|under|awaiting|pending|for) (progress|review|approval)"
    r"|(on )?hold|blocked|cancell?ed|killed|dropped|rejected|unpublished"
    r"|not (yet )?(published|live|posted)|to (be published|publish)|no|false)"
)
_FOR_PAYING_READERS = "restricted|premium|gated|paywall(ed)?|(only )?(paid|(paid )?(member|subscriber)s?)( only)?"
_ACCESS = {
    Access.PUBLIC: re.compile("public|free|everyone|open|no|false"),
    Access.RESTRICTED: re.compile(f"{_FOR_PAYING_READERS}|private|yes|true"),
}


def status_of(text: str) -> Status:
    words = " ".join(word for word in words_of(text) if not word.isdecimal())  # Boards number their lists.
    if _OUT.search(words):
        return Status.OUT
    if words in ("scheduled", "queued"):
        return Status.SCHEDULED
    return Status.NOT_OUT if _NOT_OUT.fullmatch(words) else Status.OUT


def names_a_paywall(text: str) -> bool:
    """Unlike "Yes", such a word speaks of access under any header."""
    return bool(re.fullmatch(_FOR_PAYING_READERS, " ".join(words_of(text))))


def access_of(text: str) -> Access | None:
    words = " ".join(words_of(text))
    return next((access for access, pattern in _ACCESS.items() if pattern.fullmatch(words)), None)
