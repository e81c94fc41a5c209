"""Writes YAML calendars: drafts a first one from a folder of posts, or adds addresses to one that exists."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Any

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from auditor.calendar.format import SiteName
from auditor.calendar.loader import Calendar, load_calendar
from auditor.calendar.own_keys import draft_mark, own_keys, written_date
from auditor.errors import InputError
from auditor.inputs.dates import parse_date
from auditor.inputs.files import read_bytes, write_file, written_name
from auditor.inputs.validation import check_url
from auditor.markers import Platforms, load_platforms
from auditor.sources.posts import SourceRecord, ids_for, posts_among, records_in
from auditor.urls import page_key

SCHEMA_FILE = "calendar.schema.json"
_URL_KEY = re.compile(
    r"(?!.*(?:image|cover|thumb|avatar|video|audio|repo|author))(?:\w*[_-]?url|permalink|link|canonical)"
)
_HEADER = f"""\
# yaml-language-server: $schema={SCHEMA_FILE}
# List under `published` each address at which a post appears. A post with none """

_Insertion = tuple[int, str]  # At which offset, and what.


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
    exceptions: Mapping[Path, Sequence[str]],
) -> Draft:
    """Drafts a calendar. `found` has each source's addresses, and `exceptions` any `sites` of its own."""
    platforms = load_platforms(beside)
    records = records_in(folder, beside)
    drafted = posts_among(records, shown={each for each in records if found.get(beside / each.source)})
    ids = ids_for(record.source for record in drafted)
    warnings = [problem for record in drafted for problem in _problems(record)]
    posts = [_post(each, ids[each.source], found.get(beside / each.source, ()), beside, platforms) for each in drafted]
    for record, post in zip(drafted, posts, strict=True):
        if own_sites := exceptions.get(beside / record.source):
            post["sites"] = list(own_sites)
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
        """Refuses at once what would otherwise fail only after the search."""
        self._path = path
        if path.suffix.lower() not in (".yaml", ".yml"):
            raise InputError(f"--write {path}: only a YAML calendar can be written. Name a .yaml file.")
        if any(isinstance(each, Path) for each in sites):
            raise InputError("--write: the pages of a built folder have no lasting address. Name the live site.")
        self._read()

    def add(self, found: Mapping[Path, Sequence[str]]) -> int:
        """Adds each source's `found` addresses, and returns how many of them the calendar did not have."""
        text, before = self._read()  # Anew, since the user may have edited it during the search.
        known = _addresses_of(before)
        new = {
            path.resolve(): [url for url in urls if (path.resolve(), page_key(url)) not in known]
            for path, urls in found.items()
        }
        if not (new := {path: urls for path, urls in new.items() if urls}):
            return 0
        edited = _Editor(text, before).with_addresses(new)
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
    posts = (*calendar.publications, *calendar.waiting)
    return {(each.path and each.path.resolve(), page_key(each.url)) for each in posts if each.url}


