"""What HTML's elements, and the class names that sites agree on, mean to a reader."""

import re
from collections.abc import Mapping

from auditor.model.document import Role, Style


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


def role_of(tag: str, attributes: Mapping[str, str]) -> Role:
    role = _ROLES.get(tag, Role.NONE)
    if not attributes:
        return role
    for part in attributes.get("data-auditor", "").split():
        role |= _PARTS.get(part, Role.NONE)
    names = " ".join(attributes.get(name, "") for name in ("class", "id", "role")).lower().split()
    for name in names:
        # A heading's id is its own text: "Comments" may be a chapter.
        if _SURROUNDINGS.fullmatch(name) and not role & (Role.HEADING | Role.CODE):
            role |= Role.SURROUNDINGS
        elif _PULL_QUOTE.search(name):
            role |= Role.QUOTE
        elif name in ("sidebar", "complementary", "contentinfo"):
            role |= Role.ASIDE
    return role


def number_in(attributes: Mapping[str, str], name: str, default: int) -> int:
    written = attributes.get(name, "").strip()
    return int(written) if re.fullmatch(r"-?[0-9]{1,9}", written) else default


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
