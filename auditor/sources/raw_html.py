"""Prepares HTML as authors write it, in a file of its own or inside Markdown, for the parser."""

import re

from auditor.markup.elements import EMBEDS, KNOWN, UNREAD
from auditor.model.syntax import Markup, Syntax
from auditor.sources.html5 import VOID

SWALLOWING = (EMBEDS | UNREAD) - {"head", "rp", "rt"}  # The text inside these is not compared.
_COMMENT = "!--"
_TAG_OR_COMMENT = re.compile(r"<!--|<\?(?!xml)|<(?P<name>[A-Za-z][\w:.-]*)(?P<rest>[^<>]*)(?P<end>>?)")
_END_TAG = re.compile(r"</([A-Za-z][\w:.-]*)")
# An attribute that hides its element. The first alternative must stand outside any quoted value.
_HIDDEN = re.compile(
    r"""^(?:[^"']|"[^"]*+"|'[^']*+')*?\shidden(?![\w-])|\sstyle=["'][^"']*display: *none"""
    r"""|\sclass=["'](?:d-none|sr-only|visually-hidden)["']"""
)
_FLAGS = re.compile(
    r"(?:\s+(?:allowfullscreen|async|autoplay|checked|controls|defer|disabled|download|hidden|loop|markdown"
    r"|muted|noshade|nowrap|open|playsinline|reversed|selected|data-[\w-]+))*\s*"
)


def closed_tags(text: str) -> frozenset[str]:
    """Returns the names that have an end tag in the text. "!--" is among them if the last comment ends."""
    comments = [_COMMENT] if text.rfind("-->") > text.rfind("<!--") else []
    return frozenset([*(name.lower() for name in _END_TAG.findall(text)), *comments])


def number_tags(
    html: str, first_line: int, closed: frozenset[str], markup: list[Markup], *, in_markdown: bool = False
) -> str:
    """Gives each start tag its line, and turns into text what only looks like a tag. Real tags are added to `markup`.

    The author of `List<String>` or `a <b and c> d` means the words, and a platform that drops them has lost them.
    """
    line, counted, comment_end = first_line, 0, 0
    last_comment_end = html.rfind("-->")

    def rewrite(tag: re.Match[str]) -> str:
        nonlocal line, counted, comment_end
        if tag.start() < comment_end:
            return tag[0]
        line += html.count("\n", counted, tag.start())
        counted = tag.start()
        as_text = "&lt;" + tag[0][1:]
        if tag[0] == "<?":
            return as_text if in_markdown else tag[0]
        if not tag["name"]:
            if tag.start() < last_comment_end:
                comment_end = html.find("-->", tag.start())
            return tag[0] if _COMMENT in closed or tag.start() < last_comment_end else as_text
        name, rest, end = tag["name"].lower(), tag["rest"], tag["end"]
        is_empty = bool(end) and (rest == "/" or rest.endswith((" /", '"/', "'/")))
        # Left open, these would swallow the rest of the source, and then nothing of it could be missed.
        if name in SWALLOWING and name not in closed:
            if "=" not in rest:
                return as_text
            is_empty, end = True, ">"
        elif not _is_tag(name, rest, closed) or not (end or "=" in rest):
            return as_text
        if "=" in rest or name in closed or name == "br":  # A lone "<p>" may be the subject of its sentence.
            markup.append(Markup(Syntax.HTML, tag[0], line))
        after = f"</{name}>" if is_empty and name not in VOID else ""
        if name == "pre" and end and not after:
            after = "<wbr>"  # A parser drops a line break that comes first, and then the lines would be miscounted.
        if (name in closed or name in VOID) and _HIDDEN.search(rest) and "tabpanel" not in rest:
            rest = f"data-hidden-by-author {rest}"
        return f"<{name} data-line={line} {'data-raw-html=1 ' * in_markdown}{rest}{end}{after}"

    return _TAG_OR_COMMENT.sub(rewrite, html)


def _is_tag(name: str, rest: str, closed: frozenset[str]) -> bool:
    if "=" in rest or rest.endswith("/"):
        return True
    if name in KNOWN:
        return bool(_FLAGS.fullmatch(rest)) or len(rest.split()) < 2
    return name in closed