class _Editor:
    def __init__(self, text: str, calendar: Calendar) -> None:
        self._newline = "\r\n" if "\r\n" in text else "\n"
        self._text = text if text.endswith("\n") or not text else text + self._newline
        self._calendar = calendar

    def with_addresses(self, new: Mapping[Path, Sequence[str]]) -> str:
        root = yaml.compose(self._text, yaml.BaseLoader)
        entered = (*self._calendar.publications, *self._calendar.waiting)
        paths = {each.source: each.path.resolve() for each in entered if each.path}
        remaining, insertions = dict(new), list[_Insertion]()
        posts = _value(root, "posts")
        for post in posts.value if isinstance(posts, SequenceNode) else ():
            source = _value(post, "source")
            if source and (path := paths.get(str(source.value).strip())) in remaining:
                insertions += self._into_post(post, remaining.pop(path))
        if remaining:
            insertions += self._new_posts(root, remaining, {each.id for each in entered})
        text = self._text
        for offset, addition in reversed(sorted(insertions, key=lambda insertion: insertion[0])):  # noqa: C413 - keeps ties in order
            text = text[:offset] + addition.replace("\n", self._newline) + text[offset:]
        return text

    def _into_post(self, post: MappingNode, urls: Sequence[str]) -> Iterator[_Insertion]:
        url, published = _value(post, "url"), _value(post, "published")
        if url and _is_empty(url):
            yield url.end_mark.index, f" {_scalar(urls[0])}"
            if not (urls := urls[1:]):
                return
        if isinstance(published, SequenceNode):
            yield self._appended(published, map(_scalar, urls))
        elif published and _is_empty(published):
            yield published.end_mark.index, f" {_inline(urls)}"
        elif isinstance(published, ScalarNode):
            yield published.start_mark.index, "["
            yield published.end_mark.index, f", {_inline(urls)[1:]}"
        elif post.flow_style:
            yield post.value[-1][1].end_mark.index, f", published: {_inline(urls)}"
        else:
            indent = " " * post.value[0][0].start_mark.column
            key = f"url: {_scalar(urls[0])}" if published else f"published: {_inline(urls)}"
            yield self._end_of(post), f"{indent}{key}\n"

    def _new_posts(self, root: Node | None, new: Mapping[Path, Sequence[str]], ids: set[str]) -> Iterator[_Insertion]:
        sources = {
            PurePath(written_name(os.path.relpath(path, self._calendar.folder.resolve()))): urls
            for path, urls in new.items()
        }
        entries = [
            [f"id: {_scalar(id_)}", f"source: {_scalar(source.as_posix())}", f"published: {_inline(sources[source])}"]
            for source, id_ in ids_for(sources, ids).items()
        ]
        posts = _value(root, "posts")
        if isinstance(posts, SequenceNode) and posts.flow_style:
            yield self._appended(posts, (f"{{{', '.join(entry)}}}" for entry in entries))
        elif isinstance(posts, SequenceNode):
            yield self._appended(posts, map("\n".join, entries))
        else:
            block = _block_items(map("\n".join, entries), 2)
            yield (self._end_of(posts), block) if posts else (len(self._text), f"posts:\n{block}")

    def _appended(self, sequence: SequenceNode, items: Iterable[str]) -> _Insertion:
        if not sequence.flow_style:
            line = self._text[self._text.rfind("\n", 0, sequence.value[0].start_mark.index) + 1 :][:200]
            dash = len(line) - len(line.lstrip()) if line.lstrip().startswith("-") else sequence.start_mark.column
            return self._end_of(sequence), _block_items(items, dash)
        if sequence.value:
            return sequence.value[-1].end_mark.index, "".join(f", {item}" for item in items)
        return sequence.end_mark.index - 1, ", ".join(items)

    def _end_of(self, node: Node) -> int:
        """Returns the start of the line after a node's last value. Comments below belong to what follows."""
        end = _last_offset(node)
        return end if self._text[end - 1] == "\n" else self._text.index("\n", end) + 1


def _last_offset(node: Node) -> int:
    if isinstance(node, ScalarNode) or getattr(node, "flow_style", False):
        return int(node.end_mark.index)
    # An alias has the marks of its anchor, which stands earlier, so its key is the later of the two.
    last = node.value[-1]
    return max(map(_last_offset, last)) if isinstance(node, MappingNode) else _last_offset(last)


def _value(node: Node | None, key: str) -> Node | None:
    pairs = node.value if isinstance(node, MappingNode) else ()
    return next((value for name, value in pairs if str(name.value).strip().lower() == key), None)


def _is_empty(node: Node) -> bool:
    return bool(node.start_mark.index == node.end_mark.index)


def _block_items(items: Iterable[str], column: int) -> str:
    indent = " " * column
    return "".join(indent + "- " + item.replace("\n", f"\n{indent}  ") + "\n" for item in items)


def _scalar(text: str) -> str:
    """Writes a text as YAML: plain where that is safe inside brackets too, and otherwise in quotes."""
    is_plain = text[:1].isalpha() and all(each.isalnum() or each in "/.-_:%" for each in text) and text[-1] != ":"
    return text if is_plain and yaml.safe_load(text) == text else json.dumps(text, ensure_ascii=False)


def _inline(urls: Sequence[str]) -> str:
    return f"[{', '.join(map(_scalar, urls))}]"
