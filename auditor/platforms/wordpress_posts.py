"""Turns a WordPress post, from its API or its export, into the HTML that readers should be shown."""

import json
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from html import escape, unescape
from pathlib import Path
from typing import Any

from lxml import etree

from auditor.errors import InputError
from auditor.fetch.api import Shape
from auditor.inputs.archives import parse_xml
from auditor.markup import trees
from auditor.markup.stand_ins import LABEL_HTML, unchecked_html
from auditor.platforms.export import Export, ExportedPost

_CONTENT = "{http://purl.org/rss/1.0/modules/content/}encoded"
_FORBIDDEN_IN_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]")  # WordPress exports these as they were pasted.
_OUT = ("publish", "private", "future")
_DISCARDED = ("trash", "auto-draft", "inherit")
_TAGS_IN_TITLES = re.compile(r"</?(?:em|i|b|strong|span|code|sup|sub|br)\b[^<>]*>")
# These kinds of item are parts of the site's machinery, which nobody would miss among the posts.
_NOT_POSTS = re.compile(r"attachment|revision|nav_menu_item|custom_css|customize_changeset|oembed_cache|wp_\w+")
# These are made anew for each visit, so what they hold today says nothing of tomorrow.
_CHANGING_BLOCKS = {
    f"wp-block-{name}"
    for name in ("archives", "calendar", "categories", "latest-comments", "latest-posts", "query", "rss", "tag-cloud")
}
_MAX_PATTERN_CHARACTERS = 2_000_000  # A post's synced patterns may add this much, which is many times a long post.
_BLOCK_COMMENT = re.compile(
    r"<!--\s+(?P<end>/)?wp:(?P<name>[\w/-]+)\s(?P<settings>(?:(?!-->|<!--).)*?)(?P<empty>/)?-->", re.S
)
_OPENING_TAG = re.compile(r'(\s*+<[a-z][\w-]*)(?: data-auditor="([a-z ]*)")?')
_SHORTCODE = re.compile(r"(?P<escape>\[?)\[(?P<end>/?)(?P<name>[a-z][\w-]*)(?P<settings>\s[^\[\]]*|/)?\](?P<after>\]?)")
_CODE_SHORTCODE = re.compile(r"(?<!\[)\[(sourcecode|code)(?:\s[^\[\]]*)?\]((?:(?!\[/?\1\b).)*)\[/\1\]", re.DOTALL)
_MEDIA_SHORTCODES = ("gallery", "playlist", "audio", "video")
_VERBATIM = re.compile(r"(<(pre|script|style|textarea)\b.*?(?:</\2>|\Z))", re.DOTALL | re.IGNORECASE)
_STARTS_WITH_BLOCK = re.compile(
    r"</?(?:address|aside|blockquote|d[dlt]|details|div|figure|h[1-6r]|li|[ou]l|p|section|t[dhr]|table|tbody)\b"
    r"|<!--(?:(?!-->).)*-->$",
    re.IGNORECASE,
)


class _Text(Shape):
    raw: str | None = None  # Only for a user who may edit the post.
    rendered: str = ""
    protected: bool = False


class Post(Shape):
    """A post, a page or a synced pattern, with the names that the API gives its fields."""

    content: _Text
    id: str = ""
    title: _Text = _Text()
    slug: str = ""
    link: str = ""
    status: str = "publish"
    date_gmt: str = ""
    modified_gmt: str = ""
    password: str = ""
    meta: dict[str, object] | tuple[object, ...] = ()  # PHP writes an empty mapping as a list.


def read_export_file(data: bytes, path: Path, site: str | None) -> Export:
    """Reads the XML file that WordPress writes under Tools > Export."""
    channel = parse_xml(_FORBIDDEN_IN_XML.sub(b"", data), path).find("channel")
    if channel is None or channel.find("{*}wxr_version") is None:
        raise InputError(f"{path}: is not a WordPress export. In WordPress, use Tools > Export.")
    items = [(_field(item, "post_type"), _post_in(item)) for item in channel.iterfind("item")]
    patterns = {post.id: post for kind, post in items if kind == "wp_block"}
    posts = [post for kind, post in items if kind in ("post", "page") and post.status not in _DISCARDED]
    address = (channel.findtext("link") or "").strip() or None
    export = Export("WordPress", address, [exported(post, patterns) for post in posts])
    kinds = {kind for kind, post in items if post.content.raw} - {"post", "page"}
    if others := sorted(kind for kind in kinds if not _NOT_POSTS.fullmatch(kind)):
        export.warnings.append(f"Only posts and pages were imported, and not the items of type {', '.join(others)}.")
    return export


