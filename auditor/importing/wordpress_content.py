"""Turns what WordPress stores of a post into the HTML that it shows: blocks, shortcodes and implied paragraphs."""

import json
import re
from collections.abc import Collection, Mapping
from html import escape, unescape
from typing import Any

from auditor.sources.stand_ins import LABEL_HTML, unchecked_html

_MAX_PATTERN_CHARACTERS = 2_000_000  # A post's synced patterns may add this much, which is many times a long post.
_BLOCK_COMMENT = re.compile(
    r"<!--\s+(?P<end>/)?wp:(?P<name>[\w/-]+)\s(?P<settings>(?:(?!-->|<!--).)*?)(?P<empty>/)?-->", re.S
)
_OPENING_TAG = re.compile(r'(\s*+<[a-z][\w-]*)(?: data-auditor="([a-z ]*)")?')
_SHORTCODE = re.compile(r"(?P<escape>\[?)\[(?P<end>/?)(?P<name>[a-z][\w-]*)(?P<settings>\s[^\[\]]*|/)?\](?P<after>\]?)")
_CODE_SHORTCODE = re.compile(r"(?<!\[)\[(sourcecode|code)(?:\s[^\[\]]*)?\]((?:(?!\[/?\1\b).)*)\[/\1\]", re.DOTALL)
_MEDIA_SHORTCODES = ("gallery", "playlist", "audio", "video")
_VERBATIM = re.compile(r"(<(pre|script|style|textarea)\b.*?(?:</\2>|\Z))", re.DOTALL | re.IGNORECASE)
_STARTS_WITH_BLOCK = re.compile(
    r"</?(?:address|aside|blockquote|d[dlt]|details|div|figure|h[1-6r]|li|[ou]l|p|section|t[dhr]|table|tbody)\b"
    r"|<!--(?:(?!-->).)*-->$",
    re.IGNORECASE,
)


def as_shown(content: str, patterns: Mapping[str, str], footnotes: str) -> str:
    """`patterns` has the text of each synced pattern by its id, and `footnotes` is the post's own JSON list."""
    has_blocks = "<!-- wp:" in content
    content = _with_patterns(_without_hidden_blocks(content), patterns)
    content = _without_block_comments(content, footnotes)
    content = _CODE_SHORTCODE.sub(lambda found: f"<pre>{escape(unescape(found[2]), quote=False)}</pre>", content)
    pieces = _VERBATIM.split(content)
    closed = set(re.findall(r"\[/([\w-]+)\]", content))
    html = []
    for text, verbatim in zip(pieces[::3], [*pieces[1::3], ""], strict=True):
        text = _SHORTCODE.sub(lambda found: _shortcode(found, closed), text)
        html += [re.sub(r"\n{3,}", "\n\n", text) if has_blocks else _with_paragraphs(text), verbatim]
    return "".join(html).strip()


def patterns_in(content: str) -> set[str]:
    """The ids of the synced patterns that a post has."""
    return {number for found in _BLOCK_COMMENT.finditer(content) if (number := _pattern_id(found))}


def _pattern_id(comment: re.Match[str]) -> str | None:
    if comment["name"] != "block":
        return None
    settings = _settings(comment)
    # With `content`, the post puts words of its own into the pattern, and only WordPress knows where.
    return str(settings["ref"]) if "ref" in settings and "content" not in settings else None


def _settings(comment: re.Match[str]) -> dict[str, Any]:
    try:
        settings = json.loads(comment["settings"])
    except (ValueError, RecursionError):
        return {}
    return settings if isinstance(settings, dict) else {}


def _with_patterns(content: str, patterns: Mapping[str, str]) -> str:
    added = 0

    def pattern(found: re.Match[str]) -> str:
        nonlocal added
        if (text := patterns.get(_pattern_id(found) or "")) is None:
            return found[0]
        added += len(text)
        return _with_role(_without_hidden_blocks(text), found) if added <= _MAX_PATTERN_CHARACTERS else found[0]

    return _BLOCK_COMMENT.sub(pattern, content)


