"""The marks by which `accepted.yaml` knows a fault again. Users commit them, so they must not change either.

An id has the words before a fault in it. A mark keeps the surroundings apart, so that it outlasts an edit of them.
It also holds what the page showed, so that it covers no other fault at the same place.
"""

import re
from itertools import accumulate

from auditor.align.post import AlignedPost
from auditor.align.same_address import address_key, host_of, is_absolute
from auditor.align.words import Position
from auditor.checks.engine.elements import element_holding
from auditor.checks.engine.ids import digest, folded_words
from auditor.checks.engine.loss import Loss
from auditor.checks.engine.replacements import Replacements, trimmed
from auditor.model.accepted import Mark

_AROUND = 30  # Characters. About five words.
_REWORDINGS = ("text_changed", "code_altered")  # Another wording on the page is another fault.
_WORDING = ("text_changed", "garbled_text", "code_altered", "missing_text")  # Their `page_text` is cut or has context.
# A site does these to whatever it is given, so they are one fault whichever words they befall.
_HABITS = ("code_as_text", "code_split", "date_mismatch", "missing_alt", "structure_changed")
_UNREADABLE = ("unreadable_in_dark", "unreadable_on_phone")
_FINGERPRINT = re.compile(r"[._-](?=[a-zA-Z]*\d)[0-9a-zA-Z]{8,}(?=\.)")  # A build puts a new one into a file's name.


class Marker:
    def __init__(self, post: AlignedPost) -> None:
        self._post, self._replacements = post, Replacements(post)
        self._blocks = blocks = post.alignment.source.blocks
        self._text = " ".join(block.text for block in blocks).replace("\n", " ")
        self._offsets = [0, *accumulate(len(block.text) + 1 for block in blocks)]

    def marks_of(self, loss: Loss) -> tuple[str, ...]:
        return tuple(str(self._mark_of(part)) for part in loss.parts or (loss,))

    def _mark_of(self, loss: Loss) -> Mark:
        start, end = self._offset(loss.start), self._offset(loss.end)
        instead = loss.page_text if loss.instead is None and loss.kind in _REWORDINGS else loss.instead
        fault = digest("", folded_words(loss.subject), folded_words(instead or ""))
        size = len(folded_words(self._text[start:end])) if loss.kind == "truncated" else 1
        before, after = self._text[max(start - _AROUND, 0) : start], self._text[end : end + _AROUND]
        shown, habit = self._shown(loss), self._habit(loss)
        return Mark(
            fault,
            size,
            digest("", before)[:3],
            digest("", after)[:3],
            digest("", loss.subject.split(), shown, self._replacements.of_lost_words(loss)),
            digest("", habit) if habit else "",
        )

    def _offset(self, position: Position) -> int:
        return self._offsets[position[0]] + max(position[1], 0)

    def _shown(self, loss: Loss) -> str:
        """What the page shows of the fault, without what differs between nights, builds and previews."""
        text = loss.page_text or ""
        if loss.kind in ("link_changed", "canonical_mismatch"):
            return self._address(loss.shown or text, may_be_canonical=loss.kind == "link_changed")
        if loss.shown is not None:
            return loss.shown
        if loss.instead is not None:
            return loss.instead
        if loss.kind in _WORDING:
            return self._replacements.in_its_block(loss)
        if loss.kind in ("broken_card", "broken_embed", "broken_image", "unstyled"):
            return _FINGERPRINT.sub("", text.rpartition("/")[2])
        if loss.kind == "broken_link":  # Its subject has the address, and `link_changed` says if the page has another.
            return ""
        return self._address(text) if is_absolute(text) else trimmed(text)

    def _address(self, address: str, *, may_be_canonical: bool = False) -> str:
        """The site's own host is left out, since a preview has another. A built folder's page names it as canonical."""
        snapshot = self._post.snapshot
        own = (snapshot.final_url, *(snapshot.document.metadata.canonicals if may_be_canonical else ()))
        key, host = address_key(address), host_of(address)
        return key.removeprefix(host) if host in map(host_of, own) else key

    def _habit(self, loss: Loss) -> tuple[str, ...]:
        """What the site does, and to which sort of part. It is empty unless any such part would fare the same."""
        first, last = self._blocks[loss.start[0]], self._blocks[loss.end[0]]
        part = "" if loss.header_line else "code" if first.is_code else element_holding(first, last) or "text"
        if loss.kind in _HABITS:
            return part, "with text" if loss.page_text else ""
        if loss.kind == "author_mismatch":
            return "author", loss.page_text or ""
        if loss.kind == "canonical_mismatch":
            return "host", self._shown(loss).partition("/")[0], "named" if loss.page_text else ""
        if loss.kind in _UNREADABLE and loss.shown in ("clipped", "faint") and part.endswith(("code", "table")):
            return part, loss.shown
        if loss.kind == "missing_text" and part.startswith("raw HTML") and part != "raw HTML block":
            return () if self._replacements.of_lost_words(loss) else (part,)
        return ()
