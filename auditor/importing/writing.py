"""Says how a post is written in an imported folder: the name and text of its source, and its calendar entry."""

import posixpath
import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from urllib.parse import unquote

import yaml
from yaml import MappingNode, SequenceNode

from auditor.errors import InputError
from auditor.inputs.files import decode, read_bytes
from auditor.inputs.tree import Items, Keys
from auditor.inputs.validation import check_url
from auditor.inputs.yaml_editing import YamlText, scalar, value_of
from auditor.inputs.yaml_file import read_yaml
from auditor.platforms.export import ExportedPost

_LONGEST_NAME = 60  # Characters. At four bytes each, a file's name still fits in 255.


def names_for(post: ExportedPost) -> Iterator[str]:
    """Yields names for a post's source. A slug is the site's text, so only its letters and digits reach one."""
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
    """Returns the keys of a post's calendar entry, other than `source`."""
    keys = {"access": post.access.value}
    if post.date and not post.is_draft:
        keys["date"] = post.date.isoformat()
    if post.url and not post.is_draft:
        with suppress(ValueError):  # Without a whole address, the post is one to look for with --site.
            keys["url"] = check_url(post.url)
    if post.markdown_of:
        keys["dialect"] = post.markdown_of
    return keys


class ImportedCalendar:
    """The folder's calendar.yaml, which belongs to the user. An import only adds entries and sets single keys."""

    def __init__(self, folder: Path, platform: str) -> None:
        self.path = folder / "calendar.yaml"
        self.is_new = not self.path.exists()
        data = f"# Imported from {platform}.\n".encode() if self.is_new else read_bytes(self.path)
        tree = read_yaml(self.path, decode(data, self.path))
        tree.refuse([])
        self._text = data.decode()  # With its own line ends.
        self._data = Keys() if tree.data is None else tree.data
        if not isinstance(self._data, Keys) or not isinstance(self._data.get("posts") or Items(), Items):
            raise InputError(f"{self.path}: a calendar needs a list under `posts:`. Fix that, and run this again.")
        self._posts = self._data.get("posts") or []
        self._indexes = {
            posixpath.normpath(post["source"].strip()): index
            for index, post in enumerate(self._posts)
            if isinstance(post, Keys) and isinstance(post.get("source"), str)
        }
        self.entries: Mapping[str, Keys] = {source: self._posts[index] for source, index in self._indexes.items()}
        self._changed: dict[int, dict[str, str]] = {}
        self._added: list[Mapping[str, str]] = []

    def add(self, entry: Mapping[str, str]) -> None:
        self._added.append(entry)

    def set(self, source: str, key: str, value: str) -> None:
        self._changed.setdefault(self._indexes[source], {})[key] = value

    def new_text(self) -> str | None:
        """Returns the edited file, or None if nothing has changed."""
        if not self._added and not self._changed:
            return None
        text, edits = YamlText(self._text), []
        posts = value_of(text.root, "posts")
        for index, node in enumerate(posts.value if isinstance(posts, SequenceNode) else ()):
            if isinstance(node, MappingNode):
                edits += [text.set_key(node, key, scalar(value)) for key, value in self._changed.get(index, {}).items()]
        if self._added:
            lines = ([f"{key}: {scalar(value)}" for key, value in entry.items()] for entry in self._added)
            edits.append(text.append_mappings("posts", lines))
        return self._checked(text.edited(edits))

    def _checked(self, edited: str) -> str:
        posts = [
            post | self._changed[index] if index in self._changed else post for index, post in enumerate(self._posts)
        ]
        with suppress(InputError):
            if read_yaml(self.path, edited).data == self._data | {"posts": posts + self._added}:
                return edited
        raise InputError(
            f"{self.path}: its layout, such as an alias for a `url` or a `date`, does not let it be changed safely. "
            "Nothing was written. Write the value out, and run this again."
        )
