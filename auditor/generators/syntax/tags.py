"""Reads the tags of any template language, and pairs each opening tag with its closing one.

It knows their shapes and a few common names, and nothing of any one generator. `checks/text/tags.py` judges a tag by
what the page has at its place.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, Flag, auto
from functools import cache

from auditor.model.syntax import ANYWHERE, ON_THE_SITE


class Form(Flag):
    """How a tag is written."""

    STATEMENT = auto()  # {% name %}
    SHORTCODE = auto()  # {{< name >}}
    CALL = auto()  # {{ name(a=1) }}
    OUTPUT = auto()  # {{ name }}
    SCRIPT = auto()  # <%= name %>, [[% name %]], {{#name}}, {#name}, {! file !}, name::file[]
    COMMENT = auto()  # {/* words */}, {# words #}, <%# words %>, {{! words }}
    COMPONENT = auto()  # <Name />
    BRACKETS = auto()  # [name a=1]
    COLONS = auto()  # ::: name, on a line of its own
    INLINE_COLON = auto()  # :name{a=1}
    VARIABLE = auto()  # {name}, <NAME>, @NAME@


ANY_FORM = ~Form(0)


class Body(Enum):
    """What a generator makes of the text between a pair of tags."""

    TEXT = auto()
    CODE = auto()
    FORMULA = auto()
    DRAWING = auto()
    COMMENT = auto()
    TEMPLATE = auto()  # It is kept for later, or run.
    CONDITION = auto()
    LOOP = auto()


def statement(inside: str) -> str:
    """Returns the pattern of a `{% … %}` tag that holds this pattern."""
    return rf"\{{%-?\s*(?:{inside})\s*-?%\}}"


def shortcode(inside: str) -> str:
    """Returns the pattern of a `{{< … >}}` tag that holds this pattern."""
    return rf"\{{\{{[<%]\s*(?:{inside})\s*[>%]\}}\}}"


def braces(depth: int = 5) -> str:
    """Returns the pattern of nested braces. Posts go as deep as an object of lists of objects."""
    inner = rf"[^{{}}]++|{braces(depth - 1)}" if depth else r"[^{}]++"
    return rf"\{{(?:{inner})*+\}}"


def _between(opening: str, closing: str) -> str:
    return rf"{opening}(?s:(?!{opening}|{closing}).){{1,2000}}+{closing}"


OPENING = r"\{[{%<]|%7B[%\s]|\$\{"  # What shows that a template fills in an address.
TEMPLATE = r"(?:\{\{[^{}]{1,2000}+\}\}|\{%[^{}]{1,2000}%\})"
ESCAPE = r"(?:(?<=\{[{%])|(?<=\{\{[<%]))/\*|\*/(?=[}%]\}|>\}\})"  # Hugo and Zola show `{{/* a */}}` as `{{ a }}`.
RAW = statement("(?P<end>end)?raw")
COMMENT_OPENING = rf"\{{#|\{{/\*|<%#|\{{\{{!|{statement('comment')}"
COMPONENT_NAME = r"[A-Z][\w.]*+(?<=[a-z\d])|[A-Z]+[a-z][\w.]*+"
COMPONENT_ARGUMENTS = rf"""(?:\s(?:[^<>{{}}"'`/]++|/(?!>)|"[^"]*+"|'[^']*+'|{braces()})*+)?"""

_LABEL, _ATTRIBUTES = r"\[[^\]\n]{0,300}+\]", r"\{[^{}\n]{0,1000}+\}"
# The first that matches at a place is taken.
_PATTERNS = {
    Form.SHORTCODE: _between(r"\{\{[<%]", r"[>%]\}\}"),
    Form.STATEMENT: _between(r"\{%", r"%\}"),
    Form.COMMENT: "|".join(
        _between(*ends) for ends in ((r"\{/\*", r"\*/\}"), (r"\{#-?\s", r"#\}"), ("<%#", "%>"), (r"\{\{!", r"\}\}"))
    ),
    Form.SCRIPT: "|".join(
        (
            _between("<%", "%>"),
            _between(r"<\?(?:=|php\s+echo\s+\$(?!_))", r"\?>"),  # Other PHP in a post is its subject.
            _between(r"\[\[?%", r"%\]\]?"),
            r"\{\{~?(?:[#^/>](?!\*)|\s*(?:else|end|if|range|with)\b(?![-.]))[^{}\n]{0,300}+\}\}",
            r"\{(?:[#/](?:if|each|await|key|snippet)|:(?:else|then|catch)|@(?:html|render|const))\b[^{}\n]{0,300}+\}",
            r"\{(?:![^{}\n]{1,300}!|\* [^{}\n]{1,300} \*)\}",
            r"""(?<!\S)[@!]include[ (]["']?[\w./-]{1,300}\.\w{1,8}+["']?\)?""",
            rf"(?<!\S)(?:include|image|video|audio)::[^\s\[]{{1,300}}+{_LABEL}",
        )
    ),
    Form.CALL: r"""\{\{\s*\w+\((?:[^{}"]|"[^"]{0,1000}+"){0,500}\)\s*\}\}""",
    Form.OUTPUT: r"\{\{\{[^{}]{1,300}+\}\}\}|\{\{(?!/\*)[^{}]{1,300}+\}\}",
    Form.COMPONENT: rf"<(?:{COMPONENT_NAME}){COMPONENT_ARGUMENTS}/>",
    Form.BRACKETS: r"(?<!\[)"  # Double brackets are a wiki link.
    r"\[(?:/[a-z][\w-]{0,30}+|[a-z][\w-]{1,30}+(?: ?/|(?: [\w-]{1,30})?=[^\]]{1,1000}+)?)\](?!\()",
    Form.COLONS: rf"(?<!\S)(?::{{3,}}+.*|::(?:[A-Za-z][\w-]*+(?:{_LABEL})?(?:{_ATTRIBUTES})?)?[ \t]*$)",
    Form.INLINE_COLON: rf"(?<![^\s(]):[a-z][\w-]{{1,40}}+(?:{_LABEL}(?:{_ATTRIBUTES})?|{_ATTRIBUTES})",
    Form.VARIABLE: r"(?<![$\\{^_])\$?\{[A-Za-z][\w.-]{1,60}+\}|<[A-Z][A-Z\d_-]{2,60}+>"
    r"|<<[\w.-]{2,60}+>>|\(\( [\w.-]{2,60}+ \)\)|\[\[ [\w.-]{2,60}+ \]\]"
    r"|(?<!\w)(?:@{1,2}[A-Za-z][\w.-]{2,60}+@{1,2}|%{1,2}[A-Z][A-Z\d_]{2,60}+%{1,2})",
}
_PARTS = re.compile(r"(?:<\?php|[^\w/$.])*+(?P<slash>/\s*)?(?P<name>[\w$.](?:[\w$./-]*\w)?|)(?P<arguments>.*)", re.S)
_CLOSING_SIGNS = " \t\n-~/%}>]?!*#"
_ARGUMENT = re.compile(
    r"""(?:([\w-]+)\s*=\s*\{?)?(?:"((?:[^"\\]|\\.)*)"|(?<!\w)'([^']*)'(?!\w)|([^\s"'(){}<>\[\],]+))"""
)
_CODE = re.compile(
    r"^[ \t>]*+(?:(?:[-*+]|\d+[.)]) +)?(?P<fence>`{3,}+(?!.*`)|~{3,}+)(?s:.*?)(?:\n[ \t>]*+(?P=fence)[`~]*+[ \t]*$|\Z)"
    r"|(?<!`)(?P<ticks>`{1,2})[^`\n]{1,500}+(?P=ticks)",
    re.MULTILINE,
)
_TEMPLATE_OF_THE_SITE = re.compile(
    r"[./#]|\{[{%][<%-]?\s*(?:(?:rel)?ref|link|post_url|site\.(?:base)?url)\b|.*\|\s*(?:relative_|absolute_)?url\b"
)
_BODIES = {
    Body.CODE: "highlight|codeblock|code",
    Body.FORMULA: "math|katex",
    Body.DRAWING: "mermaid|chart|plantuml|goat|qr",
    Body.COMMENT: "comment",
    Body.TEMPLATE: r"capture|macro|snippet|[\w-]+\.inline",
    Body.CONDITION: "if|unless|case|with|await",
    Body.LOOP: r"for|foreach|tablerow|range|(?:.*\.)?(?:each\w*|forEach)",
}
_BODY = re.compile("|".join(f"(?P<{body.name}>{names})" for body, names in _BODIES.items()))
_BRANCHES = frozenset(("else", "elsif", "elif", "elseif", "when", "then", "catch"))
_SETTINGS = frozenset(("raw", "assign", "set", "const", "import", "load", "extends"))
_INCLUDES = frozenset(("include", "include_cached", "render", "partial"))
_WITH_LOGIC = Form.STATEMENT | Form.SCRIPT


@dataclass(frozen=True, slots=True)
class Argument:
    name: str  # Empty for one that is known by its position.
    value: str
    is_quoted: bool


@dataclass(frozen=True, slots=True)
class Tag:
    form: Form
    text: str
    start: int
    name: str  # A closing tag has the name of the tag that it closes, or none.
    rest: str  # What follows the name.
    is_closing: bool

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def arguments(self) -> list[Argument]:
        return arguments_in(self.rest)

    @property
    def key(self) -> str:
        """What tells it from other tags: its name, or the name of the template that it includes."""
        arguments = self.arguments if self.name in _INCLUDES else []
        return arguments[0].value if arguments else self.name

    @property
    def inside(self) -> str:
        """Its text without the delimiters."""
        return self.text.lstrip("{<%/*#!- \n").rstrip(_CLOSING_SIGNS)

    @property
    def body(self) -> Body:
        found = _BODY.fullmatch(self.name)
        body = Body[str(found.lastgroup)] if found else Body.TEXT
        return Body.TEXT if body in (Body.CONDITION, Body.LOOP) and self.form not in _WITH_LOGIC else body

    @property
    def is_branch(self) -> bool:
        return self.form in _WITH_LOGIC and self.name in _BRANCHES

    @property
    def is_logic(self) -> bool:
        """Whether it only steers the template, and prints nothing itself."""
        runs_silently = self.text.startswith("<%") and not self.text.startswith(("<%=", "<%-"))
        steers = self.name in _SETTINGS or self.body in (Body.CONDITION, Body.LOOP) or self.is_branch
        return self.is_closing or self.form is Form.COMMENT or (self.form in _WITH_LOGIC and (steers or runs_silently))


@dataclass(eq=False)
class Pair:
    """An opening tag, the `else` tags after it, and its closing tag. Its body is the text between them."""

    opening: Tag
    branches: list[Tag] = field(default_factory=list)
    closing: Tag | None = None


@cache
def pattern_of(forms: Form) -> re.Pattern[str]:
    alternatives = "|".join(f"(?P<{form.name}>{pattern})" for form, pattern in _PATTERNS.items() if form in forms)
    return re.compile(rf"(?=[{{<\[:@%$(!iva])(?:{alternatives or '(?!)'})", re.MULTILINE)


def find_tags(text: str, forms: Form = ANY_FORM) -> Iterator[Tag]:
    return map(_tag, pattern_of(forms).finditer(text))


def tag_at(text: str, position: int = 0, forms: Form = ANY_FORM) -> Tag | None:
    found = pattern_of(forms).match(text, position)
    return _tag(found) if found else None


def arguments_in(text: str) -> list[Argument]:
    found = _ARGUMENT.findall(text)
    return [Argument(name, double or single or bare, not bare) for name, double, single, bare in found]


def _tag(found: re.Match[str]) -> Tag:
    form, parts = Form[str(found.lastgroup)], _PARTS.match(found[0])
    assert parts  # Every part of the pattern is optional.
    name, is_closing = parts["name"], bool(parts["slash"]) and not found[0].startswith(("{!", "{* ", "{/*"))
    is_closing = is_closing and form not in Form.COLONS | Form.COMPONENT
    if form in _WITH_LOGIC and re.fullmatch(r"end\w*", name):
        name, is_closing = name[3:], True
    elif re.fullmatch(r":+\s*|<%[-\s]*\}[\s);-]*%>", found[0]):
        is_closing = True
    return Tag(form, found[0], found.start(), name, parts["arguments"].rstrip(_CLOSING_SIGNS), is_closing)


def pair_tags(tags: Iterable[Tag]) -> dict[int, Pair]:
    """Returns the pairs by the start of their opening tag, without those that the author quotes between `raw` tags."""
    pairs: dict[int, Pair] = {}
    unclosed: defaultdict[object, list[Pair]] = defaultdict(list)  # With no name: those that a bare `end` may close.
    is_raw = False
    for tag in tags:
        if tag.form is Form.STATEMENT and tag.name == "raw":
            is_raw = not tag.is_closing
        if is_raw and tag.form is not Form.COLONS:
            continue
        family = tag.form, tag.text.startswith(":::")
        if tag.is_closing or tag.is_branch:
            waiting = unclosed[family, tag.name if tag.is_closing else ""]
            while waiting and waiting[-1].closing:
                waiting.pop()
            if waiting and tag.is_branch:
                waiting[-1].branches.append(tag)
            elif waiting:
                waiting[-1].closing = tag
                pairs[waiting[-1].opening.start] = waiting[-1]
        elif not re.search(r"/\s*[%>\]]\}*$", tag.text) or tag.form is Form.COLONS:
            takes_end = tag.form is Form.COLONS or tag.body in (Body.CONDITION, Body.LOOP)
            takes_end = takes_end or bool(re.search(r"^\(|\bdo(?: *\|.*)?$", tag.rest))
            pair = Pair(tag)
            for name in {tag.name, "" if takes_end else tag.name}:
                unclosed[family, name].append(pair)
    return pairs


def without_code(markdown: str) -> str:
    """Blanks fenced and inline code, so that a tag which is quoted there opens and closes nothing."""
    return _CODE.sub(lambda code: re.sub(r".", " ", code[0]), markdown)


def raw_lines(text: str) -> set[int]:
    """Returns the numbers of the lines from each `raw` tag to its `endraw`, in which tags are shown as typed."""
    lines: set[int] = set()
    line, counted, opened = 1, 0, None
    for tag in re.finditer(RAW, text):
        line += text.count("\n", counted, tag.start())
        counted = tag.start()
        if tag["end"] and opened:
            lines.update(range(opened, line + 1))
        opened = None if tag["end"] else opened or line
    return lines


def stand_in_for(templated_address: str) -> str:
    """Returns an address that stands for one which a template fills in."""
    return ON_THE_SITE if _TEMPLATE_OF_THE_SITE.match(templated_address) else ANYWHERE
