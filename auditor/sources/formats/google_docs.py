"""The HTML that Google Docs exports. It is one line long, and its classes, such as `c7`, hold all formatting."""

import re
from urllib.parse import parse_qs, urlsplit

from lxml import etree

from auditor.markup import trees
from auditor.markup.trees import Element
from auditor.sources.formats.format import SourceContent
from auditor.sources.formats.word_processors import FIXED_WIDTH_FONT, content_of

_SIGNS = re.compile(
    r'<body class="[^"<>]*\b(?:doc-content|c\d+)"|<ul class="[^"<>]*lst-kix_|<a [^<>]{0,40}href="#(?:cmnt|ftnt)_ref\d'
)
_CLASS_RULE = re.compile(r"\.([\w-]+)\s*\{([^{}]*)\}")
_TAGS = {
    "s": re.compile(r"line-through"),
    "sup": re.compile(r"vertical-align:\s*super"),
    "sub": re.compile(r"vertical-align:\s*sub"),
    "code": re.compile(rf"font-family:[^;]{{0,40}}(?:{FIXED_WIDTH_FONT.pattern})", re.IGNORECASE),
}
_CODE_BLOCK_EDGES = re.compile("[\uec02\uec03]|&#6041[89];")  # Docs puts these private characters around a code block.


def is_export(html: str) -> bool:
    return bool(_SIGNS.search(html))


def read_export(html: str) -> SourceContent:
    body = trees.parse_body(_CODE_BLOCK_EDGES.sub("", html))
    styles = "".join(each.text or "" for each in body.getroottree().iter("style"))
    _apply_styles(body, dict(_CLASS_RULE.findall(styles)))
    trees.empty_all(body.iter("style"))
    _set_notes_apart(body)
    for link in body.iter("a"):
        link.set("href", _unwrapped(link.get("href", "")))
    return content_of(body)


def _apply_styles(body: Element, rules: dict[str, str]) -> None:
    tags_by_class = {name: _tags_for(rule) for name, rule in rules.items()}
    for span in list(body.iter("span")):
        tags = _tags_for(span.get("style", "")).union(*(tags_by_class.get(name, ()) for name in trees.classes_of(span)))
        for tag in sorted(tags):
            inner = etree.Element(tag)
            inner.text, span.text = span.text, None
            inner.extend(list(span))
            span.append(inner)


def _tags_for(declarations: str) -> set[str]:
    return {tag for tag, pattern in _TAGS.items() if pattern.search(declarations)}


def _set_notes_apart(body: Element) -> None:
    """Marks the comments and the footnotes. Each is a `div` after the text that starts with a link back to its mark."""
    for link in list(body.iter("a")):
        if found := re.fullmatch(r"#(cmnt|ftnt)(_ref)?\d+", link.get("href", "")):
            trees.empty(link)
            holders = [*link.iterancestors("div"), *link.iterancestors("p")]
            if found[2] and holders and found[1] == "cmnt":
                trees.make_comment(holders[0])
            elif found[2] and holders:
                holders[0].set("data-auditor", "note")
    if next(body.iterchildren("p"), None) is not None:
        # Beside the paragraphs, any other `div` is the header or the footer of the printed page.
        for division in body.iterchildren("div"):
            division.set("data-auditor", division.get("data-auditor", "optional"))


def _unwrapped(address: str) -> str:
    if not re.match(r"https?://(www\.)?google\.com/url\?", address):
        return address
    return parse_qs(urlsplit(address).query).get("q", [address])[0]
