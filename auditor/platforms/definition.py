"""The format of a platform file. docs/platforms.md explains each field."""

import re
from typing import Annotated, Any
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, ValidationInfo, model_validator

from auditor.inputs.validation import check_selector
from auditor.model.publication import Via
from auditor.model.snapshot import Sign
from auditor.model.syntax import Syntax

SHIPPED = "shipped"  # As a validation context: a test checks these files' selectors, so that no run has to.


def _check_pattern(pattern: str) -> str:
    try:
        re.compile(pattern)
    except re.error as error:
        raise ValueError(f"must be a regular expression: {error}") from None
    return pattern


def _check_selector(selector: str, info: ValidationInfo) -> str:
    return selector if info.context == SHIPPED else check_selector(selector)


def _listed(value: Any) -> Any:
    return [each for each in (value if isinstance(value, list) else [value]) if each is not None]


_Listed = BeforeValidator(_listed)
_Selector = Annotated[str, AfterValidator(_check_selector)]
_Pattern = Annotated[str, AfterValidator(_check_pattern)]
_Selectors = Annotated[tuple[_Selector, ...], _Listed]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Marker(_Strict):
    """An element, or one whose text matches a pattern. The bare selector may stand for it."""

    selector: _Selector
    containing: _Pattern | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_selector(cls, value: Any) -> Any:
        return {"selector": value} if isinstance(value, str) else value


_Markers = dict[Sign, Annotated[tuple[Marker, ...], _Listed]]


class ThreadPost(_Strict):
    """One post among others on a page. In its selectors, `POST_ID` is what the address's group `id` matched."""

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
        return f".{urlsplit(url).hostname}".endswith(tuple(f".{host.lower().lstrip('*.')}" for host in self.hosts))