def _post_in(item: etree._Element) -> Post:
    return Post(
        id=_field(item, "post_id") or _field(item, "post_name") or item.findtext("title") or "",
        slug=_field(item, "post_name"),
        title=_Text(raw=item.findtext("title")),
        content=_Text(raw=item.findtext(_CONTENT)),
        status=_field(item, "status"),
        link=(item.findtext("link") or "").strip(),
        date_gmt=_field(item, "post_date_gmt"),
        modified_gmt=_field(item, "post_modified_gmt"),
        password=_field(item, "post_password"),
        meta={_field(each, "meta_key"): _field(each, "meta_value") for each in item.iterfind("{*}postmeta")},
    )


def _field(item: etree._Element, name: str) -> str:
    return (item.findtext(f"{{*}}{name}") or "").strip()


def exported(post: Post, patterns: Mapping[str, Post] | None, *, is_page: bool = False) -> ExportedPost:
    """Exports a post's stored text, with the site's synced `patterns`. With None, it takes the rendered text."""
    meta, raw, used = post.meta if isinstance(post.meta, dict) else {}, post.content.raw or "", list[Post]()
    is_restricted = post.content.protected or "subscribers" in str(meta.get("_jetpack_newsletter_access", ""))
    if patterns is None:
        title, text = post.title.rendered, None if is_restricted else _lasting_part(post.content.rendered)
    else:
        used = [patterns[id_] for id_ in map(_pattern_id, _BLOCK_COMMENT.finditer(raw)) if id_ and id_ in patterns]
        public = (each for each in used if each.status == "publish" and not each.password)
        shown = {each.id: "" for each in used} | {each.id: each.content.raw or "" for each in public}
        title, text = post.title.raw or "", _as_shown(raw, shown, str(meta.get("footnotes", "")))
        is_restricted |= post.status == "private" or bool(post.password) or "wp:jetpack/paywall" in raw
    return ExportedPost(
        id=post.id or post.link,
        slug=post.slug,
        title=unescape(_TAGS_IN_TITLES.sub("", title)),
        text=text,
        url=post.link or None,
        date=_gmt_date(post.date_gmt),
        # An edit of a synced pattern is one of each post that has it, though WordPress leaves their dates alone.
        edited=max(filter(None, (_gmt_date(each.modified_gmt) for each in (post, *used))), default=None),
        is_restricted=is_restricted,
        is_draft=patterns is not None and post.status not in _OUT,
        is_page=is_page,
        is_rendered=patterns is None,
    )


def _gmt_date(written: str) -> datetime | None:
    with suppress(ValueError):  # A draft's date is all zeros.
        return datetime.fromisoformat(written).replace(tzinfo=UTC)
    return None


def _lasting_part(html: str) -> str:
    """Returns rendered HTML without the blocks that change from visit to visit."""
    body = trees.parse_body(f"<body>{html}")
    for element in list(body.iter(etree.Element)):
        classes = trees.classes_of(element)
        if names := _CHANGING_BLOCKS.intersection(classes):
            trees.empty(element, "p")
            element.extend(trees.parse_body(f"<body>{unchecked_html(min(names).replace('wp-block-', 'the block '))}"))
        screens = [each for each in ("desktop", "mobile") if f"wp-block-hidden-{each}" in classes]
        if role := _role_when_hidden_on(screens):
            element.set("data-auditor", role)
    return trees.to_html(body).removeprefix("<body>").removesuffix("</body>").strip()


def _as_shown(content: str, patterns: Mapping[str, str], footnotes: str) -> str:
    """Renders blocks, shortcodes and paragraphs. `patterns` has the synced patterns' texts, and `footnotes` JSON."""
    has_blocks = "<!-- wp:" in content
    content = _with_patterns(_without_hidden_blocks(content), patterns)
    content = _without_block_comments(content, footnotes)
    content = _CODE_SHORTCODE.sub(lambda found: f"<pre>{escape(unescape(found[2]), quote=False)}</pre>", content)
    pieces = _VERBATIM.split(content)
    closed = set(re.findall(r"\[/([\w-]+)\]", content))
    html = []
    for text, verbatim in zip(pieces[::3], [*pieces[1::3], ""], strict=True):
        text = _SHORTCODE.sub(lambda found: _shortcode(found, closed), text)
        html += [re.sub(r"\n{3,}", "\n\n", text) if has_blocks else _with_paragraphs(text), verbatim]
    return "".join(html).strip()


def _pattern_id(comment: re.Match[str]) -> str | None:
    if comment["name"] != "block":
        return None
    settings = _settings(comment)
    # With `content`, the post puts words of its own into the pattern, and only WordPress knows where.
    return str(settings["ref"]) if "ref" in settings and "content" not in settings else None


def _settings(comment: re.Match[str]) -> dict[str, Any]:
    try:
        settings = json.loads(comment["settings"])
    except (ValueError, RecursionError):
        return {}
    return settings if isinstance(settings, dict) else {}


