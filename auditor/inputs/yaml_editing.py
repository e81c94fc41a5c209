"""Changes a user's YAML file in place, so that its comments, order and layout stay."""

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode


class Edit(NamedTuple):
    offset: int
    text: str
    replaces: int = 0  # How many characters.


class YamlText:
    """Its methods only describe edits, so the nodes' offsets hold until `edited` makes them all."""

    def __init__(self, text: str) -> None:
        self._newline = "\r\n" if "\r\n" in text else "\n"
        self._text = text if text.endswith("\n") or not text else text + self._newline
        self.root: Node | None = yaml.compose(self._text, yaml.BaseLoader)

    def edited(self, edits: Iterable[Edit]) -> str:
        pieces, start = [], 0
        for edit in sorted(edits, key=lambda edit: edit.offset):
            pieces += [self._text[start : edit.offset], edit.text.replace("\n", self._newline)]
            start = edit.offset + edit.replaces
        return "".join(pieces) + self._text[start:]

    def set_key(self, mapping: MappingNode, key: str, written: str) -> Edit:
        if old := value_of(mapping, key):
            start, end = old.start_mark.index, old.end_mark.index
            return Edit(start, f" {written}" if is_empty(old) else written, end - start)
        if mapping.flow_style:
            return Edit(mapping.value[-1][1].end_mark.index, f", {key}: {written}")
        indent = " " * mapping.value[0][0].start_mark.column
        return Edit(self._end_of(mapping), f"{indent}{key}: {written}\n")

    def append(self, sequence: SequenceNode, items: Iterable[str]) -> Edit:
        if not sequence.flow_style:
            line = self._text[self._text.rfind("\n", 0, sequence.value[0].start_mark.index) + 1 :][:200]
            dash = len(line) - len(line.lstrip()) if line.lstrip().startswith("-") else sequence.start_mark.column
            return Edit(self._end_of(sequence), _block_items(items, dash))
        if sequence.value:
            return Edit(sequence.value[-1].end_mark.index, "".join(f", {item}" for item in items))
        return Edit(sequence.end_mark.index - 1, ", ".join(items))

    def append_mappings(self, key: str, mappings: Iterable[Sequence[str]]) -> Edit:
        """To the list under a top-level key, which is made if need be. A mapping is its `key: value` lines."""
        sequence = value_of(self.root, key)
        if isinstance(sequence, SequenceNode) and sequence.flow_style:
            return self.append(sequence, (f"{{{', '.join(lines)}}}" for lines in mappings))
        if isinstance(sequence, SequenceNode):
            return self.append(sequence, map("\n".join, mappings))
        block = _block_items(map("\n".join, mappings), 2)
        return Edit(self._end_of(sequence), block) if sequence else Edit(len(self._text), f"{key}:\n{block}")

    def _end_of(self, node: Node) -> int:
        """The start of the line after a node's last value. Comments below that belong to what follows."""
        end = _last_offset(node)
        return end if self._text[end - 1] == "\n" else self._text.index("\n", end) + 1


def value_of(node: Node | None, key: str) -> Node | None:
    pairs = node.value if isinstance(node, MappingNode) else ()
    return next((value for name, value in pairs if str(name.value).strip().lower() == key), None)


def is_empty(node: Node) -> bool:
    return bool(node.start_mark.index == node.end_mark.index)


def scalar(text: str) -> str:
    """Plain where that is safe in a list in brackets too, and otherwise in quotes."""
    is_plain = text[:1].isalpha() and all(sign.isalnum() or sign in "/.-_:%" for sign in text) and text[-1] != ":"
    return text if is_plain and yaml.safe_load(text) == text else json.dumps(text, ensure_ascii=False)


def _last_offset(node: Node) -> int:
    if isinstance(node, ScalarNode) or getattr(node, "flow_style", False):
        return int(node.end_mark.index)
    # An alias has the marks of its anchor, which stands earlier, so its key is the later of the two.
    last = node.value[-1]
    return max(map(_last_offset, last)) if isinstance(node, MappingNode) else _last_offset(last)


def _block_items(items: Iterable[str], column: int) -> str:
    indent = " " * column
    return "".join(indent + "- " + item.replace("\n", f"\n{indent}  ") + "\n" for item in items)
