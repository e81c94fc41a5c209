"""Obsidian's notes, as Obsidian Publish and Quartz show them."""

import re
from urllib.parse import quote

from auditor.model.document import SpanKind
from auditor.model.syntax import Syntax
from auditor.sources.dialects.rules import Context, Dialect, Enclosure, Fence, Inline, LineMarker, Rewrite, Shown, When

# "%%" is also R's remainder, a notebook's magic, Hashnode's embed and a merge tag.
_NOTE = r"(?<![\w%])(?<!\b\w )%%(?!\[|\w{1,30}%%)((?:[^%]|%(?!%)){1,2000}+)(?<!\b\w )%%"
_PAGE = r"[^\W\d][^\[\]|,\"$\n]{0,200}+"
_PICTURE = r"!\[\[([^\[\]|#\n]{1,300}\.(?i:png|jpe?g|gif|webp|avif|svg))(?:\\?[|#][^\[\]\n]{0,300})?\]\]"


def _as_image(found: re.Match[str], context: Context) -> str:
    return f'<img src="{quote(found[1].strip())}">'


def _as_comment(found: re.Match[str], context: Context) -> str:
    return f"<!-- {found[1].replace('>', ' ').replace('--', ' ')} -->"


RULES = (
    Enclosure("private_lines", r"%%(?= |$)(?!.*%%)", r"%%$", Shown.COMMENT),
    Rewrite("private_note", _NOTE, _as_comment),
    Fence("admonition_plugin", r"ad-\w+", Shown.MARKDOWN),
    Fence("query_fence", r"(?:dataview|dataviewjs|query|tasks)$", Shown.GENERATED, when=When.KNOWN),
    Rewrite("embedded_picture", _PICTURE, _as_image, raw=Syntax.INCLUDE),
    Inline("embedded_note", SpanKind.EMBED, r"!\[\[[^\]]{1,300}+\]\]", verbatim=True, raw=Syntax.INCLUDE),
    # Of "[[folder/Page|its alias]]" only the alias is shown, and of "[[folder/Page#Part]]" perhaps only the end.
    Inline(
        "aliased_wiki_link",
        SpanKind.SYNTAX,
        rf"(?<!\w)\[\[(?:{_PAGE}|[#\d][^\[\]|\n]{{1,200}}+)\|(?=[^\[\]]{{1,200}}+\]\])",
        raw=Syntax.LINK,
    ),
    Inline("wiki_link_to_heading", SpanKind.SYNTAX, rf"(?<!\w)\[\[(?={_PAGE}\]\])[^\[\]]{{1,200}}#", raw=Syntax.LINK),
    Inline("wiki_link_folder", SpanKind.SYNTAX, rf"(?<!\w)\[\[(?={_PAGE}\]\])[^\[\]]{{1,200}}/", raw=Syntax.LINK),
    # Elsewhere, double brackets around a comma or a quotation mark are an array.
    Inline("any_wiki_link", SpanKind.SYNTAX, r"\[\[[^\[\]\n]{1,400}[|#/](?=[^\[\]]{1,200}+\]\])", when=When.KNOWN),
    LineMarker("block_id", r"\^[a-z0-9-]{4,20}"),
    Rewrite("trailing_block_id", r" \^[a-z0-9-]{4,20}$", "", raw=Syntax.ATTRIBUTES, when=When.KNOWN),
)

_CONFIG_FILES = dict.fromkeys((".obsidian/app.json", "quartz.config.ts"), "")

DIALECT = Dialect("obsidian", RULES, builds_on=("pandoc",), config_files=_CONFIG_FILES, generator="quartz")
