"""A first calendar, from the front matter of a folder of posts."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from auditor.calendar.dates import parse_date
from auditor.errors import InputError
from auditor.inputs.files import read_text
from auditor.inputs.validation import check_url
from auditor.sources.formats import markdown
from auditor.sources.formats.registry import SUFFIXES
from auditor.sources.front_matter import split_front_matter

SCHEMA_FILE = "calendar.schema.json"
_NOT_POSTS = re.compile(
    r"\..*|node_modules|venv|profiles|_site|_layouts|_includes|themes|archetypes|readme|license|changelog"
)
_URL_KEY = re.compile(
    r"(?!.*(?:image|cover|thumb|avatar|video|audio|repo|author))(?:\w*[_-]?url|permalink|link|canonical)"
)
_DATE_KEYS = ("date", "published_at", "publishdate", "pubdate", "datepublished")
_HEADER = f"""\
# yaml-language-server: $schema={SCHEMA_FILE}
# List under `published` each address at which a post appears. A post with none is skipped.
"""


@dataclass(frozen=True)
class Draft:
    text: str
    posts: int
    with_url: int
    warnings: tuple[str, ...]


def draft_calendar(folder: Path, beside: Path) -> Draft:
    if not folder.is_dir():
        raise InputError(f"{folder}: there is no such folder. Name the one that holds your posts.")
    posts, warnings = [], list[str]()
    for path in _files(folder):
        try:
            fields, _ = split_front_matter(read_text(path))
        except InputError as error:
            fields = {}
            warnings += error.problems
        if fields or path.suffix.lower() in markdown.FORMAT.suffixes or folder.resolve() != beside.resolve():
            posts.append(_post(Path(os.path.relpath(path, beside)), fields, warnings))
    if not posts:
        raise InputError(f"{folder}: holds no .md, .html or .txt posts. Name the folder that does.")
    names = Counter(post["id"] for post in posts)
    for post in posts:
        post["id"] = post["id"] if names[post["id"]] == 1 else post["source"]
    text = _HEADER + yaml.safe_dump({"posts": posts}, allow_unicode=True, sort_keys=False, width=1000)
    return Draft(text, len(posts), sum(bool(post["published"]) for post in posts), tuple(warnings))


def _files(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not _NOT_POSTS.fullmatch(name.lower()))
        paths = (Path(parent, name) for name in sorted(names))
        yield from (
            path for path in paths if path.suffix.lower() in SUFFIXES and not _NOT_POSTS.fullmatch(path.stem.lower())
        )


def _post(source: Path, fields: dict[str, str], warnings: list[str]) -> dict[str, Any]:
    post: dict[str, Any] = {"id": source.parent.name if source.stem == "index" and source.parent.name else source.stem}
    post["source"] = source.as_posix()
    if "title" in fields:
        post["title"] = fields["title"]
    in_name = re.match(r"\d{4}-\d\d-\d\d", source.name)  # As Jekyll has it.
    if date := next((fields[key] for key in _DATE_KEYS if key in fields), in_name and in_name[0]):
        try:
            post["date"] = parse_date(date).date()
        except ValueError as error:
            warnings.append(f"{source}: `date` {error}. It was left out.")
    urls = []
    for key, value in fields.items():
        with suppress(ValueError):  # A permalink that is only a path.
            urls += [check_url(value)] if _URL_KEY.fullmatch(key) else []
    is_draft = fields.get("draft", "").lower() == "true" or fields.get("published", "").lower() == "false"
    return post | {"published": [] if is_draft else list(dict.fromkeys(urls))}
