"""Reads the JSON file that Ghost writes under Settings > Import/Export."""

import json
import re
from datetime import datetime
from pathlib import Path

from pydantic import BaseModel, ValidationError

from auditor.errors import InputError
from auditor.importing.export import Export, ExportedPost, in_utc
from auditor.inputs.files import decode
from auditor.markup.parser import TooDeepError
from auditor.sources import trees

_OWN_ADDRESS = "__GHOST_URL__"  # Ghost stores this in place of the site's address, which no export holds.
# Scripts fill in and show these parts of Ghost's cards, and the author wrote none of their text.
_CONTROLS = ("kg-audio-player", "kg-video-player", "kg-video-overlay", "kg-signup-card", "kg-audio-thumbnail")
_FOR_SOME_READERS = re.compile(r"<!--kg-gated-block:(?:(begin)[^<>]*|end)-->")
_CARD_EDGE = re.compile(r"<!--kg-card-(?:begin|end): [\w-]+-->")
_LINE_ENDING_TAGS = ("p", "li", "tr", "pre", "h1", "h2", "h3", "h4", "h5", "h6", "figure", "blockquote", "ul", "ol")


class GhostPost(BaseModel):
    id: str | int | None = None
    title: str | None = None
    slug: str | None = None
    html: str | None = None
    status: str = "published"
    visibility: str | None = None
    published_at: datetime | None = None
    updated_at: datetime | None = None
    url: str | None = None  # Only the APIs give it.
    email_only: bool | None = None  # An export has it in another table.


class _PostMeta(BaseModel):
    post_id: str | int | None = None
    email_only: bool | None = None


class _Tables(BaseModel):
    posts: list[GhostPost]
    posts_meta: list[_PostMeta] = []


class _Database(BaseModel):
    data: _Tables


def read(data: bytes, path: Path, site: str | None) -> Export:
    try:
        written = json.loads(decode(data, path))
        tables = _Database.model_validate(written["db"][0] if "db" in written else written).data
    except json.JSONDecodeError as error:
        raise InputError(f"{path}:{error.lineno}: not valid JSON: {error.msg}. Export it again.") from None
    except (ValidationError, LookupError, TypeError, ValueError, RecursionError):
        raise InputError(f"{path}: is no Ghost export. In Ghost, use Settings > Import/Export.") from None
    emails = {meta.post_id for meta in tables.posts_meta if meta.email_only and meta.post_id}
    for post in tables.posts:
        post.email_only = post.email_only or post.id in emails
    return Export("Ghost", site, [exported(post, site or "") for post in tables.posts])


def exported(post: GhostPost, site: str) -> ExportedPost:
    site = site.rstrip("/")
    try:
        text = _as_shown((post.html or "").replace(_OWN_ADDRESS, site))
    except TooDeepError:
        raise InputError(f"The HTML of “{post.title}” is nested too deeply to read. Flatten it in Ghost.") from None
    is_email = post.status == "sent" or (post.status == "scheduled" and bool(post.email_only))
    return ExportedPost(
        id=str(post.id or post.slug or post.title),
        slug=post.slug or "",
        title=post.title or "",
        text=text,
        url=f"{site}/{post.slug}/" if site and post.slug else None,
        date=in_utc(post.published_at),
        edited=in_utc(post.updated_at),
        is_restricted=post.visibility not in (None, "public"),
        is_draft=is_email or post.status not in ("published", "scheduled"),
        is_email=is_email,
    )


def _as_shown(html: str) -> str:
    """Ghost stores a post on one line. Here each block gets its own, so that a finding's line leads to it."""
    html = _FOR_SOME_READERS.sub(lambda found: '<div data-auditor="optional">' if found[1] else "</div>", html)
    body = trees.parse_body(f"<body>{_CARD_EDGE.sub('', html)}")
    trees.empty_all(each for name in _CONTROLS for each in trees.with_class(body, name))
    for block in body.iter(*_LINE_ENDING_TAGS):
        block.tail = block.tail or "\n"
    return trees.to_html(body).removeprefix("<body>").removesuffix("</body>").strip()
