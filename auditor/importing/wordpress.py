"""Reads the XML file that WordPress writes under Tools > Export."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from html import unescape
from pathlib import Path

from lxml import etree

from auditor.errors import InputError
from auditor.importing.export import Export, ExportedPost
from auditor.importing.wordpress_content import as_shown, patterns_in
from auditor.inputs.archives import parse_xml

_CONTENT = "{http://purl.org/rss/1.0/modules/content/}encoded"
_FORBIDDEN_IN_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]")  # WordPress exports these as they were pasted.
_OUT = ("publish", "private", "future")
_DISCARDED = ("trash", "auto-draft", "inherit")
_TAGS_IN_TITLES = re.compile(r"</?(?:em|i|b|strong|span|code|sup|sub|br)\b[^<>]*>")
# These kinds of item are parts of the site's machinery, which nobody would miss among the posts.
_NOT_POSTS = re.compile(r"attachment|revision|nav_menu_item|custom_css|customize_changeset|oembed_cache|wp_\w+")


@dataclass(frozen=True, kw_only=True)
class StoredPost:
    """A post or a pattern as WordPress's database has it, whether an export or the API told us."""

    id: str
    slug: str
    title: str
    content: str
    status: str
    url: str | None
    date: datetime | None
    edited: datetime | None
    has_password: bool
    meta: Mapping[str, object]


def read(data: bytes, path: Path, site: str | None) -> Export:
    channel = parse_xml(_FORBIDDEN_IN_XML.sub(b"", data), path).find("channel")
    if channel is None or channel.find("{*}wxr_version") is None:
        raise InputError(f"{path}: is no WordPress export. In WordPress, use Tools > Export.")
    items = channel.findall("item")
    patterns = {_field(item, "post_id"): _stored(item) for item in items if _field(item, "post_type") == "wp_block"}
    posts = [_stored(item) for item in items if _field(item, "post_type") in ("post", "page")]
    address = (channel.findtext("link") or "").strip() or None
    export = Export("WordPress", address, [exported(post, patterns) for post in posts if post.status not in _DISCARDED])
    kinds = {_field(item, "post_type") for item in items if _text(item)} - {"post", "page"}
    if others := sorted(kind for kind in kinds if not _NOT_POSTS.fullmatch(kind)):
        export.warnings.append(f"Only posts and pages were imported, and not the items of type {', '.join(others)}.")
    return export


def exported(post: StoredPost, patterns: Mapping[str, StoredPost]) -> ExportedPost:
    used = {number: patterns[number] for number in patterns_in(post.content) if number in patterns}
    shown = {
        number: pattern.content if pattern.status == "publish" and not pattern.has_password else ""
        for number, pattern in used.items()
    }
    has_paywall = is_for_subscribers(post.meta) or "wp:jetpack/paywall" in post.content
    return ExportedPost(
        id=post.id,
        slug=post.slug,
        title=plain_title(post.title),
        text=as_shown(post.content, shown, str(post.meta.get("footnotes", ""))),
        url=post.url,
        date=post.date,
        # An edit of a synced pattern is one of each post that has it, though WordPress leaves their dates alone.
        edited=max((part.edited for part in (post, *used.values()) if part.edited), default=None),
        is_restricted=post.status == "private" or post.has_password or has_paywall,
        is_draft=post.status not in _OUT,
    )


def is_for_subscribers(meta: Mapping[str, object]) -> bool:
    return "subscribers" in str(meta.get("_jetpack_newsletter_access", ""))


def plain_title(html: str) -> str:
    return unescape(_TAGS_IN_TITLES.sub("", html))


def _stored(item: etree._Element) -> StoredPost:
    return StoredPost(
        id=_field(item, "post_id") or _field(item, "post_name") or item.findtext("title") or "",
        slug=_field(item, "post_name"),
        title=item.findtext("title") or "",
        content=_text(item),
        status=_field(item, "status"),
        url=(item.findtext("link") or "").strip() or None,
        date=gmt_date(_field(item, "post_date_gmt")),
        edited=gmt_date(_field(item, "post_modified_gmt")),
        has_password=bool(_field(item, "post_password")),
        meta={_field(each, "meta_key"): _field(each, "meta_value") for each in item.iterfind("{*}postmeta")},
    )


def _field(item: etree._Element, name: str) -> str:
    return (item.findtext(f"{{*}}{name}") or "").strip()


def _text(item: etree._Element) -> str:
    return item.findtext(_CONTENT) or ""


def gmt_date(written: str) -> datetime | None:
    with suppress(ValueError):  # A draft's date is all zeros.
        return datetime.fromisoformat(written).replace(tzinfo=UTC)
    return None
