"""HTML as authors write it, in a file of its own or inside Markdown."""

import re

from auditor.markup.elements import EMBEDS, KNOWN, UNREAD

SWALLOWING = (EMBEDS | UNREAD) - {"head", "rp", "rt"}
_START_TAG = re.compile(r"<([A-Za-z][\w:.-]*)([^<>]*)(>?)")
_END_TAG = re.compile(r"</([A-Za-z][\w:.-]*)")
_FLAGS = re.compile(
    r"(?:\s+(?:allowfullscreen|async|autoplay|checked|controls|defer|disabled|download|hidden|loop|markdown"
    r"|muted|noshade|nowrap|open|playsinline|reversed|selected|data-[\w-]+))*\s*"
)


def closed_tags(text: str) -> frozenset[str]:
    return frozenset(name.lower() for name in _END_TAG.findall(text))


def number_tags(html: str, first_line: int, closed: frozenset[str]) -> str:
    """Give each start tag its line, and turn into text what only looks like a tag.

    The author of `List<String>` or `a <b and c> d` means the words, and a platform that drops them has lost them.
    """
    line, counted = first_line, 0

    def rewrite(tag: re.Match[str]) -> str:
        nonlocal line, counted
        line += html.count("\n", counted, tag.start())
        counted = tag.start()
        name, rest, end = tag.groups()
        # Left open, these would swallow the rest of the source, and then nothing of it could be missed.
        if name.lower() in SWALLOWING and name.lower() not in closed:
            return f"<{name} data-line={line} {rest}></{name}>" if "=" in rest else "&lt;" + tag[0][1:]
        if _is_tag(name.lower(), rest, closed) and (end or "=" in rest):
            return f"<{name} data-line={line} {rest}{end}"
        return "&lt;" + tag[0][1:]

    return _START_TAG.sub(rewrite, html)


def _is_tag(name: str, rest: str, closed: frozenset[str]) -> bool:
    if "=" in rest or rest.endswith("/"):
        return True
    if name in KNOWN:
        return bool(_FLAGS.fullmatch(rest)) or len(rest.split()) < 2
    return name in closed
