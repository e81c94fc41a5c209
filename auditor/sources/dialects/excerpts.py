"""Picks the part of a file that an include asks for."""

import re


def line_range(text: str, first: str, last: str) -> str:
    """Lines count from 1, and an empty bound is the file's own."""
    return "\n".join(text.split("\n")[max(int(first or 1), 1) - 1 : int(last) if last else None])


def region(text: str, start: str, end: str) -> str | None:
    """Returns the lines between the first that matches `start` and the next that matches `end`."""
    lines = text.split("\n")
    first = next((number for number, line in enumerate(lines, 1) if re.search(start, line)), None)
    if first is None:
        return None
    last = next((number for number in range(first, len(lines)) if re.search(end, lines[number])), None)
    return "\n".join(lines[first:last])


def without_lines(text: str | None, pattern: str) -> str | None:
    return text and "\n".join(line for line in text.split("\n") if not re.search(pattern, line))
