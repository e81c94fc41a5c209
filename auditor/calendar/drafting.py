"""Drafts a first calendar from a folder of posts: from their front matter, and from where a site shows them."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from auditor.calendar.dates import parse_date
from auditor.calendar.due import draft_mark, written_date
from auditor.calendar.own_keys import own_keys
from auditor.calendar.source_folder import SourceEntry, ids_for, sources_in
from auditor.inputs.validation import check_url
from auditor.platforms.registry import Platforms, load_platforms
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
    exceptions: Mapping[Path, Sequence[str]],
) -> Draft:
    """`found` has the addresses at which the `sites` show each source, and `exceptions` any `sites` of its own."""
    platforms = load_platforms(beside)
    entries = [each for each in sources_in(folder, beside) if not each.doubt or found.get(beside / each.source)]
    ids = ids_for(entry.source for entry in entries)
    warnings = [problem for entry in entries for problem in _problems(entry)]
    posts = [_post(each, ids[each.source], found.get(beside / each.source, ()), beside, platforms) for each in entries]
    for entry, post in zip(entries, posts, strict=True):
        if own_sites := exceptions.get(beside / entry.source):
            post["sites"] = list(own_sites)
            warnings.append(
                f"{entry.source} was not found on a site that has most other posts, so it got its own `sites`. "
                "Delete that key if the post should be there too."
            )
    search = {"sources": Path(os.path.relpath(folder, beside)).as_posix(), "sites": list(sites)} if sites else {}
    text = yaml.safe_dump({**search, "posts": posts}, allow_unicode=True, sort_keys=False, width=1000)
    header = _HEADER + ("is looked for on `sites`, as is any new one in `sources`.\n" if sites else "is skipped.\n")
    with_url = sum(post.get("published") != [] for post in posts)
    return Draft(header + text, len(posts), with_url, tuple(warnings))


def _post(entry: SourceEntry, id_: str, found: Sequence[str], beside: Path, platforms: Platforms) -> dict[str, Any]:
    """Only what an audit cannot read from the source. A copy would overrule the source after its next edit."""
    source, fields = entry.source, entry.front_matter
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


def _problems(entry: SourceEntry) -> Iterator[str]:
    yield from entry.problems
    if date := written_date(entry.front_matter, entry.source):
        try:
            parse_date(date)
        except ValueError as error:
            yield f"{entry.source}: `date` {error}. The post is taken to have none."
