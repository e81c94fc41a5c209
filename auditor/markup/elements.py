"""What HTML's elements and attributes, and the class names that sites agree on, mean."""

import re
from collections.abc import Mapping

from auditor.model.document import Metadata, Role, Style


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


BLOCKS = _names(
    "address article aside blockquote body caption center dd details dialog div dl dt fieldset figcaption "
    "figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol p pre section summary "
    "table tbody td tfoot th thead tr ul"
)
INLINE_CODE = _names("code kbd samp tt")
EMBEDS = _names("audio canvas embed iframe math object script svg video")
UNREAD = _names("datalist head noscript rp rt select style template textarea title")
KNOWN = (BLOCKS | INLINE_CODE | EMBEDS | UNREAD) | _names(
    "a abbr acronym area b base bdi bdo big br button cite col colgroup data del dfn em font html i img input "
    "ins label link map mark meta meter optgroup option output param picture progress q ruby s slot small "
    "source span strike strong sub sup time track u var wbr"
)
EMPHASES = _names("b em i strong")
STYLES = {**dict.fromkeys(("s", "del", "strike"), Style.STRUCK), "sup": Style.SUPERSCRIPT, "sub": Style.SUBSCRIPT}

_ROLES = {
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), Role.HEADING),
    "pre": Role.CODE,
    "blockquote": Role.QUOTE,
    "aside": Role.ASIDE,
    "footer": Role.ASIDE,
    "nav": Role.SURROUNDINGS,
}
# The page script, the Markdown renderer and `import` name these roles in a `data-auditor` attribute.
_PARTS = {
    name: Role[name.upper()]
    for name in ("body", "title", "target", "boilerplate", "note", "diagram", "optional", "wide")
}

_SURROUNDINGS = re.compile(
    r"(?:(?:post|article|entry|blog|site|page|user|reader|js|wp-block)[-_]*)?"
    r"(?:comments?|disqus|giscus|utterances|responses|replies|webmentions|related|recommended|read-?next)"
    r"(?:[-_]*(?:area|section|list|thread|wrap|wrapper|container|body|content|posts|articles|stories|\d+))?"
    r"|toc|table-?of-?contents|breadcrumbs?|navigation"
)
_PULL_QUOTE = re.compile(r"pull-?quote|pull_quote")
_ORNAMENT = re.compile(r"avatar|icon|logo|profile|author|advert|\bads?\b|sponsor", re.IGNORECASE)
_ORNAMENT_ADDRESS = re.compile(r"avatar|favicon|sponsor|advert|/ads?[/.]|\blogo\.\w+$", re.IGNORECASE)
_ORNAMENT_PIXELS = 48
_NUMBER = re.compile(r"\s*(-?[0-9]{1,9})\s*")


def role_of(tag: str, attributes: Mapping[str, str]) -> Role:
    role = _ROLES.get(tag, Role.NONE)
    if not attributes:
        return role
    for part in attributes.get("data-auditor", "").split():
        role |= _PARTS.get(part, Role.NONE)
    names = f"{attributes.get('class', '')} {attributes.get('id', '')} {attributes.get('role', '')}"
    for name in names.lower().split():
        # A heading's id is its own text: "Comments" may be a chapter.
        if _SURROUNDINGS.fullmatch(name) and not role & (Role.HEADING | Role.CODE):
            role |= Role.SURROUNDINGS
        elif _PULL_QUOTE.search(name):
            role |= Role.QUOTE
        elif name in ("sidebar", "complementary", "contentinfo"):
            role |= Role.ASIDE
    return role


def number_in(attributes: Mapping[str, str], name: str, default: int) -> int:
    return int(found[1]) if name in attributes and (found := _NUMBER.fullmatch(attributes[name])) else default


def is_emoji(image: Mapping[str, str]) -> bool:
    alt = image.get("alt", "")
    is_named = re.search(r"emoji|smiley", image.get("class", ""), re.IGNORECASE)
    return bool(is_named) or (0 < len(alt) <= 8 and not re.search(r"[\x00-\x7f\w]", alt))


def is_ornament(image: Mapping[str, str]) -> bool:
    width = image.get("width", "")
    is_small = width.isdecimal() and len(width) < 4 and int(width) <= _ORNAMENT_PIXELS
    return is_small or bool(
        _ORNAMENT.search(image.get("class", "")) or _ORNAMENT_ADDRESS.search(image.get("src", "")[:500])
    )


# The page script and the sources' renderers write these for the parser.
_PARSER_ATTRIBUTES = frozenset(
    f"data-{name}" for name in ("auditor", "chrome", "empty", "error", "indent", "line", "number", "placeholder")
)
SEARCH_ROBOTS = ("robots", "googlebot", "bingbot")


def hint_in(tag: str, attributes: Mapping[str, str]) -> str:
    """Returns the values in which an element may name the embed that it stands for."""
    if tag in ("source", "object"):  # These hold a player's own address.
        return attributes.get("src" if tag == "source" else "data", "")
    names = [each for each in attributes if each not in _PARSER_ATTRIBUTES and (each.startswith("data-") or "-" in tag)]
    return " ".join(filter(None, map(attributes.get, names)))


def _announces_feed(link: Mapping[str, str]) -> bool:
    """Whether a <link> names the site's feed. Plain JSON needs "feed" in its address, or it may be WordPress's API."""
    kind, address = link.get("type", "").lower().removeprefix("application/"), link.get("href", "")
    is_feed = kind in ("rss+xml", "atom+xml", "feed+json") or (kind == "json" and "feed" in address)
    return (
        is_feed and "alternate" in link.get("rel", "").lower().split() and bool(address) and "comments" not in address
    )


class MetadataCollector:
    def __init__(self) -> None:
        self._anchors: set[str] = set()
        self._canonicals: list[str] = []
        self._metas: list[tuple[str, str]] = []
        self._feeds: list[str] = []
        self._amp = ""

    def add(self, tag: str, attributes: Mapping[str, str]) -> None:
        if "id" in attributes:
            self._anchors.add(attributes["id"])
        if tag == "a" and "name" in attributes:
            self._anchors.add(attributes["name"])
        elif tag == "meta" and (content := attributes.get("content")):
            self._metas.append(((attributes.get("name") or attributes.get("property", "")).strip().lower(), content))
        elif tag == "link" and "canonical" in attributes.get("rel", "").lower().split():
            self._canonicals.append(attributes.get("href", "").strip())
        elif tag == "link" and attributes.get("rel", "").lower() == "amphtml":
            self._amp = attributes.get("href", "")
        elif tag == "link" and _announces_feed(attributes):
            self._feeds.append(attributes["href"])

    @property
    def metadata(self) -> Metadata:
        return Metadata(
            anchors=frozenset(self._anchors),
            canonicals=tuple(self._canonicals),
            robots=self._said(*SEARCH_ROBOTS),
            generator=" ".join(self._said("generator")),
            cards=self._said("og:image", "twitter:image"),
            dates=self._said("article:published_time"),
            byline_date=" ".join(self._said("byline_date")),
            authors=self._said("author"),
            language=" ".join(self._said("language")).lower(),
            modified=next(iter(self._said("article:modified_time")), ""),
            feeds=tuple(self._feeds),
            amp=self._amp,
        )

    def _said(self, *names: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(content for name, content in self._metas if name in names))
