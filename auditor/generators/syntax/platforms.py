"""The syntax that publishing platforms, forums and senders of newsletters add to a post."""

import re
from functools import partial

from markdown_it.rules_block import StateBlock, paragraph

from auditor.generators.syntax.rules import Dialect, Inline, LineMarker, Rewrite, Scope, Structure, Tags
from auditor.generators.syntax.tags import Form
from auditor.model.document import SpanKind
from auditor.model.syntax import Syntax

# BBCode, as Discourse and other forums mix it into Markdown.
_TAGS = "quote|details|spoiler|poll|wrap|grid|date|url|email|img|color|size|center|right|left|list|code|b|u|s"
_ARGUMENTS = r"[= ](?=[^\]]{0,300}[=\"])[^\]]{1,600}+|=[^\]]{1,300}+"

BBCODE = Dialect(
    "bbcode",
    (
        Tags("bbcode_tag", Form.BRACKETS, sure="(?!)", raw=Syntax.SHORTCODE),
        LineMarker(
            "bbcode_frame",
            r"(?i:\[/?(?:quote|details|spoiler|poll|wrap|grid)(?:[= ][^\]\n]*)?\])",
            raw=Syntax.SHORTCODE,
        ),
        Inline("bbcode_end", SpanKind.SYNTAX, rf"\[/(?i:{_TAGS})\]", raw=Syntax.SHORTCODE, scope=Scope.ALL),
        Inline("bbcode", SpanKind.SYNTAX, rf"\[(?i:(?:{_TAGS})(?:{_ARGUMENTS})?)\]", scope=Scope.ALL),
    ),
    builds_on=("gfm",),
)


# dev.to and other Forems expand Liquid's tags. `import` names this dialect in the calendar.
DEVTO = Dialect("devto", (), builds_on=("liquid",))


# Hashnode's embeds and image options.
HASHNODE = Dialect(
    "hashnode",
    (
        Rewrite("image_alignment", r'(?<=\]\()(\S{1,2000}+) +align="\w+"(?=\))', r"\1"),
        Inline("hashnode_embed", SpanKind.EMBED, r"%%?\[[^\]\s]{1,2000}+\]", verbatim=True, raw=Syntax.SHORTCODE),
    ),
    builds_on=("gfm",),
)


# The merge tags that Mailchimp, Ghost and other senders fill in for each reader.
_FIELD = r"(?i:(?:(?:first|last|full)[_ ]?name|[fl]name|unsubscribe\w{0,20}))"
_OWNER = r"(?i:subscriber|contact|customer|member|recipient|person)"
_merge_tag = partial(Inline, kind=SpanKind.SYNTAX, verbatim=True, raw=Syntax.MERGE_TAG, scope=Scope.ALL)

NEWSLETTER = Dialect(
    "newsletter",
    (
        _merge_tag("mailchimp_tag", pattern=r"\*\|[A-Z][^|\n]{1,80}+\|\*"),
        _merge_tag(
            "braced_field",
            pattern=rf"\{{\{{ ?(?:{_FIELD}|{_OWNER}\.\w+)\b[^{{}}]{{0,100}}+\}}\}}"
            rf"|\{{\$?{_FIELD}(?:,[^{{}}]{{1,60}})?\}}",
        ),
        _merge_tag("percent_field", pattern=rf"%%?{_FIELD}%%?"),
    ),
)


# Notion's export writes a page's properties under its title.
_PROPERTY = r"[^\W\d][\w ]{0,30}: \S.{0,300}"
_USUAL_NAME = re.compile(
    r"^(?:status|tags?|categor(?:y|ies)|authors?|owner|slug|type|url|published|(?:\w+ )?date"
    r"|created(?: \w+)?|(?:last )?(?:edited|updated)(?: \w+)?):",
    re.IGNORECASE | re.MULTILINE,
)
_SENTENCE = re.compile(
    r"^(?!summary|description|excerpt|subtitle).*: (?:\S+ ){5}.*[.!?]$", re.IGNORECASE | re.MULTILINE
)


def _properties(state: StateBlock, found: re.Match[str], start: int, end: int) -> bool:
    """Reads a page's properties as optional text, since some sites print them and most do not."""
    is_under_title = len(state.tokens) == 3 and state.tokens[0].tag == "h1"
    if not is_under_title or not _USUAL_NAME.search(found[0]) or _SENTENCE.search(found[0]):
        return False
    state.push("optional_open", "", 1)
    paragraph(state, start, end, False)
    state.push("optional_close", "", -1)
    return True


NOTION = Dialect(
    "notion",
    (Structure("notion_properties", rf"{_PROPERTY}(?:\n{_PROPERTY}){{0,50}}+\n[ \t]*$", _properties),),
    builds_on=("gfm",),
)


# WordPress's shortcodes.
# "[see page=3]" is prose, so only a quoted value or a well-known name is called raw.
_CERTAIN = (
    r"""\[(?:(?:gallery|caption|embed|audio|video|playlist|youtube|vimeo) |[\w-]+ (?:[\w-]+=["'“”]|ids?=|.*/\])"""
    r"|/(?:caption|embed|audio|video)\]|embed\])"
)

WORDPRESS = Dialect(
    "wordpress",
    (Tags("wordpress_shortcode", Form.BRACKETS, sure=_CERTAIN, raw=Syntax.SHORTCODE, scope=Scope.ALL),),
    builds_on=("gfm",),
)


# Zenn's embeds.
ZENN = Dialect(
    "zenn",
    (Inline("zenn_embed", SpanKind.EMBED, r"@\[\w+\]\([^)\s]{1,2000}+\)", verbatim=True),),
    builds_on=("pandoc",),
)
