"""What HTML's attributes say about embeds, anchors and search engines. A reader sees none of it."""

from collections.abc import Mapping

from auditor.model.document import Metadata

# The page script and the sources' renderers write these for the parser.
_PARSER_ATTRIBUTES = frozenset(
    f"data-{name}" for name in ("auditor", "empty", "error", "indent", "line", "number", "placeholder")
)
SEARCH_ROBOTS = ("robots", "googlebot", "bingbot")


def hint_in(tag: str, attributes: Mapping[str, str]) -> str:
    """The values in which an element may name the embed that it stands for."""
    if tag in ("source", "object"):  # These hold a player's own address.
        return attributes.get("src" if tag == "source" else "data", "")
    return " ".join(
        value
        for name, value in attributes.items()
        if value and (name.startswith("data-") or "-" in tag) and name not in _PARSER_ATTRIBUTES
    )


class MetadataCollector:
    def __init__(self) -> None:
        self._anchors: set[str] = set()
        self._canonicals: list[str] = []
        self._metas: list[tuple[str, str]] = []

    def add(self, tag: str, attributes: Mapping[str, str]) -> None:
        if "id" in attributes:
            self._anchors.add(attributes["id"])
        if tag == "a" and "name" in attributes:
            self._anchors.add(attributes["name"])
        elif tag == "meta" and (content := attributes.get("content")):
            self._metas.append(((attributes.get("name") or attributes.get("property", "")).strip().lower(), content))
        elif tag == "link" and "canonical" in attributes.get("rel", "").lower().split():
            self._canonicals.append(attributes.get("href", "").strip())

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
        )

    def _said(self, *names: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(content for name, content in self._metas if name in names))
