"""The tags `raw` and `endraw`, between which a template engine leaves other tags as they are typed."""

import re

RAW_TAG = r"\{%-?\s*(?P<end>end)?raw\s*-?%\}"


def raw_lines(text: str) -> set[int]:
    """Returns the numbers of the lines from each `raw` tag to its `endraw`, in which tags are shown as typed."""
    lines: set[int] = set()
    line, counted, opened = 1, 0, None
    for tag in re.finditer(RAW_TAG, text):
        line += text.count("\n", counted, tag.start())
        counted = tag.start()
        if tag["end"] and opened:
            lines.update(range(opened, line + 1))
        opened = None if tag["end"] else opened or line
    return lines
