"""From a calendar file, or the arguments of one check, to publications. All mistakes are reported at once."""

import os
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import urlsplit

from pydantic import BaseModel, ValidationError

from auditor.calendar.format import CalendarFile, Post, PostKeys, PublicationKeys
from auditor.errors import InputError
from auditor.inputs.validation import describe, near_miss, problems_of
from auditor.inputs.yaml_file import Items, Keys, YamlFile, read_yaml
from auditor.model.publication import API_PLATFORMS, Publication, Via, Views
from auditor.model.results import Skipped
from auditor.platforms.registry import Platforms, load_platforms
from auditor.sources.source import read_source

_Place = tuple[int | str, ...]
_Fields = dict[str, Any]
_INVALID = object()  # In place of a value that has been complained of, so that it is not also called missing.
_OWN_WORDS = ("publisher", "subtitle", "course", "success")  # Near one of our keys, but no slip.


@dataclass(frozen=True)
class Calendar:
    folder: Path
    platforms: Platforms
    publications: tuple[Publication, ...]
    skipped: tuple[Skipped, ...] = ()
    path: Path | None = None


def load_calendar(path: Path, text: str | None = None) -> Calendar:
    if text is None and not path.exists():
        raise InputError(f"{path}: there is no such calendar. Name yours, or draft one with `auditor init`.")
    return _Loader(read_yaml(path, text), load_platforms(path.parent)).load()


def single_post(folder: Path, **keys: Any) -> Calendar:
    """A calendar of one, from a publication's keys. A source that cannot be read is then a bad argument."""
    try:
        fields = PublicationKeys.model_validate({key: value for key, value in keys.items() if value is not None})
    except ValidationError as error:
        raise InputError(*(f"`{each['loc'][0]}` {describe(each)}." for each in error.errors())) from None
    if (fields.source is None) == (fields.body is None):
        raise InputError("Give the post either as `source`, a file, or as `body`, its text.")
    platforms, given = load_platforms(folder), fields.model_dump(exclude_none=True)
    if problems := [problem for _, problem in _conflicts(given, platforms)]:
        raise InputError(*problems)
    publication = _publication(given | {"id": _default_id(given, 1)}, folder, 0)
    read_source(publication)
    return Calendar(folder, platforms, (publication,))


class _Loader:
    def __init__(self, file: YamlFile, platforms: Platforms) -> None:
        self._file, self._platforms = file, platforms
        self._problems: list[tuple[int, str]] = []
        self._publications: list[Publication] = []
        self._skipped: list[Skipped] = []
        self._first_lines: dict[object, int] = {}
        self._has_url = False

    def load(self) -> Calendar:
        data = self._file.data
        if isinstance(data, Keys):
            self._refuse_near_misses(data, CalendarFile, ())
            defaults = self._fields(data.get("defaults") or Keys(), PublicationKeys, ("defaults",))
            posts = data.get("posts") or Items()
            if not isinstance(posts, Items):
                self._complain(("posts",), "`posts` must be a list. Start each post with `- `.")
            for index, post in enumerate(posts if isinstance(posts, Items) else ()):
                if post:
                    self._add_post(post, defaults, index)
        elif data is not None:
            self._complain((), "a calendar has its posts under `posts:`. Add that line above them.")
        if not self._has_url and not self._problems:
            self._complain(("posts",), "no post has a URL, so there is nothing to audit. Give one a `url:`.")
        self._file.refuse(self._problems)
        path = self._file.path
        return Calendar(path.parent, self._platforms, tuple(self._publications), tuple(self._skipped), path)

    def _add_post(self, written: Any, defaults: _Fields, index: int) -> None:
        place = ("posts", index)
        post = _inherit(defaults, self._fields(written, PostKeys, place))
        if not isinstance(written, Keys):
            return
        if isinstance(post.get("id"), str):
            self._refuse_repeat(post["id"], (*place, "id"), f"the id {post['id']!r}", "Give each post its own")
        entries = list(self._entries(written, post, place))
        post.setdefault("id", _default_id(entries[0][1] | post if entries else post, index + 1))
        is_future = isinstance(date := post.get("date"), datetime) and date > datetime.now().astimezone()
        if not entries or is_future:
            self._skipped.append(Skipped(post["id"], "future" if entries else "no_url"))
        for entry_place, fields in entries:
            self._has_url = True
            fields["id"] = post["id"]
            if "source" not in fields and "body" not in fields:
                self._complain(entry_place, "there is nothing to compare this URL with. Add `source:` or `body:`.")
            for key, problem in _conflicts(fields, self._platforms):
                holders = (at for at in (entry_place, place) if self._file.has(*at, key))
                self._complain((*next(holders, ("defaults",)), key), problem)
            if _INVALID not in fields.values():
                self._refuse_repeat((post["id"], fields["url"]), entry_place, "this URL of this post", "Keep one")
                if not is_future:
                    self._publications.append(_publication(fields, self._file.path.parent, len(self._publications)))

    def _entries(self, written: Keys, post: _Fields, place: _Place) -> Iterator[tuple[_Place, _Fields]]:
        if "url" in post:
            yield place, dict(post)
        published = written.get("published")
        for index, entry in enumerate(published if isinstance(published, Items) else [published]):
            at = (*place, "published", index) if isinstance(published, Items) else (*place, "published")
            if isinstance(entry, str) and entry.strip():
                entry = Keys.of("url", entry)
            if not entry or isinstance(entry, str):
                continue
            own = self._fields(entry, PublicationKeys, at)
            if "url" in own:
                yield at, _inherit(post, own)
            elif isinstance(entry, Keys) and "url" not in entry and not any(near_miss(key, ["url"]) for key in entry):
                self._complain(at, "this publication has no `url`. Add one, or an empty `url:` until there is one.")

    def _fields(self, written: Any, model: type[PublicationKeys], place: _Place) -> _Fields:
        if not isinstance(written, Keys):
            self._complain(place, "this must be a group of `key: value` lines, such as `source:` and `url:`.")
            return {}
        self._refuse_near_misses(written, Post if model is PostKeys else model, place)
        given = {key: value for key, value in written.items() if key in model.model_fields and _is_given(value)}
        if "source" in given and "body" in given:
            self._complain((*place, "body"), "`source` and `body` are both given. Keep one.")
        invalid: _Fields = {}
        try:
            valid = model.model_validate(given)
        except ValidationError as error:
            self._problems += problems_of(error, self._file, *place)
            invalid = {str(each["loc"][0]): _INVALID for each in error.errors()}
            valid = model.model_validate({key: value for key, value in given.items() if key not in invalid})
        return {key: getattr(valid, key) for key in valid.model_fields_set} | invalid

    def _refuse_near_misses(self, written: Keys, model: type[BaseModel], place: _Place) -> None:
        for key in written.keys() - model.model_fields.keys() - set(_OWN_WORDS):
            if meant := near_miss(key, model.model_fields):
                self._complain((*place, key), f"`{key}` looks like a slip for `{meant}`. Correct it, or rename it.")

    def _refuse_repeat(self, key: object, place: _Place, what: str, remedy: str) -> None:
        if key in self._first_lines:
            self._complain(place, f"{what} is already on line {self._first_lines[key]}. {remedy}.")
        self._first_lines.setdefault(key, self._file.line_of(*place))

    def _complain(self, place: _Place, problem: str) -> None:
        self._problems.append((self._file.line_of(*place), problem))


