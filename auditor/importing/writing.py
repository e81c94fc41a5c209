"""The files of an imported folder: their names, their text, and the order in which they are written."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path
from urllib.parse import unquote

import yaml

from auditor.errors import InputError
from auditor.importing.export import ExportedPost
from auditor.inputs.files import write_atomically

_LONGEST_NAME = 60  # Characters. At four bytes each, a file's name still fits in 255.


def names_for(post: ExportedPost) -> Iterator[str]:
    """Ever further names for its source. A slug is the site's text, so only its letters and digits reach one."""
    words = re.findall(r"\w+", unicodedata.normalize("NFC", unquote(post.slug) or post.title).lower())
    name, suffix = "-".join(words)[:_LONGEST_NAME] or "post", ".md" if post.markdown_of else ".html"
    yield f"posts/{name}{suffix}"
    yield from (f"posts/{name}-{number}{suffix}" for number in count(2))


def source_text(post: ExportedPost) -> str:
    fields = {
        "title": " ".join(post.title.split()),
        "slug": unquote(post.slug),
        "date": post.date and post.date.isoformat(),
        "draft": post.is_draft,
    }
    given = {key: value for key, value in fields.items() if value}
    text = f"---\n{as_yaml(given)}---\n{post.text}\n" if given else f"{post.text}\n"
    # As it will be read back, so that its digest holds.
    return re.sub(r"\r\n?", "\n", text).replace("\0", "").encode(errors="replace").decode()


def as_yaml(data: object) -> str:
    return yaml.safe_dump(data, allow_unicode=True, sort_keys=False, width=10**6)


def write_files(files: Mapping[Path, str]) -> None:
    """In order, and each in one step. The next import carries on where one stopped."""
    for path, text in files.items():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, text)
        except OSError as error:
            raise InputError(f"{path}: cannot be written ({error.strerror}). Name a folder of yours.") from None
