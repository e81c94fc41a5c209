"""Declares the calendar's keys, checks their values, and makes a `Publication` of them."""

import dataclasses
import os
import re
import unicodedata
from collections.abc import Iterator
from datetime import datetime
from enum import EnumType
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Annotated, Any, Literal, get_args
from urllib.parse import unquote, urlsplit

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationInfo,
    WithJsonSchema,
    create_model,
)

from auditor.checks.engine.registry import KINDS
from auditor.generators.dialects import BY_NAME as DIALECT_NAMES
from auditor.inputs.dates import AmbiguousDateError, parse_date
from auditor.inputs.tree import Bare
from auditor.inputs.validation import check_profile_name, check_selector, check_url, suggestion
from auditor.model.accepted import ABSENCES, NEVER_ACCEPTED
from auditor.model.findings import OFF, Severity
from auditor.model.publication import KEYS, DeclaredKey, Publication, Via, Views
from auditor.model.settings import CDP_SCHEMES, BrowserChoice
from auditor.platform_files import Platforms
from auditor.platforms.client import api_readers
from auditor.urls import host_key

# The keys of release 1.0. Users may add keys of their own, and an older calendar may use a later key's name for one.
# So a typo or a bad value is an error only for these keys, and a warning for the others.
FIRST_KEYS = frozenset(
    "defaults posts id date published url source body title profile access views platform selector via accept".split()  # noqa: SIM905
)

SiteName = str | Path
_BARE_HOST = re.compile(r"(?:[\w-]+\.)+[a-z]{2,}(?:/.*)?", re.IGNORECASE)

Fields = dict[str, Any]

_SETS = [each.name for each in dataclasses.fields(Publication) if isinstance(each.default, frozenset)]


def _word(value: Any) -> Any:
    return re.sub(r"[- ]", "_", value.strip().lower()) if isinstance(value, str) else value


def _date(value: Any, info: ValidationInfo) -> datetime:
    try:
        return parse_date(str(value), info.context)
    except AmbiguousDateError as error:
        raise ValueError(f"{error}, or pass --dates dmy or --dates mdy") from None


def _title(value: Any) -> Any:
    if value is False or (isinstance(value, Bare) and value.lower() == "false"):
        return False
    if not isinstance(value, str):
        raise ValueError("must be text, or `false`. If it starts with `[` or `{`, put quotes around it")
    return value


def _source(written: str) -> str:
    if re.search(r"[\0\n]", written.strip()):
        raise ValueError(f"must name a file, and {written[:80]!r} does not. Text goes in `body`")
    return written.strip()


def _listed(value: Any) -> list[str]:
    entries = value if isinstance(value, list | tuple) else str(value).split(",")
    return [text for entry in entries if entry and (text := str(entry).strip())]


def _addresses(value: Any) -> list[str]:
    """Splits addresses at white space only, since an address may hold a comma."""
    return _listed(value if isinstance(value, list | tuple) else re.split(r",?\s+", str(value)))


def _accepted(value: Any) -> list[str]:
    words = list(map(_word, _listed(value)))
    for word in words:
        if word not in (*KINDS, *ABSENCES) and not re.fullmatch(r"[0-9a-f]{12}", word):
            hint = suggestion(word, KINDS) or "Copy one from a report"
            raise ValueError(f"takes findings' ids or kinds, and {word[:80]!r} is neither. {hint}")
    return words


def check_severity(kind: str, level: Any) -> tuple[str, str]:
    kind, level = _word(kind), _word(str(level))
    if kind not in KINDS:
        hint = suggestion(kind, KINDS) or "Copy one from a report"
        raise ValueError(f"takes kinds of finding, and {kind[:80]!r} is not one. {hint}")
    if kind in NEVER_ACCEPTED:
        raise ValueError(f"cannot change {kind}, which makes a post `exposed`. Remove this line")
    if level not in (Severity.ERROR, Severity.WARNING, OFF):
        raise ValueError(f"cannot make {kind} {level[:80]!r}. Use error, warning or off")
    return kind, level


