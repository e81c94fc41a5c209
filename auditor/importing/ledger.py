"""imported.json: what the last import took, by which the next tells an edit from damage. It holds no post's text."""

import hashlib
from datetime import datetime
from pathlib import Path
from typing import Annotated

from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from auditor.errors import InputError
from auditor.importing.export import ExportedPost, Stage
from auditor.inputs.files import read_bytes

VERSION = 1
_MAX_BYTES = 100_000_000


class Taken(BaseModel):
    """One post, as it was when its source was last written."""

    # None: its text was withheld. The pattern keeps every write inside posts/.
    source: Annotated[str, Field(pattern=r"^posts/[^/\\\x00]+\.(html|md)$")] | None = None
    sha256: str | None = None  # None: nothing shows that the file is as an import wrote it.
    url: str | None = None
    date: AwareDatetime | None = None
    edited: AwareDatetime | None = None
    stage: Stage = Stage.PUBLISHED
    is_restricted: bool = False
    is_rendered: bool = False
    is_provisional: bool = False  # It was rendered while the site was dropping parts of other posts.

    def is_older_than(self, edited: datetime | None) -> bool:
        return edited is not None and (self.edited is None or edited > self.edited)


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

    def has(self, post: ExportedPost) -> bool:
        """Whether the folder has a source of the post that is as new as the platform's."""
        taken = self.posts.get(post.id)
        if not taken or not taken.source:
            return False
        return not taken.is_older_than(post.edited) and (self.folder / taken.source).exists()

    def as_json(self) -> str:
        return self.model_dump_json(indent=1) + "\n"


def read_ledger(folder: Path) -> Ledger:
    """An empty one, if the folder has none."""
    empty = Ledger(folder=folder)
    if not empty.path.is_file():
        return empty
    data = read_bytes(empty.path, _MAX_BYTES)
    try:
        if _Version.model_validate_json(data).version > VERSION:
            raise InputError(f"{empty.path}: was written by a later release. Upgrade the auditor.")
        return Ledger.model_validate_json(data).model_copy(update={"folder": folder})
    except ValidationError:
        raise InputError(f"{empty.path}: is damaged. Restore it, or delete it and run this again.") from None


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
