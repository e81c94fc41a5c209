"""Reads WordPress's REST API. A stranger gets posts as the plugins render them, and an editor as they are stored."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from urllib.parse import urlencode

from lxml import etree

from auditor.discovery.listing.lister import NotWholeError, Tally, page_numbers
from auditor.discovery.listing.wordpress import api_route, author_of, read_part
from auditor.discovery.site import Site
from auditor.errors import InputError
from auditor.fetch.api.replies import Shape, parsed_or_none
from auditor.fetch.http import Reply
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
_EDITORS_RIGHTS = ("edit_others_posts", "edit_private_posts", "edit_others_pages", "edit_private_pages")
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


class _User(Shape):
    capabilities: dict[str, object]


async def read(site: Site, ledger: Ledger) -> Export:
    api = api_route(site)
    is_own_api = origin_of(api) == site.origin  # WordPress.com's takes no application password.
    headers = wordpress_headers(api) if is_own_api else {}
    remedy = f"Set {_SIGN_IN} to an editor's name and application password." if is_own_api else "Import an export."
    by_author = {"author": author} if (author := author_of(site)) else {}
    user, stranger = _Reader(site, api, headers), _Reader(site, api, {})
    had_pages = any(taken.is_page for taken in ledger.posts.values())
    stored: dict[str, ExportedPost] = {}
    if headers:
        await user.learn_rights()
        stored = await _stored_posts(user, by_author, had_pages=had_pages)
    rendered: list[ExportedPost] = []
    try:  # An author may edit only some of the posts, so the others are taken as a stranger gets them.
        public = await _public_posts(stranger, by_author, had_pages=had_pages)
        rendered = [post for post in public if post.id not in stored]
    except NotWholeError as error:
        is_closed = isinstance(error, _RefusedError) and error.kind == "posts"
        if is_closed and not headers:
            raise InputError(f"{site.url}: its API is closed to strangers. {remedy}") from None
        if not is_closed and not user.sees_all:
            raise NotWholeError(f"{error} {remedy}") from None
    warnings = []
    if rendered:
        whose = "Posts that this user may not edit" if headers else "The posts"
        warnings.append(
            f"{whose} were taken as the site's plugins render them, so damage that is there already goes unseen. "
            f"Private ones are left out. {remedy}"
        )
    elif user.is_limited:
        warnings.append(f"Only the posts that this user may edit were taken. {remedy}")
    warnings += [f"{post.name} is restricted, so its text was withheld." for post in rendered if post.text is None]
    return Export("WordPress", site.url, [*stored.values(), *rendered], warnings, lists_restricted=not warnings)


async def _public_posts(stranger: "_Reader", query: Mapping[str, str], *, had_pages: bool) -> list[ExportedPost]:
    posts = await stranger.whole_list("posts", query)
    pages = await stranger.further_list("pages", query, must_exist=had_pages)
    return [*map(_rendered, posts), *(replace(_rendered(page), is_page=True) for page in pages)]


async def _stored_posts(user: "_Reader", query: Mapping[str, str], *, had_pages: bool) -> dict[str, ExportedPost]:
    query = {**query, **_EDITORS_VIEW}
    try:
        posts = await user.whole_list("posts", query)
    except _RefusedError as error:
        if error.status == 404:
            raise InputError(f"{user.site.url}: has no API at {user.api}. Import an export.") from None
        raise InputError(
            f"{user.site.url}: WordPress refused {_SIGN_IN}. Make an application password under Users > Profile, "
            "and check that the server passes the Authorization header on."
        ) from None
    pages = await user.further_list("pages", query, must_exist=had_pages)
    blocks = await user.further_list("blocks", {"context": "edit", "status": "any,trash"})
    patterns = {pattern.id: pattern for pattern in map(_stored, blocks)}
    return {post.id: exported(_stored(post), patterns) for post in posts} | {
        page.id: replace(exported(_stored(page), patterns), is_page=True) for page in pages
    }


class _RefusedError(NotWholeError):
    """The site does not show this reader a list at all."""

    def __init__(self, kind: str, status: int) -> None:
        super().__init__(f"WordPress did not give its list of {kind} (status {status}). Check what its API allows.")
        self.kind, self.status = kind, status


@dataclass
class _Reader:
    """Reads the API's lists as one user, or with no headers as a stranger."""

    site: Site
    api: str
    headers: Mapping[str, str]
    is_limited: bool = False  # WordPress counts other people's posts for such a user, and then leaves them out.

    @property
    def sees_all(self) -> bool:
        return bool(self.headers) and not self.is_limited

    async def learn_rights(self) -> None:
        user = parsed_or_none(await self._ask("users/me", {"context": "edit"}), _User)
        self.is_limited = user is not None and not all(map(user.capabilities.get, _EDITORS_RIGHTS))

    async def whole_list(self, kind: str, query: Mapping[str, str]) -> Sequence[_Record]:
        """Returns the whole list, or raises `NotWholeError`."""
        what = f"WordPress's list of {kind}"
        found, tally = [], Tally(what)
        # In the order of their ids, a post that goes out meanwhile pushes none of them onto another page.
        asked = {**query, "per_page": _PER_REPLY, "orderby": "id", "order": "asc", "_fields": _FIELDS}
        for number in page_numbers(what):
            reply = await self._ask(kind, asked | {"page": number})
            if number == 1 and reply.status in (*_REFUSALS, 404):
                raise _RefusedError(kind, reply.status)
            part, has_more, total = read_part(reply, number, _Record, what)
            if self.headers and any(post.content.raw is None for post in part):
                raise _RefusedError(kind, reply.status)
            found += part
            if not self.is_limited:
                tally.add((post.id for post in part), has_more=has_more, total=total)
            elif part:
                tally.add((post.id for post in part), has_more=has_more)
            if not has_more:
                break
        return found

    async def further_list(self, kind: str, query: Mapping[str, str], *, must_exist: bool = False) -> Sequence[_Record]:
        """Returns a list that a site need not have, and that a limited user need not be shown."""
        try:
            return await self.whole_list(kind, query)
        except _RefusedError as error:
            if self.is_limited or (error.status == 404 and not must_exist):
                return []
            raise

    async def _ask(self, route: str, query: Mapping[str, object]) -> Reply:
        address = f"{self.api}/{route}{'&' if '?' in self.api else '?'}{urlencode(query)}"
        return await self.site.client.get(address, accept="application/json", headers=self.headers)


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
