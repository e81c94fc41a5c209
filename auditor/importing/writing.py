"""Writes an export's posts as sources, and a calendar that lists them. No file is ever replaced."""

import os
import re
import unicodedata
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import yaml

from auditor.errors import InputError
from auditor.importing.export import Export, ExportedPost
from auditor.inputs.validation import check_url

_LONGEST_NAME = 60  # Characters. At four bytes each, a file's name still fits in 255.


@dataclass(frozen=True)
class Imported:
    calendar: Path
    posts: list[ExportedPost]
    warnings: list[str]


def write_export(export: Export, folder: Path) -> Imported:
    posts = [each for each in export.posts if each.html]
    if not posts:
        raise InputError(f"The {export.platform} export holds no post with text. Export the posts too.")
    by_name = dict(zip(_names(posts), posts, strict=True))
    files = {folder / "posts" / f"{name}.html": _source(post) for name, post in by_name.items()}
    calendar = folder / "calendar.yaml"
    entries = [_entry(name, post) for name, post in by_name.items()]
    files[calendar] = f"# Imported from {export.platform}.\n{_yaml({'posts': entries})}"
    _write_new(files)
    empty = [each.title or each.slug for each in export.posts if not each.html and not each.is_draft]
    return Imported(
        calendar, posts, [*export.warnings, *(f"“{each}” has no text, and was left out." for each in empty)]
    )


def _names(posts: list[ExportedPost]) -> list[str]:
    """A slug is the site's text, so only its letters and digits reach a file's name. A draft gives way to a post."""
    names, taken, counts = {}, set[str](), Counter[str]()
    for index, post in sorted(enumerate(posts), key=lambda each: each[1].is_draft):
        words = re.findall(r"\w+", unicodedata.normalize("NFC", unquote(post.slug) or post.title).lower())
        name = base = "-".join(words)[:_LONGEST_NAME] or "post"
        while name in taken:
            counts[base] += 1
            name = f"{base}-{counts[base] + 1}"
        taken.add(name)
        names[index] = name
    return [names[index] for index in range(len(posts))]


def _source(post: ExportedPost) -> str:
    fields = {
        "title": " ".join(post.title.split()),
        "slug": unquote(post.slug),
        "date": post.date and post.date.isoformat(),
        "draft": post.is_draft,
    }
    given = {key: value for key, value in fields.items() if value}
    return f"---\n{_yaml(given)}---\n{post.html}\n" if given else f"{post.html}\n"


def _entry(name: str, post: ExportedPost) -> dict[str, Any]:
    entry: dict[str, Any] = {"source": f"posts/{name}.html", "access": "restricted" if post.is_restricted else "public"}
    if post.date and not post.is_draft:
        entry["date"] = post.date.isoformat()
    if post.url and not post.is_draft:
        with suppress(ValueError):  # Without a whole address, the post is one to look for with --site.
            entry["url"] = check_url(post.url)
    return entry


def _yaml(data: object) -> str:
    return yaml.safe_dump(data, allow_unicode=True, sort_keys=False, width=10**6)


def _write_new(files: dict[Path, str]) -> None:
    if existing := [path for path in files if os.path.lexists(path)]:
        others = f", as do {len(existing) - 1} more of the files to write" if existing[1:] else ""
        raise InputError(f"{existing[-1]}: already exists{others}. Nothing was written. Name a new folder.")
    written = []
    try:
        for path, text in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("x", encoding="utf-8", errors="replace") as file:
                written.append(path)
                file.write(text)
    except OSError as error:
        for path in written:  # Half an import would be in the way of the next.
            path.unlink()
        place = error.filename or written[-1]
        raise InputError(f"{place}: cannot be written ({error.strerror}). Name a folder of yours.") from None