def _with_patterns(content: str, patterns: Mapping[str, str]) -> str:
    added = 0

    def pattern(found: re.Match[str]) -> str:
        nonlocal added
        if (text := patterns.get(_pattern_id(found) or "")) is None:
            return found[0]
        added += len(text)
        return _with_role(_without_hidden_blocks(text), found) if added <= _MAX_PATTERN_CHARACTERS else found[0]

    return _BLOCK_COMMENT.sub(pattern, content)


def _without_hidden_blocks(content: str) -> str:
    """Removes each block that its author has hidden, as WordPress 6.9 allows, with all that is in it."""
    kept, start, depth = [], 0, 0  # `depth` counts the open blocks, from the hidden one down.
    for comment in _BLOCK_COMMENT.finditer(content):
        if not depth:
            if not _is_hidden(comment):
                continue
            kept.append(content[start : comment.start()])
        depth += -1 if comment["end"] else 0 if comment["empty"] else 1
        start = comment.end()
    return "".join(kept) + content[start:]


def _is_hidden(comment: re.Match[str]) -> bool:
    match _settings(comment):
        case {"metadata": {"blockVisibility": False}}:
            return not comment["end"]
    return False


def _role_when_hidden_on(screens: Collection[str]) -> str:
    """Returns the `data-auditor` role of a block that is hidden on some screens, as WordPress 7.0 allows.

    Pages are compared at a desktop's width, and then looked over at a phone's. A tablet's is not tried.
    """
    return "optional" if "desktop" in screens else "wide" if "mobile" in screens else ""


def _with_role(html: str, comment: re.Match[str]) -> str:
    """Marks the first element of a block's HTML, which is the one that WordPress hides."""
    match _settings(comment):
        case {"metadata": {"blockVisibility": {"viewport": dict(screens)}}}:
            if role := _role_when_hidden_on([name for name, is_shown in screens.items() if is_shown is False]):
                return _OPENING_TAG.sub(
                    lambda tag: f'{tag[1]} data-auditor="{" ".join(filter(None, (tag[2], role)))}"', html, count=1
                )
    return html


def _without_block_comments(content: str, footnotes: str) -> str:
    def own_html(found: re.Match[str]) -> str:
        if found["name"] == "jetpack/paywall":
            return "<!--members-only-->"
        if found["name"] == "footnotes" and (notes := _notes(footnotes)):
            return notes
        # A block with no HTML of its own, such as a list of the latest posts, is made each time the page is.
        return "<p>" + unchecked_html(f"the block {found['name']}") + "</p>" if found["empty"] else ""

    html = _BLOCK_COMMENT.sub(lambda found: _with_role(own_html(found), found), _with_roles(content))
    return re.sub(r"<sup data-fn=[^<>]*><a [^<>]*>\d+</a></sup>", "", html)


def _with_roles(content: str) -> str:
    """Marks each block that has HTML of its own, which follows its opening comment."""
    pieces, start = [], 0
    for comment in _BLOCK_COMMENT.finditer(content):
        if not comment["empty"] and (tag := _OPENING_TAG.match(content, comment.end())):
            pieces += [content[start : tag.start()], _with_role(tag[0], comment)]
            start = tag.end()
    return "".join(pieces) + content[start:]


def _notes(stored: str) -> str:
    try:
        items = "\n".join(f"<li>{note['content']}</li>" for note in json.loads(stored))
    except (ValueError, TypeError, KeyError, RecursionError):
        return ""
    return f'<ol data-auditor="note">\n{items}\n</ol>'


def _shortcode(found: re.Match[str], closed: set[str]) -> str:
    """Returns what stands in for a shortcode. One with neither settings nor an end, such as [sic], is text."""
    name = found["name"]
    if not (name in closed or name in _MEDIA_SHORTCODES or "=" in (found["settings"] or "")):
        return found[0]
    if found["escape"] and found["after"]:
        return found[0][1:-1]
    if name in ("caption", "wp_caption"):
        shown = "</figure>" if found["end"] else "<figure>"
    elif name == "embed" or found["end"]:
        shown = " "
    else:
        shown = (
            LABEL_HTML if name in closed and name not in _MEDIA_SHORTCODES else unchecked_html(f"the shortcode {name}")
        )
    return found["escape"] + shown + found["after"]


def _with_paragraphs(text: str) -> str:
    """Adds the paragraphs and breaks that the classic editor stores as blank lines and single newlines."""
    chunks = filter(None, (each.strip() for each in re.split(r"\n[ \t]*\n", text)))
    broken = (re.sub(r"(?<=[^>\s])[ \t]?\n(?![ \t]{0,80}</?(?:li|[ou]l|t[dhr])\b)", "<br>\n", each) for each in chunks)
    return "".join(f"\n{each}\n" if _STARTS_WITH_BLOCK.match(each) else f"\n<p>{each}</p>\n" for each in broken)