def check_browser(site: str, written: Any) -> tuple[str, BrowserChoice]:
    """Reads one line of `browsers`. It may name only a local browser, since a calendar may come from anyone."""
    host, value = host_key(check_url(site if "://" in site else f"https://{site.strip()}")), str(written).strip()
    if not re.search(r"[.:]|^localhost$", host):
        raise ValueError(f"takes a site's host, such as medium.com, and {site[:80]!r} is not one")
    if value.lower() in ("headed", "headless"):
        return host, BrowserChoice(headed=value.lower() == "headed")
    if value.startswith(CDP_SCHEMES) and urlsplit(value).hostname in ("127.0.0.1", "localhost", "::1"):
        return host, BrowserChoice(cdp=value)
    raise ValueError(
        f"must give {host} `headed`, `headless`, or the address of a browser on this machine, "
        "such as http://127.0.0.1:9222. For a browser elsewhere, pass --cdp"
    )


def _dialects(value: Any) -> str:
    names = [name.lower() for name in _listed(value)]
    for name in names:
        if name not in DIALECT_NAMES:
            hint = suggestion(name, DIALECT_NAMES) or f"Use one of {', '.join(sorted(DIALECT_NAMES))}"
            raise ValueError(f"takes the names of dialects, and {name[:80]!r} is not one. {hint}")
    return ",".join(names)


_Word = BeforeValidator(_word)
_Url = Annotated[str, AfterValidator(check_url)]
_OneOrMany = WithJsonSchema({"type": ["array", "string"]})
_AnyScalar = WithJsonSchema({"type": ["string", "number", "boolean"]})

# The keys that need more checking than their declared type gives.
_CHECKED_TYPES: dict[str, Any] = {
    "url": _Url,
    "source": Annotated[str, AfterValidator(_source)],
    "title": Annotated[str | Literal[False], BeforeValidator(_title), _AnyScalar],
    "platform": Annotated[str, AfterValidator(lambda name: name.strip().lower())],
    "dialect": Annotated[str, BeforeValidator(_dialects), _OneOrMany],
    "profile": Annotated[str, AfterValidator(check_profile_name)],
    "selector": Annotated[str, AfterValidator(check_selector)],
    "accept": Annotated[list[str], BeforeValidator(_accepted), _OneOrMany],
    "part_urls": Annotated[list[_Url], BeforeValidator(_addresses), _OneOrMany],
    "sites": Annotated[list[_Url], BeforeValidator(_addresses), _OneOrMany],
    "ignore_requests": Annotated[list[str], BeforeValidator(_listed), _OneOrMany],
}


def _field(key: DeclaredKey) -> Any:
    if key.name in _CHECKED_TYPES:
        checked = _CHECKED_TYPES[key.name] | None
    else:
        is_keyword = isinstance(get_args(key.type)[0], EnumType)
        checked = Annotated[key.type, _Word] if is_keyword else key.type
    return checked, Field(None, description=key.help)


if TYPE_CHECKING:  # A type checker cannot follow a class that is made at run time.

    class PublicationKeys(BaseModel): ...

else:
    PublicationKeys = create_model(
        "PublicationKeys",
        __doc__="One address at which a post is published.",
        __config__=ConfigDict(frozen=True, defer_build=True),
        **{key.name: _field(key) for key in KEYS},
    )


class PostKeys(PublicationKeys):
    id: Annotated[str, AfterValidator(str.strip), _AnyScalar] | None = Field(
        None, description="Default: the source's file name, without its suffix."
    )
    date: Annotated[datetime, BeforeValidator(_date), _AnyScalar] | None = Field(
        None, description="A post dated in the future is skipped, and fails if it is live."
    )


class Post(PostKeys):
    """A post. The keys of a publication on it hold for each of its publications."""

    published: list[_Url | PublicationKeys | None] | _Url | PublicationKeys | None = None


class CalendarFile(BaseModel):
    """A publishing calendar for publication-auditor. Keys of your own are allowed."""

    model_config = ConfigDict(defer_build=True, title="Calendar")

    defaults: PublicationKeys | None = None
    sources: list[str] | str | None = Field(
        None, description="Folders of posts. Those that `posts` does not list are audited too."
    )
    sites: list[str] | str | None = Field(None, description="Where a post with no URL is looked for.")
    exclude: list[str] | str | None = Field(None, description="Globs for sources to skip, as in .gitignore.")
    severity: dict[str, Literal["error", "warning", "off"]] | None = Field(None, description="Levels for kinds.")
    browsers: dict[str, str] | None = Field(None, description="By host: `headed`, or a running browser's address.")
    posts: list[Post | None] | None = None


