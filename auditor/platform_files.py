"""Reads platform files, and applies their markers to an address. docs/platforms.md explains each field."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    ValidationError,
    ValidationInfo,
    model_validator,
)
from selectolax.lexbor import LexborHTMLParser, SelectolaxError

from auditor.errors import InputError
from auditor.inputs.validation import check_selector, problems_of
from auditor.inputs.yaml_file import read_yaml
from auditor.model.publication import Publication, Via
from auditor.model.snapshot import Sign
from auditor.model.syntax import Syntax
from auditor.urls import is_in_domain, origin_of

GENERIC = "generic"
SHIPPED_FOLDER = Path(__file__).with_name("platforms")
_SHIPPED = "shipped"  # This validation context spares each run the check of the selectors that a test checks.
_MOST_CHALLENGE_WORDS = 250  # On a page with more words, the same element guards a form.


def _check_pattern(pattern: str) -> str:
    try:
        re.compile(pattern)
    except re.error as error:
        raise ValueError(f"must be a regular expression: {error}") from None
    return pattern


def _check_selector(selector: str, info: ValidationInfo) -> str:
    return selector if info.context == _SHIPPED else check_selector(selector)


def _listed(value: Any) -> Any:
    return [each for each in (value if isinstance(value, list) else [value]) if each is not None]


_Listed = BeforeValidator(_listed)
_Selector = Annotated[str, AfterValidator(_check_selector)]
_Pattern = Annotated[str, AfterValidator(_check_pattern)]
_Selectors = Annotated[tuple[_Selector, ...], _Listed]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Marker(_Strict):
    """Names an element, and perhaps a pattern that its text must match. A file may give the selector alone."""

    selector: _Selector
    containing: _Pattern | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_selector(cls, value: Any) -> Any:
        return {"selector": value} if isinstance(value, str) else value


_Markers = dict[Sign, Annotated[tuple[Marker, ...], _Listed]]


class ThreadPost(_Strict):
    """Finds one post among others on a page. In its selectors, `POST_ID` is what the address's group `id` matched."""

    address: _Pattern
    body: _Selectors
    neighbours: _Selectors = ()
    has_title: bool = False
    markers: _Markers = {}


class Platform(_Strict):
    name: str = ""
    hosts: Annotated[tuple[str, ...], _Listed] = ()
    paths: Annotated[tuple[_Pattern, ...], _Listed] = ()
    via: Via = Via.BROWSER
    recognise: _Selectors = ()
    body: _Selectors = ()
    title: _Selectors = ()
    chrome: _Selectors = ()
    boilerplate: _Selectors = ()
    folded: _Selectors = ()
    markers: _Markers = {}
    addresses: dict[Sign, Annotated[tuple[_Pattern, ...], _Listed]] = {}
    posts: Annotated[tuple[ThreadPost, ...], _Listed] = ()
    markdown: bool = True
    unrendered: Annotated[tuple[Syntax, ...], _Listed] = ()
    experimental: bool = False

    def owns(self, url: str) -> bool:
        """Whether the address is on one of `hosts`, or on a subdomain."""
        return any(is_in_domain(urlsplit(url).hostname or "", host.lower().lstrip("*.")) for host in self.hosts)

    def api_origin(self, official: str, url: str) -> str:
        """Returns the origin to ask about an address. An id on another host means nothing to the official API."""
        return official if self.owns(url) else origin_of(url)


@dataclass(frozen=True)
class Rules:
    """A platform's file, applied to one address."""

    platform: Platform
    body: tuple[str, ...]
    chrome: tuple[str, ...]
    markers: Mapping[Sign, tuple[Marker, ...]]
    addresses: Mapping[Sign, tuple[str, ...]]
    post_id: str | None = None
    neighbours: tuple[str, ...] = ()
    has_title: bool = True
    is_one_of_many: bool = False

    def signs_of_address(self, asked: str, reached: str) -> set[Sign]:
        signs = {
            sign for sign, patterns in self.addresses.items() if any(re.search(p, _local(reached)) for p in patterns)
        }
        if urlsplit(asked).path.rstrip("/") == urlsplit(reached).path.rstrip("/"):
            signs.discard(Sign.WALL)  # A post may well be called /login.
        return signs


