"""Writes YAML calendars: drafts a first one from a folder of posts, or adds addresses to one that exists."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Any

import yaml
from yaml import MappingNode, ScalarNode, SequenceNode

from auditor.calendar.due import draft_mark, written_date
from auditor.calendar.format import SiteName
from auditor.calendar.loader import Calendar, load_calendar
from auditor.calendar.own_keys import own_keys
from auditor.errors import InputError
from auditor.inputs.dates import parse_date
from auditor.inputs.files import read_bytes, write_file, written_name
from auditor.inputs.validation import check_url
from auditor.inputs.yaml_editing import Edit, YamlText, is_empty, scalar, value_of
from auditor.platform_files import Platforms, load_platforms
from auditor.sources.posts import SourceRecord, ids_for, posts_among, records_in
from auditor.urls import page_key

SCHEMA_FILE = "calendar.schema.json"
_URL_KEY = re.compile(
    r"(?!.*(?:image|cover|thumb|avatar|video|audio|repo|author))(?:\w*[_-]?url|permalink|link|canonical)"
)
_HEADER = f"""\
# yaml-language-server: $schema={SCHEMA_FILE}
# List under `published` each address at which a post appears. A post with none """


@dataclass(frozen=True)
class Draft:
    text: str
    posts: int
    with_url: int
    warnings: tuple[str, ...]


def draft_calendar(
    folder: Path,
    beside: Path,
    sites: Sequence[str],
    found: Mapping[Path, Sequence[str]],
    own_sites: Mapping[Path, Sequence[str]],
) -> Draft:
    """Drafts a calendar. `found` has each source's addresses, and `own_sites` any `sites` of its own."""
    platforms = load_platforms(beside)
    records = records_in(folder, beside)
    drafted = posts_among(records, shown={each for each in records if found.get(beside / each.source)})
    ids = ids_for(record.source for record in drafted)
    warnings = [problem for record in drafted for problem in _problems(record)]
    posts = [_post(each, ids[each.source], found.get(beside / each.source, ()), beside, platforms) for each in drafted]
    for record, post in zip(drafted, posts, strict=True):
        if own := own_sites.get(beside / record.source):
            post["sites"] = list(own)
            warnings.append(
                f"{record.source} was not found on a site that has most other posts, so it got its own `sites`. "
                "Delete that key if the post should be there too."
            )
    search = {"sources": Path(os.path.relpath(folder, beside)).as_posix(), "sites": list(sites)} if sites else {}
    text = yaml.safe_dump({**search, "posts": posts}, allow_unicode=True, sort_keys=False, width=1000)
    header = _HEADER + ("is looked for on `sites`, as is any new one in `sources`.\n" if sites else "is skipped.\n")
    with_url = sum(post.get("published") != [] for post in posts)
    return Draft(header + text, len(posts), with_url, tuple(warnings))


def _post(record: SourceRecord, id_: str, found: Sequence[str], beside: Path, platforms: Platforms) -> dict[str, Any]:
    """Drafts a post with only what an audit cannot read from its source, since a copy would go out of date."""
    source, fields = record.source, record.front_matter
    own = own_keys({"source": source.as_posix()}, beside, platforms)
    post: dict[str, Any] = ({} if "id" in own.stated else {"id": id_}) | {"source": source.as_posix()}
    if own.published:
        return post
    urls = list(found)
    for key, value in fields.items():
        with suppress(ValueError):  # A permalink may be only a path.
            urls += [check_url(value)] if _URL_KEY.fullmatch(key) else []
    distinct = {page_key(url): url for url in reversed(urls)}
    return post | {"published": [] if draft_mark(fields, source) else list(reversed(distinct.values()))}


def _problems(record: SourceRecord) -> Iterator[str]:
    yield from filter(None, [record.problem])
    if date := written_date(record.front_matter, record.source):
        try:
            parse_date(date)
        except ValueError as error:
            yield f"{record.source}: `date` {error}. The post is taken to have none."


