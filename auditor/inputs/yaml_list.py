"""Cuts a YAML file that is one list into its items, so that they can be changed without losing a comment."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import yaml

_OPENING = ("<block sequence start>", "<block mapping start>", "[", "{")
_CLOSING = ("<block end>", "]", "}")
_COMMENT = re.compile(r"#.*")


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
    """`text` is valid YAML, and is a list or empty. A list in brackets is left to be written as one with dashes."""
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
    """Each with its offset. They lie between the tokens, and on the first line of a `|` or `>` text."""
    done = 0
    for token in scanned:
        start = token.start_mark.index
        stop = text.index("\n", start) if getattr(token, "style", None) in ("|", ">") else start
        yield from ((found.start(), found[0].rstrip()) for found in _COMMENT.finditer(text, done, stop))
        done = max(done, token.end_mark.index)