def _rules_for(platform: Platform, generic: Platform, url: str, selector: str | None) -> Rules:
    chrome = tuple(dict.fromkeys((*generic.chrome, *platform.chrome)))
    markers = generic.markers | platform.markers
    addresses = generic.addresses | platform.addresses
    for post in platform.posts:
        if found := re.search(post.address, _local(url)):
            # It goes into selectors, so it is kept to what is safe there.
            post_id = re.sub(r"[^\w-]", "", found.groupdict().get("id") or "")
            for sign, own in post.markers.items():
                filled = (each.model_copy(update={"selector": _fill(each.selector, post_id)}) for each in own)
                markers[sign] = (*markers.get(sign, ()), *filled)
            if selector:
                return Rules(platform, (selector,), chrome, markers, addresses, post_id, has_title=post.has_title)
            body = tuple(_fill(each, post_id) for each in post.body)
            neighbours = tuple(_fill(each, post_id) for each in post.neighbours)
            return Rules(platform, body, chrome, markers, addresses, post_id, neighbours, post.has_title, True)
    return Rules(platform, (selector,) if selector else platform.body, chrome, markers, addresses)


def _fill(selector: str, post_id: str) -> str:
    return selector.replace("POST_ID", post_id)


def _local(url: str) -> str:
    """Returns the address from its path on."""
    return urlsplit(url)._replace(scheme="", netloc="").geturl()


@dataclass(frozen=True)
class Platforms:
    by_name: Mapping[str, Platform]  # The user's first.

    @property
    def challenge_markers(self) -> tuple[Marker, ...]:
        """Returns the markers of all platforms, since a challenge does not show which platform stands behind it."""
        return tuple(marker for each in self.by_name.values() for marker in each.markers.get(Sign.CHALLENGE, ()))

    def owner_of(self, url: str) -> Platform | None:
        """Returns the platform whose own host has this address."""
        return next((each for each in self.by_name.values() if each.owns(url)), None)

    def known_for(self, publication: Publication) -> Platform | None:
        """Returns the platform that is named, or else that owns the host, or else whose posts have such a path."""
        if publication.platform:
            return self.by_name[publication.platform]
        platforms, path = self.by_name.values(), urlsplit(publication.url).path
        by_path = (each for each in platforms if any(re.search(pattern, path) for pattern in each.paths))
        return self.owner_of(publication.url) or next(by_path, None)

    def candidates(self, publication: Publication, reached: str = "") -> list[Rules]:
        """Returns the rules to try on the page in turn. The last apply if none of the others is recognised."""
        generic = self.by_name[GENERIC]
        known = self.known_for(publication)
        recognisable = [platform for platform in self.by_name.values() if platform.recognise]
        platforms = [known] if known else [*recognisable, generic]

        def rules_of(platform: Platform) -> Rules:
            """Applies a platform to the address. A short link may name a thread's post only once it is followed."""
            asked = _rules_for(platform, generic, publication.url, publication.selector)
            if asked.post_id or not (platform.posts and reached):
                return asked
            there = _rules_for(platform, generic, reached, publication.selector)
            return there if there.post_id else asked

        return list(map(rules_of, platforms))


def load_platforms(folder: Path | None = None) -> Platforms:
    """Reads the shipped platforms and the files in `folder`/platforms, which add platforms or override fields."""
    own, problems = {}, list[str]()
    for path in sorted((folder / "platforms").glob("*.y*ml")) if folder else ():
        try:
            own[path.stem.lower()] = _read(path, _shipped().get(path.stem.lower()))
        except InputError as error:
            problems += error.problems
    if problems:
        raise InputError(*problems)
    return Platforms(own | {name: platform for name, platform in _shipped().items() if name not in own})


@cache
def _shipped() -> dict[str, Platform]:
    return {path.stem: _read(path, None, _SHIPPED) for path in sorted(SHIPPED_FOLDER.glob("*.yaml"))}


def _read(path: Path, base: Platform | None, context: str | None = None) -> Platform:
    file = read_yaml(path)
    try:
        platform = Platform.model_validate(file.data or {}, context=context)
    except ValidationError as error:
        file.refuse(list(problems_of(error, file)))
        raise
    file.refuse([])
    fields: dict[str, Any] = {name: getattr(platform, name) for name in platform.model_fields_set}
    if base:
        fields |= {"markers": base.markers | platform.markers, "addresses": base.addresses | platform.addresses}
    return (base or platform).model_copy(update=fields | {"name": path.stem.lower()})


def is_challenge(html: bytes, markers: Iterable[Marker]) -> bool:
    """Whether a page that came without a browser is a bot challenge, whose status may be 200."""
    page = LexborHTMLParser(html.decode(errors="replace"))
    if page.css_first("article") or not any(_shows(page, marker) for marker in markers):
        return False
    page.strip_tags(["script", "style"])
    return len(page.text(separator=" ").split()) <= _MOST_CHALLENGE_WORDS


def _shows(page: LexborHTMLParser, marker: Marker) -> bool:
    try:
        elements = page.css(marker.selector)
    except SelectolaxError:  # A user's selector may be one that only a browser knows.
        return False
    return any(re.search(marker.containing or "", element.text().strip()) for element in elements)