def _without_hidden_blocks(content: str) -> str:
    """Since WordPress 6.9 an author can hide a block, with all that is in it."""
    kept, start, depth = [], 0, 0  # `depth` counts the open blocks, from the hidden one down.
    for comment in _BLOCK_COMMENT.finditer(content):
        if not depth:
            if not _is_hidden(comment):
                continue
            kept.append(content[start : comment.start()])
        depth += -1 if comment["end"] else 0 if comment["empty"] else 1
        start = comment.end()
    return "".join(kept) + content[start:]


def _is_hidden(comment: re.Match[str]) -> bool:
    match _settings(comment):
        case {"metadata": {"blockVisibility": False}}:
            return not comment["end"]
    return False


def role_when_hidden_on(screens: Collection[str]) -> str:
    """Returns the `data-auditor` role of a block that is hidden on some screens, as WordPress 7.0 allows.

    Pages are compared at a desktop's width, and then looked over at a phone's. A tablet's is not tried.
    """
    return "optional" if "desktop" in screens else "wide" if "mobile" in screens else ""


def _with_role(html: str, comment: re.Match[str]) -> str:
    """Marks the first element of a block's HTML, which is the one that WordPress hides."""
    match _settings(comment):
        case {"metadata": {"blockVisibility": {"viewport": dict(screens)}}}:
            if role := role_when_hidden_on([name for name, is_shown in screens.items() if is_shown is False]):
                return _OPENING_TAG.sub(
                    lambda tag: f'{tag[1]} data-auditor="{" ".join(filter(None, (tag[2], role)))}"', html, count=1
                )
    return html


def _without_block_comments(content: str, footnotes: str) -> str:
    def own_html(found: re.Match[str]) -> str:
        if found["name"] == "jetpack/paywall":
            return "<!--members-only-->"
        if found["name"] == "footnotes" and (notes := _notes(footnotes)):
            return notes
        # A block with no HTML of its own, such as a list of the latest posts, is made each time the page is.
        return "<p>" + unchecked_html(f"the block {found['name']}") + "</p>" if found["empty"] else ""

    html = _BLOCK_COMMENT.sub(lambda found: _with_role(own_html(found), found), _with_roles(content))
    return re.sub(r"<sup data-fn=[^<>]*><a [^<>]*>\d+</a></sup>", "", html)


def _with_roles(content: str) -> str:
    """Marks each block that has HTML of its own, which follows its opening comment."""
    pieces, start = [], 0
    for comment in _BLOCK_COMMENT.finditer(content):
        if not comment["empty"] and (tag := _OPENING_TAG.match(content, comment.end())):
            pieces += [content[start : tag.start()], _with_role(tag[0], comment)]
            start = tag.end()
    return "".join(pieces) + content[start:]


def _notes(stored: str) -> str:
    try:
        items = "\n".join(f"<li>{note['content']}</li>" for note in json.loads(stored))
    except (ValueError, TypeError, KeyError, RecursionError):
        return ""
    return f'<ol data-auditor="note">\n{items}\n</ol>'


def _shortcode(found: re.Match[str], closed: set[str]) -> str:
    """Only the site knows its plugins' shortcodes. One with neither settings nor an end, such as [sic], is text."""
    name = found["name"]
    if not (name in closed or name in _MEDIA_SHORTCODES or "=" in (found["settings"] or "")):
        return found[0]
    if found["escape"] and found["after"]:
        return found[0][1:-1]
    if name in ("caption", "wp_caption"):
        shown = "</figure>" if found["end"] else "<figure>"
    elif name == "embed" or found["end"]:
        shown = " "
    else:
        shown = (
            LABEL_HTML if name in closed and name not in _MEDIA_SHORTCODES else unchecked_html(f"the shortcode {name}")
        )
    return found["escape"] + shown + found["after"]


def _with_paragraphs(text: str) -> str:
    """The classic editor stores no `<p>`. A blank line divides paragraphs, and a single newline is a break."""
    chunks = filter(None, (each.strip() for each in re.split(r"\n[ \t]*\n", text)))
    broken = (re.sub(r"(?<=[^>\s])[ \t]?\n(?![ \t]{0,80}</?(?:li|[ou]l|t[dhr])\b)", "<br>\n", each) for each in chunks)
    return "".join(f"\n{each}\n" if _STARTS_WITH_BLOCK.match(each) else f"\n<p>{each}</p>\n" for each in broken)
