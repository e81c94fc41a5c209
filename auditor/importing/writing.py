"""How a post is written in an imported folder: the name and text of its source, and its keys in the calendar."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from urllib.parse import unquote

import yaml

from auditor.importing.export import ExportedPost
from auditor.inputs.validation import check_url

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
    header = yaml.safe_dump(given, allow_unicode=True, sort_keys=False, width=10**6)
    text = f"---\n{header}---\n{post.text}\n" if given else f"{post.text}\n"
    # As it will be read back, so that its digest holds.
    return re.sub(r"\r\n?", "\n", text).replace("\0", "").encode(errors="replace").decode()


def entry_keys(post: ExportedPost) -> dict[str, str]:
    """What the calendar says of it, beside its source."""
    keys = {"access": post.access.value}
    if post.date and not post.is_draft:
        keys["date"] = post.date.isoformat()
    if post.url and not post.is_draft:
        with suppress(ValueError):  # Without a whole address, the post is one to look for with --site.
            keys["url"] = check_url(post.url)
    if post.markdown_of:
        keys["dialect"] = post.markdown_of
    return keys
