"""Reads HTML as authors write it. They leave out and misplace tags, and type what only looks like one."""

import re

from selectolax.lexbor import LexborHTMLParser

from auditor.markup.elements import EMBEDS, KNOWN, UNREAD
from auditor.markup.parser import parse_html
from auditor.model.document import Document
from auditor.model.syntax import Markup, Syntax
from auditor.sources.formats.format import LimitError

VOID = frozenset(("area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"))
# The parser searches the open elements at each tag. A sloppy post leaves some hundred open.
MAX_OPEN_TAGS = 5000
_ENDED_BY_SIBLING = frozenset(("p", "li", "dt", "dd", "tr", "td", "th", "option"))
# A browser copies these into every later paragraph until they are closed, so that a small file could fill the memory.
# Under another name they end with their parent.
_COPIED = frozenset("a b big code em font i nobr s small strike strong tt u".split())  # noqa: SIM905
_ALIAS = "uncopied-"
_TAG = re.compile(r"<(?P<end>/?)(?P<name>[A-Za-z][^\s/<>]*)(?: data-line=(?P<line>\d{1,9}))?")
_WHOLE_PAGE = re.compile(r"<(?:head|body)\b", re.IGNORECASE)
SWALLOWING = (EMBEDS | UNREAD) - {"head", "rp", "rt"}  # The text inside these is not compared.
_COMMENT = "!--"
_TAG_OR_COMMENT = re.compile(r"<!--|<\?(?!xml)|<(?P<name>[A-Za-z][\w:.-]*)(?P<rest>[^<>]*)(?P<end>>?)")
_END_TAG = re.compile(r"</([A-Za-z][\w:.-]*)")
# An attribute that hides its element. The first alternative must stand outside any quoted value.
_HIDDEN = re.compile(
    r"""^(?:[^"']|"[^"]*+"|'[^']*+')*?\shidden(?![\w-])|\sstyle=["'][^"']*display: *none"""
    r"""|\sclass=["'](?:d-none|sr-only|visually-hidden)["']"""
)
# Only a site's style sheet says whether "hidden" hides, and only its scripts whether a diagram is drawn.
_ROLE = re.compile(r"""\sclass=["']?(?:(?P<optional>hidden)|(?P<diagram>mermaid))(?:["']|$)""")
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
        elif role := _ROLE.search(rest):
            rest = f'data-auditor="{role.lastgroup}" {rest}'
        return f"<{name} data-line={line} {'data-raw-html=1 ' * in_markdown}{rest}{end}{after}"

    return _TAG_OR_COMMENT.sub(rewrite, html)


def _is_tag(name: str, rest: str, closed: frozenset[str]) -> bool:
    if "=" in rest or rest.endswith("/"):
        return True
    if name in KNOWN:
        return bool(_FLAGS.fullmatch(rest)) or len(rest.split()) < 2
    return name in closed


def parse_source_html(html: str) -> Document:
    """Parses HTML as a browser would, except that a fragment is all body and none of it goes to the head."""
    opening = "<!doctype html>" if _WHOLE_PAGE.search(html) else "<!doctype html><body data-line=1>"
    tree = LexborHTMLParser(opening + _within_limits(html))
    return parse_html((tree.html or "").replace(f"<{_ALIAS}", "<").replace(f"</{_ALIAS}", "</"))


def _within_limits(html: str) -> str:
    open_tags: list[str] = []
    line = 1

    def follow(tag: re.Match[str]) -> str:
        nonlocal line
        name, line = tag["name"].lower(), int(tag["line"] or line)
        if tag["end"]:
            while open_tags and open_tags[-1] != name and open_tags[-1] in _ENDED_BY_SIBLING:
                open_tags.pop()
            if open_tags[-1:] == [name]:
                open_tags.pop()
        elif name not in VOID and not (name in _ENDED_BY_SIBLING and open_tags[-1:] == [name]):
            if name == "tr" and open_tags[-2:] in (["tr", "td"], ["tr", "th"]):
                del open_tags[-2:]
            open_tags.append(name)
        if len(open_tags) > MAX_OPEN_TAGS:
            raise LimitError(
                line, f"it is nested more than the limit of {MAX_OPEN_TAGS} levels deep", "Close its elements"
            )
        return f"<{tag['end']}{_ALIAS}{tag[0].lstrip('</')}" if name in _COPIED else tag[0]

    return _TAG.sub(follow, html)
