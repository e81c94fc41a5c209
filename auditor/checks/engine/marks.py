"""The marks by which `accepted.yaml` knows a fault again. Users commit them, so they must not change either.

An id has the words before a fault in it. A mark keeps the surroundings apart, so that it outlasts an edit of them.
"""

from collections.abc import Sequence
from itertools import accumulate

from auditor.align.words import Position
from auditor.checks.engine.ids import digest, folded_words
from auditor.checks.engine.loss import Loss
from auditor.model.accepted import Mark
from auditor.model.document import Block

_AROUND = 30  # Characters. About five words.
_REWORDINGS = ("text_changed", "code_altered")  # Another wording on the page is another fault.


class Marker:
    def __init__(self, blocks: Sequence[Block]) -> None:
        """`blocks` are the source's."""
        self._text = " ".join(block.text for block in blocks).replace("\n", " ")
        self._offsets = [0, *accumulate(len(block.text) + 1 for block in blocks)]

    def marks_of(self, loss: Loss) -> tuple[str, ...]:
        return tuple(str(self._mark_of(part)) for part in loss.parts or (loss,))

    def _mark_of(self, loss: Loss) -> Mark:
        start, end = self._offset(loss.start), self._offset(loss.end)
        instead = loss.page_text if loss.instead is None and loss.kind in _REWORDINGS else loss.instead
        fault = digest("", folded_words(loss.subject), folded_words(instead or ""))
        size = len(folded_words(self._text[start:end])) if loss.kind == "truncated" else 1
        around = (self._text[max(start - _AROUND, 0) : start], self._text[end : end + _AROUND])
        return Mark(fault, size, *(digest("", text)[:3] for text in around))

    def _offset(self, position: Position) -> int:
        return self._offsets[position[0]] + max(position[1], 0)
