"""Reads WordPress's REST API. A stranger gets posts as the plugins render them, and an editor as they are stored."""

from collections.abc import Mapping
from urllib.parse import urlencode

from lxml import etree

from auditor.discovery.listing.lister import page_numbers, part_in
from auditor.discovery.listing.wordpress import api_route, author_of
from auditor.discovery.site import Site
from auditor.errors import InputError
from auditor.fetch.api.replies import Shape
from auditor.importing.credentials import WORDPRESS_PASSWORD, WORDPRESS_USER, wordpress_headers
from auditor.importing.export import Export, ExportedPost
from auditor.importing.ledger import Ledger
from auditor.importing.wordpress import StoredPost, exported, gmt_date, is_for_subscribers, plain_title
from auditor.importing.wordpress_content import role_when_hidden_on
from auditor.sources import trees
from auditor.sources.stand_ins import unchecked_html
from auditor.urls import origin_of

_SIGN_IN = f"{WORDPRESS_USER} and {WORDPRESS_PASSWORD}"
_FIELDS = "id,slug,link,status,date_gmt,modified_gmt,title,content,password,meta"
_PER_REPLY = 100  # The most that it allows.
_REFUSALS = (400, 401, 403)  # It answers 400 to a `status` that the user may not ask for.
_EDITORS_VIEW = {"context": "edit", "status": "publish,private,future"}
# These are made anew for each visit, so what they hold today says nothing of tomorrow.
_CHANGING_BLOCKS = {
    f"wp-block-{name}"
    for name in ("archives", "calendar", "categories", "latest-comments", "latest-posts", "query", "rss", "tag-cloud")
}


class _Text(Shape):
    raw: str | None = None  # Only for a user who may edit the post.
    rendered: str = ""
    protected: bool = False


class _Record(Shape):
    id: str
    content: _Text
    title: _Text = _Text()
    slug: str = ""
    link: str | None = None
    status: str = "publish"
    date_gmt: str = ""
    modified_gmt: str = ""
    password: str = ""
    meta: dict[str, object] | tuple[object, ...] = ()  # PHP writes an empty mapping as a list.


async def read(site: Site, ledger: Ledger) -> Export:
    api = api_route(site)
    is_own_api = origin_of(api) == site.origin
    headers = wordpress_headers(api) if is_own_api else {}
    by_author = {"author": author} if (author := author_of(site)) else {}
    stored = await _stored_posts(site, api, by_author, headers) if headers else {}
    # An author may edit only some of the posts, so the others are taken as a stranger gets them.
    public = [await _list(site, f"{api}/{kind}", by_author, {}) for kind in ("posts", "pages")]
    if public[0] is None and not headers:
        raise InputError(f"{site.url}: its API is closed to strangers. Set {_SIGN_IN}, or import an export.")
    rendered = [_rendered(post) for posts in public for post in posts or () if post.id not in stored]
    remedy = f"Set {_SIGN_IN} to an editor's name and application password." if is_own_api else "Import an export."
    warnings = []
    if rendered:
        whose = "Posts that this user may not edit" if headers else "The posts"
        warnings.append(
            f"{whose} were taken as the site's plugins render them, so damage that is there already goes unseen. "
            f"Private ones are left out. {remedy}"
        )
    warnings += [f"{post.name} is restricted, so its text was withheld." for post in rendered if post.text is None]
    return Export("WordPress", site.url, [*stored.values(), *rendered], warnings, lists_restricted=not rendered)


async def _stored_posts(
    site: Site, api: str, query: Mapping[str, str], headers: Mapping[str, str]
) -> dict[str, ExportedPost]:
    posts = await _list(site, f"{api}/posts", {**query, **_EDITORS_VIEW}, headers)
    if posts is None:
        raise InputError(
            f"{site.url}: WordPress refused {_SIGN_IN}. Make an application password under Users > Profile, "
            "and check that the server passes the Authorization header on."
        )
    pages = await _list(site, f"{api}/pages", {**query, **_EDITORS_VIEW}, headers) or []
    blocks = await _list(site, f"{api}/blocks", {"context": "edit", "status": "any,trash"}, headers) or []
    patterns = {pattern.id: pattern for pattern in map(_stored, blocks)}
    return {post.id: exported(post, patterns) for post in map(_stored, (*posts, *pages))}


async def _list(site: Site, route: str, query: Mapping[str, str], headers: Mapping[str, str]) -> list[_Record] | None:
    """None if the site does not show us this list."""
    found: list[_Record] = []
    # In the order of their ids, a post that goes out meanwhile pushes none of them onto another page.
    asked = {**query, "per_page": _PER_REPLY, "orderby": "id", "order": "asc", "_fields": _FIELDS}
    for number in page_numbers("WordPress's list of posts"):
        address = f"{route}{'&' if '?' in route else '?'}{urlencode(asked | {'page': number})}"
        reply = await site.client.get(address, accept="application/json", headers=headers)
        if number == 1 and reply.status in (*_REFUSALS, 404):
            return None
        part = part_in(reply, list[_Record], "WordPress's list of posts", is_first=number == 1)
        if headers and any(post.content.raw is None for post in part):
            return None
        found += part
        last = reply.response.headers.get("x-wp-totalpages", "")
        if number >= int(last) if last.isdecimal() else len(part) < _PER_REPLY:
            break
    return found


def _stored(post: _Record) -> StoredPost:
    return StoredPost(
        id=post.id,
        slug=post.slug,
        title=post.title.raw or "",
        content=post.content.raw or "",
        status=post.status,
        url=post.link,
        date=gmt_date(post.date_gmt),
        edited=gmt_date(post.modified_gmt),
        has_password=bool(post.password),
        meta=_meta(post),
    )


def _rendered(post: _Record) -> ExportedPost:
    is_restricted = post.content.protected or is_for_subscribers(_meta(post))
    return ExportedPost(
        id=post.id,
        slug=post.slug,
        title=plain_title(post.title.rendered),
        text=None if is_restricted else _lasting_part(post.content.rendered),
        url=post.link,
        date=gmt_date(post.date_gmt),
        edited=gmt_date(post.modified_gmt),
        is_restricted=is_restricted,
        is_rendered=True,
    )


def _meta(post: _Record) -> Mapping[str, object]:
    return post.meta if isinstance(post.meta, dict) else {}


def _lasting_part(html: str) -> str:
    body = trees.parse_body(f"<body>{html}")
    for element in list(body.iter(etree.Element)):
        classes = trees.classes_of(element)
        if names := _CHANGING_BLOCKS.intersection(classes):
            trees.empty(element, "p")
            element.extend(trees.parse_body(f"<body>{unchecked_html(min(names).replace('wp-block-', 'the block '))}"))
        if role := role_when_hidden_on(
            [each for each in ("desktop", "mobile") if f"wp-block-hidden-{each}" in classes]
        ):
            element.set("data-auditor", role)
    return trees.to_html(body).removeprefix("<body>").removesuffix("</body>").strip()
