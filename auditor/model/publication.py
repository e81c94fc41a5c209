"""A post at an address, and the keys by which users describe it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from datetime import datetime
from enum import StrEnum, auto
from inspect import Parameter, signature
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, get_args, get_origin
from urllib.parse import urlsplit

from auditor.model.accepted import Entry

_Function = TypeVar("_Function", bound=Callable[..., Any])


class Access(StrEnum):
    PUBLIC = auto()
    RESTRICTED = auto()


class Views(StrEnum):
    BOTH = auto()
    SIGNED_IN = auto()
    ANONYMOUS = auto()


class Via(StrEnum):
    BROWSER = auto()
    API = auto()
    FEED = auto()


@dataclass(frozen=True)
class Key:
    """Marks a field of `Publication` as one that users set.

    The calendar, its JSON Schema, the command line, the Python API and the MCP server all take their keys from these.
    """

    help: str
    flag_value: str | None = None  # What `--help` calls the flag's value. Without it, the key has no flag.


@dataclass(frozen=True, slots=True, kw_only=True)
class Publication:
    """One post at one address. Its text is the file at `path`, or else `body`."""

    id: str
    position: int = 0
    path: Path | None = None  # Where `source` was found.
    saved: Path | None = None  # The newsletter or the saved page that `url` names, if it is no address.
    date: datetime | None = None
    copies: tuple[str, ...] = ()  # Further addresses at which its site shows the post.
    notes: tuple[str, ...] = ()  # What else a search of the site has learnt, such as that the post has moved.
    shares_page: bool = False  # The post is one part of its page, as a notice on a page of news is.
    had_wall: bool = False  # By the history, strangers last met a wall or a teaser at this address.
    entry: int | None = field(default=None, compare=False)  # Which of the calendar's posts it is a publication of.
    known: tuple[Entry, ...] = ()  # What `accepted.yaml` has for this post at this site.
    severity: tuple[tuple[str, str], ...] = ()  # Each kind that the calendar raises or lowers, with its level.

    url: Annotated[str, Key("The page's http or https address.")]
    source: Annotated[str | None, Key("The post's file, relative to the calendar.")] = None
    body: Annotated[str, Key("The post's Markdown, in place of `source`.")] = ""
    title: Annotated[str | Literal[False] | None, Key("Default: the source's own. `false`: do not check it.")] = None
    platform: Annotated[str | None, Key("Default: from the host, then from the page.", "NAME")] = None
    dialect: Annotated[str | None, Key("Whose Markdown the source is, such as hugo. Default: detected.", "NAME")] = None
    profile: Annotated[str | None, Key("The sign-in to use. Default: the one named after the platform.", "NAME")] = None
    access: Annotated[Access, Key("public, or restricted: strangers should not see it all.", "ACCESS")] = Access.PUBLIC
    views: Annotated[Views | None, Key("both, signed_in or anonymous. Default: both if there is a profile.")] = None
    selector: Annotated[str | None, Key("A CSS selector for the post's body.", "CSS")] = None
    via: Annotated[Via, Key("browser, api to read what is stored, or feed for its entry.", "VIA")] = Via.BROWSER
    accept: Annotated[frozenset[str], Key("Ids or kinds of findings that are known.", "FINDING")] = frozenset()
    ignore_requests: Annotated[
        frozenset[str], Key("Hosts or paths of a page's requests that never bring the post's text.", "REQUEST")
    ] = frozenset()
    part_urls: Annotated[
        tuple[str, ...], Key("The addresses of a post's further parts, in order. `url` is the first part's.", "URL")
    ] = ()
    sites: Annotated[tuple[str, ...], Key("The sites' addresses, if the post must be on each of them.")] = ()

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc.lower()


class DeclaredKey(NamedTuple):
    name: str
    type: Any  # As users give it: any key may be left out, and a set or a tuple is given as a list.
    help: str
    flag_value: str | None


def _declared(name: str, stored: Any, key: Key) -> DeclaredKey:
    given = list[str] if stored in (frozenset[str], tuple[str, ...]) else stored
    return DeclaredKey(name, given | None, key.help, key.flag_value)


KEYS = tuple(
    _declared(each.name, *get_args(each.type)) for each in fields(Publication) if get_origin(each.type) is Annotated
)


def takes_keys(types: Mapping[str, Any], *, and_others: bool = False) -> Callable[[_Function], _Function]:
    """Lists these keys as a function's optional keywords, for `help()` and for libraries that read signatures."""

    def decorate(function: _Function) -> _Function:
        written = signature(function)
        *named, rest = written.parameters.values()
        keys = [
            Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
            for name, annotation in types.items()
            if name not in written.parameters
        ]
        function.__dict__["__signature__"] = written.replace(parameters=[*named, *keys, *[rest] * and_others])
        function.__annotations__ |= {each.name: each.annotation for each in keys}
        return function

    return decorate