def _is_given(value: Any) -> bool:
    return bool(value.strip()) if isinstance(value, str) else value is not None


def _inherit(outer: _Fields, own: _Fields) -> _Fields:
    has_own_text = "source" in own or "body" in own
    fields = {key: value for key, value in outer.items() if not (has_own_text and key in ("source", "body"))} | own
    if all(isinstance(each.get("accept"), list) for each in (outer, own)):
        fields["accept"] = outer["accept"] + own["accept"]
    return fields


def _conflicts(fields: _Fields, platforms: Platforms) -> Iterator[tuple[str, str]]:
    platform = fields.get("platform")
    if isinstance(platform, str) and platform not in platforms.by_name:
        known = ", ".join(sorted(platforms.by_name))
        yield ("platform", f"`platform` cannot be {platform[:80]!r}. Use one of {known}, or add a file to platforms/.")
    elif fields.get("via") is Via.API:
        if isinstance(platform, str) and platform not in API_PLATFORMS:
            yield ("via", f"`via: api` works for {', '.join(API_PLATFORMS)}, not for {platform}. Use the browser.")
        if fields.get("views") is Views.SIGNED_IN:
            yield ("via", "`via: api` is a stranger's view, so it cannot be the signed-in one. Use the browser.")


def _default_id(fields: _Fields, number: int) -> str:
    if isinstance(source := fields.get("source"), str):
        return PurePath(source.replace("\\", "/")).stem
    slug = urlsplit(url).path.strip("/").rpartition("/")[2] if isinstance(url := fields.get("url"), str) else ""
    return title if isinstance(title := fields.get("title"), str) else slug or f"post-{number}"


def _publication(fields: _Fields, folder: Path, position: int) -> Publication:
    path = _locate(folder, fields["source"]) if "source" in fields else None
    keys: _Fields = fields | {"accept": frozenset(fields.get("accept", ()))}
    return Publication(**keys, path=path, position=position)


def _locate(folder: Path, source: str) -> Path:
    """A calendar may come from another system, which spells separators or accents its own way."""
    portable = source.replace("\\", "/")
    spellings = (source, portable, unicodedata.normalize("NFC", portable), unicodedata.normalize("NFD", portable))
    return next((folder / each for each in spellings if os.path.exists(folder / each)), folder / source)  # noqa: PTH110 - never raises