class CalendarWriter:
    def __init__(self, path: Path, sites: Sequence[SiteName]) -> None:
        """Checks the file and the sites now, so that a mistake does not show only after the search."""
        self._path = path
        if path.suffix.lower() not in (".yaml", ".yml"):
            raise InputError(f"--write {path}: only a YAML calendar can be written. Name a .yaml file.")
        if any(isinstance(each, Path) for each in sites):
            raise InputError("--write: the pages of a built folder have no lasting address. Name the live site.")
        self._read()

    def add(self, found: Mapping[Path, Sequence[str]]) -> int:
        """Adds each source's `found` addresses, and returns how many of them the calendar did not have."""
        text, before = self._read()  # It is read again, since the user may have edited it during the search.
        known = _addresses_of(before)
        new = {
            path.resolve(): [url for url in urls if (path.resolve(), page_key(url)) not in known]
            for path, urls in found.items()
        }
        if not (new := {path: urls for path, urls in new.items() if urls}):
            return 0
        edited = _with_addresses(text, before, new)
        expected = known | {(path, page_key(url)) for path, urls in new.items() for url in urls}
        if self._addresses_in(edited) != expected:
            raise InputError(
                f"{self._path}: its layout, such as an alias in `published`, does not let addresses be added safely. "
                "It was left as it is. Add them by hand, or name a new file."
            )
        self._replace(edited.encode())
        return len(expected - known)

    def _read(self) -> tuple[str, Calendar]:
        data = read_bytes(self._path) if self._path.exists() else b""
        try:
            return data.decode(), load_calendar(self._path, data=data, has_sites=True)
        except UnicodeDecodeError:
            raise InputError(f"{self._path}: is not UTF-8, and so is not written to. Save it as UTF-8.") from None

    def _addresses_in(self, text: str) -> set[tuple[Path | None, str]] | None:
        try:
            return _addresses_of(load_calendar(self._path, data=text.encode(), has_sites=True))
        except InputError:
            return None

    def _replace(self, data: bytes) -> None:
        try:
            write_file(self._path, data)
        except OSError as error:
            raise InputError(f"{self._path}: cannot be written ({error.strerror}). Choose another place.") from None


def _addresses_of(calendar: Calendar) -> set[tuple[Path | None, str]]:
    return {(each.path and each.path.resolve(), page_key(each.url)) for each in calendar.entries if each.url}


def _with_addresses(text: str, calendar: Calendar, new: Mapping[Path, Sequence[str]]) -> str:
    """Adds each source's addresses to its entry, or else to a new entry."""
    file, remaining, edits = YamlText(text), dict(new), list[Edit]()
    paths = {each.source: each.path.resolve() for each in calendar.entries if each.path}
    posts = value_of(file.root, "posts")
    for post in posts.value if isinstance(posts, SequenceNode) else ():
        source = value_of(post, "source")
        if source and (path := paths.get(str(source.value).strip())) in remaining:
            edits += _edits_of_entry(file, post, remaining.pop(path))
    if remaining:
        edits.append(file.append_mappings("posts", _new_entries(calendar, remaining)))
    return file.edited(edits)


def _edits_of_entry(file: YamlText, post: MappingNode, urls: Sequence[str]) -> Iterator[Edit]:
    url, published = value_of(post, "url"), value_of(post, "published")
    if url and is_empty(url):
        yield file.set_key(post, "url", scalar(urls[0]))
        if not (urls := urls[1:]):
            return
    if isinstance(published, SequenceNode):
        yield file.append(published, map(scalar, urls))
    elif not published or is_empty(published):
        yield file.set_key(post, "published", _inline(urls))
    elif isinstance(published, ScalarNode):
        yield Edit(published.start_mark.index, "[")
        yield Edit(published.end_mark.index, f", {_inline(urls)[1:]}")
    else:  # `published` holds the keys of one publication.
        yield file.set_key(post, "url", scalar(urls[0]))


def _new_entries(calendar: Calendar, new: Mapping[Path, Sequence[str]]) -> Iterator[list[str]]:
    """Yields the lines of an entry for each source."""
    folder = calendar.folder.resolve()
    sources = {PurePath(written_name(os.path.relpath(path, folder))): urls for path, urls in new.items()}
    for source, id_ in ids_for(sources, {each.id for each in calendar.entries}).items():
        yield [f"id: {scalar(id_)}", f"source: {scalar(source.as_posix())}", f"published: {_inline(sources[source])}"]


def _inline(urls: Sequence[str]) -> str:
    return f"[{', '.join(map(scalar, urls))}]"
