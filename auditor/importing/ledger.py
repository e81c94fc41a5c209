"""Reads imported.json, which says what the last import took, so that the next can tell an edit from damage."""

import hashlib
from collections.abc import Collection
from pathlib import Path
from typing import Annotated

from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from auditor.errors import InputError
from auditor.inputs.files import read_bytes, read_text
from auditor.model.publication import Access
from auditor.platforms.export import ExportedPost, Stage

VERSION = 1
SOURCE_NAME = r"^posts/[^/\\\x00]+\.(html|md)$"  # It keeps every write inside posts/.
_MAX_BYTES = 100_000_000


class Taken(BaseModel):
    """What an import last took of one post. It holds none of the text."""

    source: Annotated[str, Field(pattern=SOURCE_NAME)] | None = None  # It is None until the platform gives a text.
    sha256: str | None = None  # Of the file as an import wrote it, or None if that is not known.
    next_sha256: str | None = None  # Noted before the file is written, in case the run is killed just after.
    edited: AwareDatetime | None = None
    is_page: bool = False
    is_rendered: bool = False
    is_provisional: bool = False  # It was rendered while the site was dropping parts of other posts.

    is_entered: bool = False  # It was added to the calendar. If it is missing there, the user has removed it.
    url: str | None = None
    date: str | None = None
    access: Access = Access.PUBLIC
    stage: Stage = Stage.PUBLISHED

    def is_older_than(self, post: ExportedPost) -> bool:
        if post.edited and self.edited and post.edited != self.edited:
            return post.edited > self.edited
        has_left_drafts = self.stage is Stage.DRAFT and not post.is_draft
        return has_left_drafts or (self.edited is None and post.edited is not None)

    def is_newer_than(self, post: ExportedPost) -> bool:
        """Whether the post comes from an older export, or from a stale cache."""
        return bool(post.edited and self.edited and post.edited < self.edited)


class _Version(BaseModel):
    version: int


class Ledger(BaseModel):
    version: int = VERSION
    platform: str | None = None
    site: str | None = None
    has_urls: bool = True
    posts: dict[str, Taken] = {}  # By the platform's id.
    folder: Path = Field(Path(), exclude=True)

    @property
    def path(self) -> Path:
        return self.folder / "imported.json"

    def follow_new_ids(self, posts: Collection[ExportedPost]) -> None:
        """Follows each post that has its old address and a new id, as when it was restored from a backup."""
        listed = {post.id for post in posts}
        vanished = {taken.url: id_ for id_, taken in self.posts.items() if taken.url and id_ not in listed}
        for post in posts:
            if post.id not in self.posts and not post.is_draft and (old := vanished.pop(post.url or "", None)):
                self.posts[post.id] = self.posts.pop(old)

    def as_json(self) -> str:
        return self.model_dump_json(indent=1) + "\n"


def read_ledger(folder: Path) -> Ledger:
    """Returns the folder's ledger, or an empty one if it has none."""
    empty = Ledger(folder=folder)
    if not empty.path.is_file():
        return empty
    data = read_bytes(empty.path, _MAX_BYTES)
    try:
        if _Version.model_validate_json(data).version > VERSION:
            raise InputError(f"{empty.path}: was written by a later release. Upgrade the auditor.")
        ledger = Ledger.model_validate_json(data).model_copy(update={"folder": folder})
    except ValidationError:
        raise InputError(f"{empty.path}: is damaged. Restore it, or delete it and run this again.") from None
    for taken in ledger.posts.values():  # A killed run may or may not have written what it meant to.
        path = folder / (taken.source or "")
        if taken.next_sha256 and path.is_file() and digest(read_text(path)) == taken.next_sha256:
            taken.sha256 = taken.next_sha256
        taken.next_sha256 = None
    return ledger


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
