"""Tells from a source's syntax what an embed is, and by which names a page would know it.

Any other shortcode or component is judged in `text/tags.py`.
"""

import re
from dataclasses import dataclass
from urllib.parse import unquote

from auditor.checks.engine.check import written_as
from auditor.generators.syntax.tags import Body, Tag, arguments_in, tag_at
from auditor.model.document import Block, Role, Span, SpanKind

DIAGRAM, GIST = "diagram", "gist"

_NOUNS = {
    DIAGRAM: "mermaid|plantuml|goat",
    GIST: "(?:github)?gist",
    "video": r"(?:lite)?(?:youtube|vimeo)\w*|yt|video|bilibili|dailymotion|loom|peertube|twitch|wistia"
    "|wpvideo|asciinema",
    "recording": "audio|spotify|soundcloud",
    "embed": "o?embed|iframe|tweet|twitter|x|instagram|tiktok|codepen|codesandbox|jsfiddle|stackblitz|replit|glitch"
    "|speakerdeck|slideshare",
}
_ELEMENTS = {"iframe": "frame", "video": "video", "audio": "recording", "embed": "embed", "object": "embed"}
_VIDEO_PAGE = re.compile(r"https?://(?:www\.)?(?:youtube\.com/(?:watch|shorts/)|youtu\.be/|vimeo\.com/\d)")
_ZENN = re.compile(r"@\[(\w+)\](.*)")
_HASHNODE = re.compile(r"%\[(https?://\S+)\]")
_NAMING_KEY = re.compile(r"|.*id|src|url|href|link|slug|hash|video|name|mp[34]|webm", re.IGNORECASE)
_ADDRESS = re.compile(r"(?:\w*:?//(?P<host>[^/?#]*))?(?P<path>[^?#]*)(?P<query>[^#]*)")
_ID_IN_QUERY = re.compile(r"[?&](?:v|id|vid|bvid|list)=([\w-]+)")
_COMMON_SEGMENT = re.compile(r"(?:embed|embedded|index|player|preview|video|videoseries|view|watch|iframe|widget)?")
_SHORTEST_NAME = 3  # A shorter one turns up in any attribute.


@dataclass(frozen=True)
class Embed:
    noun: str
    names: tuple[str, ...] = ()  # Its id, or its file's name, in lower case.
    provider: str = ""  # A word that the address of its provider's script would have.


def recognise_embed(block: Block, span: Span) -> Embed | None:
    if Role.DIAGRAM in block.role:
        return Embed(DIAGRAM)
    written = written_as(block, span)
    if span.kind is SpanKind.ADDRESS:  # WordPress, Ghost and Discourse make a player of one that stands alone.
        return _addressed("video", [written]) if written == block.text and _VIDEO_PAGE.match(written) else None
    if span.tag == "script":
        return _addressed(GIST, [written]) if host_in(written).startswith("gist.") else None
    if span.tag in ("iframe", "video", "audio", "embed") or (span.tag, written) == ("object", "<object>"):
        inside = [hint.text for hint in block.hints if hint.offset == span.start]
        return _addressed(
            _ELEMENTS[span.tag], [each for each in (written, *inside) if re.fullmatch(r"\S*[./]\S*", each)]
        )
    if hashnode := _HASHNODE.fullmatch(written):
        return _addressed("embed", [hashnode[1]])
    if zenn := _ZENN.fullmatch(written):
        return _of_tag(zenn[1], zenn[2])
    return _of_tag(tag.name, tag.rest) if (tag := tag_of(block, span)) else None


def tag_of(block: Block, span: Span) -> Tag | None:
    """Returns the tag that a source's span stands for. The span of one with several lines names only the first."""
    written = written_as(block, span)
    if span.tag == "object" and not tag_at(written):
        whole = (hint.text for hint in block.hints if hint.offset == span.start and hint.text.startswith(written))
        written = next(whole, written)
    tag = tag_at(written)
    return tag if tag and (tag.text == written or tag.body is not Body.TEXT) else None


def _of_tag(name: str, arguments: str) -> Embed | None:
    plain = re.sub("[-_]", "", name.lower())
    noun = next((noun for noun, names in _NOUNS.items() if re.fullmatch(names, plain)), None)
    if noun == DIAGRAM:
        return Embed(noun)
    if noun is None or "{{" in arguments:  # Only the generator knows what a variable holds.
        return None
    values = [each.value for each in arguments_in(arguments) if _NAMING_KEY.fullmatch(each.name)]
    embed = _addressed(noun, values)
    return embed and Embed(noun, embed.names, embed.provider or plain.removeprefix("lite"))


def _addressed(noun: str, values: list[str]) -> Embed | None:
    """Makes an embed of the values that name it. It returns None if none does, as when a variable holds its address."""
    if any("{" in value for value in values):
        return None
    names = tuple(name for value in values if len(name := name_in(value)) >= _SHORTEST_NAME)
    labels = [label for value in values[:1] for label in host_in(value).split(".")[-2:-1]]
    return Embed(noun, names, "".join(labels)) if names else None


def host_in(address: str) -> str:
    found = _ADDRESS.match(address)
    return ((found and found["host"]) or "").lower()


def name_in(address: str) -> str:
    """Returns the part of an address that stays the same when a platform turns a watch page into a player."""
    found = _ADDRESS.match(unquote(address))
    assert found  # Every part of the pattern is optional.
    if in_query := _ID_IN_QUERY.search(found["query"]):
        return in_query[1].lower()
    segments = (segment.partition(".")[0].lower() for segment in reversed(found["path"].split("/")))
    return next((each for each in segments if not _COMMON_SEGMENT.fullmatch(each)), host_in(address))
