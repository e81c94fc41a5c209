"""Turns a publication's checked keys into a `Publication`."""

import dataclasses
import os
import unicodedata
from collections.abc import Iterator
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import unquote, urlsplit

from auditor.model.publication import API_PLATFORMS, Publication, Via, Views
from auditor.platforms.registry import Platforms

Fields = dict[str, Any]

_SETS = [each.name for each in dataclasses.fields(Publication) if isinstance(each.default, frozenset)]


def inherit(outer: Fields, own: Fields) -> Fields:
    """The nearest value of each key wins, except that lists such as `accept` add up."""
    has_own_text = "source" in own or "body" in own
    fields = {key: value for key, value in outer.items() if not (has_own_text and key in ("source", "body"))} | own
    for key in _SETS:
        if all(isinstance(each.get(key), list) for each in (outer, own)):
            fields[key] = outer[key] + own[key]
    return fields


def conflicts(fields: Fields, platforms: Platforms) -> Iterator[tuple[str, str]]:
    """Each key whose value does not go with the others, and why."""
    platform = fields.get("platform")
    if isinstance(platform, str) and platform not in platforms.by_name:
        known = ", ".join(sorted(platforms.by_name))
        yield ("platform", f"`platform` cannot be {platform[:80]!r}. Use one of {known}, or add a file to platforms/.")
    elif fields.get("via") is Via.API:
        if isinstance(platform, str) and platform not in API_PLATFORMS:
            yield ("via", f"`via: api` works for {', '.join(API_PLATFORMS)}, not for {platform}. Use the browser.")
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
    """A calendar may come from another system, which spells separators or accents its own way."""
    portable = source.replace("\\", "/")
    accented = (unicodedata.normalize(form, portable) for form in ("NFC", "NFD"))
    # Notion's export percent-encodes a file's name, and so do we if it is not UTF-8.
    spellings = (source, portable, *accented, unquote(portable, errors="surrogateescape"))
    # Unlike Path.exists, os.path.exists does not raise for a name that is too long.
    return next((folder / each for each in spellings if os.path.exists(folder / each)), folder / source)  # noqa: PTH110
