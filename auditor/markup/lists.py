"""Works out the number or bullet that a browser draws before each list item."""

from collections.abc import Mapping
from dataclasses import dataclass

from auditor.markup.elements import number_in
from auditor.model.document import BULLET

_LISTS = ("ol", "ul", "menu")


@dataclass(slots=True)
class _OpenList:
    is_numbered: bool
    counts_down: bool
    next_number: int


class ListMarkers:
    """The parser tells it of each block-level element, in order."""

    def __init__(self) -> None:
        self._open: list[_OpenList] = []

    def open(self, tag: str, attributes: Mapping[str, str]) -> str:
        """Returns the element's marker, which is empty unless it is an item whose marker is known."""
        if tag in _LISTS:
            self._open.append(_OpenList(tag == "ol", "reversed" in attributes, number_in(attributes, "start", 1)))
        if tag != "li" or not self._open:
            return ""
        current = self._open[-1]
        number = number_in(attributes, "value", current.next_number)
        current.next_number = number + 1
        if current.counts_down or "data-custom-marker" in attributes:
            return ""
        return str(number) if current.is_numbered else BULLET

    def close(self, tag: str) -> None:
        if tag in _LISTS:
            self._open.pop()
