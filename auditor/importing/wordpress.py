"""Reads the XML file that WordPress writes under Tools > Export."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from html import unescape
from pathlib import Path

from lxml import etree

from auditor.errors import InputError
from auditor.importing.export import Export, ExportedPost
from auditor.importing.wordpress_content import as_shown
from auditor.inputs.archives import parse_xml

_CONTENT = "{http://purl.org/rss/1.0/modules/content/}encoded"
_FORBIDDEN_IN_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]")  # WordPress exports these as they were pasted.
_OUT = ("publish", "private", "future")
_DISCARDED = ("trash", "auto-draft", "inherit")
_TAGS_IN_TITLES = re.compile(r"</?(?:em|i|b|strong|span|code|sup|sub|br)\b[^<>]*>")
# These kinds of item are parts of the site's machinery, which nobody would miss among the posts.
_NOT_POSTS = re.compile(r"attachment|revision|nav_menu_item|custom_css|customize_changeset|oembed_cache|wp_\w+")


def read(data: bytes, path: Path, site: str | None) -> Export:
    channel = parse_xml(_FORBIDDEN_IN_XML.sub(b"", data), path).find("channel")
    if channel is None or channel.find("{*}wxr_version") is None:
        raise InputError(f"{path}: is no WordPress export. In WordPress, use Tools > Export.")
    items = channel.findall("item")
    patterns = {_field(each, "post_id"): _text(each) for each in items if _field(each, "post_type") == "wp_block"}
    posts = [item for item in items if _field(item, "post_type") in ("post", "page")]
    export = Export("WordPress", [_post(item, patterns) for item in posts if _field(item, "status") not in _DISCARDED])
    kinds = {_field(item, "post_type") for item in items if _text(item)} - {"post", "page"}
    if others := sorted(kind for kind in kinds if not _NOT_POSTS.fullmatch(kind)):
        export.warnings.append(f"Only posts and pages were imported, and not the items of type {', '.join(others)}.")
    return export


def _post(item: etree._Element, patterns: dict[str, str]) -> ExportedPost:
    status, content = _field(item, "status"), _text(item)
    meta = {_field(each, "meta_key"): _field(each, "meta_value") for each in item.iterfind("{*}postmeta")}
    is_for_subscribers = "subscribers" in meta.get("_jetpack_newsletter_access", "") or "wp:jetpack/paywall" in content
    return ExportedPost(
        slug=_field(item, "post_name"),
        title=unescape(_TAGS_IN_TITLES.sub("", item.findtext("title") or "")),
        html=as_shown(content, patterns, meta.get("footnotes", "")),
        url=(item.findtext("link") or "").strip() or None,
        date=_date(_field(item, "post_date_gmt")),
        is_restricted=status == "private" or bool(_field(item, "post_password")) or is_for_subscribers,
        is_draft=status not in _OUT,
    )


def _field(item: etree._Element, name: str) -> str:
    return (item.findtext(f"{{*}}{name}") or "").strip()


def _text(item: etree._Element) -> str:
    return item.findtext(_CONTENT) or ""


def _date(written: str) -> datetime | None:
    with suppress(ValueError):  # A draft's date is all zeros.
        return datetime.fromisoformat(written).replace(tzinfo=UTC)
    return None
