"""Reads YAML into a tree.

Every scalar stays the text that was typed, so `id: 007` and `title: No` mean what they say.
"""

from pathlib import Path
from typing import Any

import yaml
from yaml.composer import Composer
from yaml.resolver import BaseResolver

from auditor.errors import InputError
from auditor.inputs.files import read_text
from auditor.inputs.tree import Bare, Items, Keys, Position, Problem, Tree

MAX_NESTING = 50
MAX_VALUES = 2_000_000  # An alias counts as all that it stands for.
_CHARACTERS_A_VALUE = 100  # A long text counts as several values, or aliases could multiply it unnoticed.
_TOO_DEEP = f"is nested more than the limit of {MAX_NESTING} levels deep. Flatten it."
_NULLS = ("", "~", "null", "Null", "NULL")
_Parser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_Placed = tuple[Any, Position]


def read_yaml(path: Path, text: str | None = None) -> Tree:
    text = read_text(path) if text is None else text
    try:
        return _TreeComposer(path, text).tree()
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        raise InputError(f"{path}:{mark.line + 1 if mark else 1}: {_explain(error, text)}") from None
    except yaml.reader.ReaderError as error:
        line = text.encode()[: error.position].count(b"\n") + 1
        raise InputError(f"{path}:{line}: holds a control character, which YAML forbids. Remove it.") from None


def _explain(error: yaml.MarkedYAMLError, text: str) -> str:
    if "nesting" in str(error.problem):  # The parser reads ahead, and met a limit of its own first.
        return _TOO_DEEP
    remedy = 'Indent with spaces, and put quotes around a value that holds ": " or starts with a sign.'
    if "\N{NO-BREAK SPACE}" in text:
        remedy = f"The file has no-break spaces, as text pasted from a page does. Make them plain. {remedy}"
    return f"not valid YAML: {error.problem}. {remedy}"


class _TreeComposer(Composer, BaseResolver):
    """PyYAML's composer, with each node turned into plain data as soon as it is whole.

    The limits therefore hold before anything large is built.
    """

    def __init__(self, path: Path, text: str) -> None:
        Composer.__init__(self)
        BaseResolver.__init__(self)
        parser: Any = _Parser(text)
        self.check_event, self.peek_event, self.get_event = parser.check_event, parser.peek_event, parser.get_event
        self._path = path
        self._problems: list[Problem] = []
        self._anchored: dict[yaml.Node, tuple[Any, int]] = {}  # The data of each, and how many values it holds.
        self._depth = self._values = 0

    def tree(self) -> Tree:
        root = None
        while self.check_node():
            document: Any = self.get_node()
            data, position = document
            if root is not None and data is not None:
                raise self._error(position, "a second YAML document starts here. Remove the `---` above it.")
            root = root if data is None else data
        return Tree(self._path, root, self._problems)

    def compose_node(self, parent: Any, index: Any) -> Any:
        event = self.peek_event()
        position, values_before = Position(event.start_mark.line + 1), self._values
        if isinstance(event, yaml.AliasEvent):
            if self.anchors.get(event.anchor) not in self._anchored:
                raise self._error(
                    position, f"*{event.anchor} refers to no earlier &{event.anchor}. Define it, or add quotes."
                )
        else:
            self.anchors.pop(event.anchor, None)  # YAML lets an anchor be defined again, though PyYAML does not.
        if self._depth == MAX_NESTING and isinstance(event, yaml.CollectionStartEvent):
            raise self._error(position, _TOO_DEEP)
        self._depth += 1
        node = super().compose_node(parent, index)
        self._depth -= 1
        assert node is not None
        data, weight = self._anchored.get(node) or self._convert(node)
        self._values += weight
        if self._values > MAX_VALUES:
            raise self._error(
                position, f"has more than the limit of {MAX_VALUES:,} values once aliases are expanded. Split it."
            )
        if event.anchor:
            self._anchored[node] = (data, self._values - values_before)
        return data, position

    def _convert(self, node: yaml.Node) -> tuple[Any, int]:
        if isinstance(node, yaml.ScalarNode):
            scalar = node.value if node.style else None if node.value in _NULLS else Bare(node.value)
            return scalar, 1 + len(node.value) // _CHARACTERS_A_VALUE
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node.value), 1
        items = Items()
        for value, position in node.value:
            items.add(value, position)
        return items, 1

    def _mapping(self, pairs: list[tuple[_Placed, _Placed]]) -> Keys:
        keys = Keys()
        for (written, position), (value, _) in pairs:
            if isinstance(written, Items | Keys):
                raise self._error(
                    position, "a key must be plain text. Put quotes around a value that starts with `{` or `[`."
                )
            key = str(written).strip().lower().replace("-", "_").replace(" ", "_")
            if first := keys.positions.get(key):
                self._problems.append((position, f"`{key}` is given twice, first {first.in_words}. Keep one."))
            keys.add(key, value, position)
        if "<<" in keys:
            self._merge(keys, keys.pop("<<"), keys.positions.pop("<<"))
        return keys

    def _merge(self, keys: Keys, merged: Any, position: Position) -> None:
        for other in merged if isinstance(merged, Items) else [] if merged is None else [merged]:
            if not isinstance(other, Keys):
                raise self._error(position, "`<<` takes a mapping or a list of them. Point it at one.")
            for key in other.keys() - keys.keys():
                keys.add(key, other[key], other.positions[key])

    def _error(self, position: Position, problem: str) -> InputError:
        return InputError(f"{self._path}:{position}: {problem}")
