"""Changes a user's YAML file in place, so that its comments, order and layout stay."""

import json
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

_OPENING = ("<block sequence start>", "<block mapping start>", "[", "{")
_CLOSING = ("<block end>", "]", "}")
_COMMENT = re.compile(r"#.*")


class Edit(NamedTuple):
    offset: int
    text: str
    replaces: int = 0  # How many characters.


class YamlText:
    """A YAML text to edit. The methods return edits and `edited` applies them, so that offsets stay valid."""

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
        """Appends mappings, each given as its lines, to the list under a top-level key. A missing list is made."""
        sequence = value_of(self.root, key)
        if isinstance(sequence, SequenceNode) and sequence.flow_style:
            return self.append(sequence, (f"{{{', '.join(lines)}}}" for lines in mappings))
        if isinstance(sequence, SequenceNode):
            return self.append(sequence, map("\n".join, mappings))
        block = _block_items(map("\n".join, mappings), 2)
        return Edit(self._end_of(sequence), block) if sequence else Edit(len(self._text), f"{key}:\n{block}")

    def _end_of(self, node: Node) -> int:
        """Returns the start of the line after a node's last value. Comments below that belong to what follows."""
        end = _last_offset(node)
        return end if self._text[end - 1] == "\n" else self._text.index("\n", end) + 1


def value_of(node: Node | None, key: str) -> Node | None:
    pairs = node.value if isinstance(node, MappingNode) else ()
    return next((value for name, value in pairs if str(name.value).strip().lower() == key), None)


def is_empty(node: Node) -> bool:
    return bool(node.start_mark.index == node.end_mark.index)


def scalar(text: str) -> str:
    """Writes text as a YAML value, in quotes unless it is safe without them even in a list in brackets."""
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


class Item(NamedTuple):
    above: str  # The comments and blank lines before it.
    text: str  # Its own lines. An item of a list in brackets has none.
    comments: tuple[str, ...] = ()  # Those on its own lines.
    has_anchor: bool = False
    has_alias: bool = False


class YamlList(NamedTuple):
    head: str
    items: list[Item]
    tail: str
    indent: str  # That of the dashes.


def split_list(text: str) -> YamlList:
    """Cuts a valid YAML list into items with their comments. Items of a list in brackets keep no text."""
    text = text if text.endswith("\n") or not text else f"{text}\n"
    scanned = list(yaml.scan(text.replace("\t", " "), yaml.BaseLoader))  # Only libyaml takes a tab for a space.
    comments = list(_comments(text, scanned))

    def comments_in(start: int, end: int) -> tuple[str, ...]:
        return tuple(each for _, each in comments[bisect_left(comments, (start,)) : bisect_left(comments, (end,))])

    def as_lines(start: int, end: int) -> str:
        return "".join(f"{comment}\n" for comment in comments_in(start, end))

    groups = list(_tokens_by_item(scanned))
    is_block = bool(groups) and groups[0][0].id == "-"
    items, done, indent = [], 0, " " * groups[0][0].start_mark.column if is_block else ""
    for group in groups:
        start, end = group[0].start_mark.index, group[-1].end_mark.index
        kinds = {token.id for token in group}
        if is_block:
            start -= len(indent)
            # An indented comment below an item's last value is still that item's.
            rest = re.compile(rf".*\n(?:{indent}[ \t]+#.*\n)*").match(text, start + len(text[start:end].rstrip()))
            end = rest.end() if rest else end
        above, own = (text[done:start], text[start:end]) if is_block else (f"\n{as_lines(done, start)}", "")
        items.append(Item(above, own, comments_in(start, end), "<anchor>" in kinds, "<alias>" in kinds))
        done = end
    if not is_block:
        first = groups[0][0].start_mark.index if groups else len(text)
        items[:1] = [each._replace(above="\n") for each in items[:1]]
        return YamlList(as_lines(0, first), items, as_lines(max(done, first), len(text)), "")
    # Only the comments that touch the first item, and do not open the file, are that item's.
    head, above = re.split(r"(?m)(?=^\n(?:[ \t]*#.*\n)*\Z)|\Z", items[0].above, maxsplit=1)
    return YamlList(head, [items[0]._replace(above=above), *items[1:]], text[done:], indent)


def _tokens_by_item(scanned: Sequence[Any]) -> Iterator[list[Any]]:
    depth, group = 0, list[Any]()
    for token in scanned:
        depth -= token.id in _CLOSING
        is_between = depth == 1 and token.id in ("-", ",")
        if group and (is_between or not depth):
            yield group
            group = []
        is_comma = is_between and token.id == ","
        if depth and not is_comma and token.id != "<block end>":  # That one lies at the next token.
            group.append(token)
        depth += token.id in _OPENING


def _comments(text: str, scanned: Sequence[Any]) -> Iterator[tuple[int, str]]:
    """Yields each comment with its offset. Comments lie between tokens, and on the first line of a `|` or `>`."""
    done = 0
    for token in scanned:
        start = token.start_mark.index
        stop = text.index("\n", start) if getattr(token, "style", None) in ("|", ">") else start
        yield from ((found.start(), found[0].rstrip()) for found in _COMMENT.finditer(text, done, stop))
        done = max(done, token.end_mark.index)