def json_schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **CalendarFile.model_json_schema()}


def check_site(written: str, folder: Path) -> SiteName:
    """Reads a site's address or folder. A `ValueError` has the words that follow the name of the option or key."""
    written = written.strip()
    if "://" in written:
        return check_url(written).partition("#")[0]
    if written and os.path.isdir(folder / written):  # noqa: PTH112 - Path.is_dir raises for a name that is too long
        return folder / written
    remedy = f"Write it as https://{written[:80]}" if _BARE_HOST.fullmatch(written) else "Build the site first"
    raise ValueError(f"must be an address or a folder of built pages, and {written[:80]!r} is neither. {remedy}")


def check_calendar_site(written: str, folder: Path) -> SiteName:
    """Reads one of a calendar's `sites`. A folder must hold built pages, so that one of sources is not taken."""
    site = check_site(written, folder)
    if isinstance(site, Path) and next(site.rglob("*.html"), None) is None:
        raise ValueError(f"names the folder {written[:80]!r}, which holds no built pages. Build the site first")
    return site


def check_sources(written: str, folder: Path) -> Path:
    if not os.path.isdir(path := folder / written.strip().replace("\\", "/")):  # noqa: PTH112 - as above
        raise ValueError(f"must name a folder, and there is no {written[:80]!r}. Name it from the calendar's folder")
    return path


def inherit(outer: Fields, own: Fields) -> Fields:
    """Merges two levels of keys. The nearer value wins, except that lists such as `accept` add up."""
    has_own_text = "source" in own or "body" in own
    fields = {key: value for key, value in outer.items() if not (has_own_text and key in ("source", "body"))} | own
    for key in _SETS:
        if all(isinstance(each.get(key), list) for each in (outer, own)):
            fields[key] = outer[key] + own[key]
    return fields


def conflicts(fields: Fields, platforms: Platforms) -> Iterator[tuple[str, str]]:
    """Yields each key whose value does not go with the others, and why."""
    platform = fields.get("platform")
    if isinstance(platform, str) and platform not in platforms.by_name:
        known = ", ".join(sorted(platforms.by_name))
        yield ("platform", f"`platform` cannot be {platform[:80]!r}. Use one of {known}, or add a file to platforms/.")
    elif fields.get("via") is Via.API:
        if isinstance(platform, str) and platform not in api_readers():
            yield ("via", f"`via: api` works for {', '.join(api_readers())}, not for {platform}. Use the browser.")
        if fields.get("views") is Views.SIGNED_IN:
            yield ("via", "`via: api` is a stranger's view, so it cannot be the signed-in one. Use the browser.")


def default_id(fields: Fields, number: int) -> str:
    if isinstance(source := fields.get("source"), str):
        return PurePath(source.replace("\\", "/")).stem
    slug = urlsplit(url).path.strip("/").rpartition("/")[2] if isinstance(url := fields.get("url"), str) else ""
    return title if isinstance(title := fields.get("title"), str) else slug or f"post-{number}"


def make_publication(fields: Fields, folder: Path, position: int) -> Publication:
    path = locate(folder, fields["source"]) if "source" in fields else None
    keys: Fields = fields | {key: frozenset(fields.get(key, ())) for key in _SETS}
    keys |= {key: tuple(fields.get(key, ())) for key in ("part_urls", "sites")}
    return Publication(**keys, path=path, position=position)


def locate(folder: Path, source: str) -> Path:
    """Finds a source's file, though the calendar may spell separators or accents as another system does."""
    portable = source.replace("\\", "/")
    accented = (unicodedata.normalize(form, portable) for form in ("NFC", "NFD"))
    # Notion's export percent-encodes a file's name, and so do we if it is not UTF-8.
    spellings = (source, portable, *accented, unquote(portable, errors="surrogateescape"))
    # Unlike Path.exists, os.path.exists does not raise for a name that is too long.
    return next((folder / each for each in spellings if os.path.exists(folder / each)), folder / source)  # noqa: PTH110
