"""Reads Ghost's Admin API or, with no key, the Content API, whose public key stands in the site's pages."""

from dataclasses import replace
from urllib.parse import urlencode

from auditor.discovery.listing.lister import Tally, page_numbers, part_in
from auditor.discovery.page_kinds import resolve
from auditor.discovery.site import Site
from auditor.errors import InputError
from auditor.fetch.api.replies import Shape
from auditor.importing.credentials import GHOST_KEY, ghost_headers
from auditor.importing.export import Export, ExportedPost
from auditor.importing.ghost import GhostPost, exported
from auditor.importing.ghost_pages import shown_posts
from auditor.importing.ledger import Ledger

_PER_REPLY = 100  # The most that it allows.
_REMEDY = f"Set {GHOST_KEY} to an Admin API key, from Settings > Integrations."


class _Pagination(Shape):
    next: int | None = None
    total: int | None = None


class _Meta(Shape):
    pagination: _Pagination


class _Part(Shape):
    posts: tuple[GhostPost, ...] = ()
    pages: tuple[GhostPost, ...] = ()
    meta: _Meta


async def read(site: Site, ledger: Ledger) -> Export:
    api, public_key = _named_api(site)
    site.client.allow(api)
    is_admin = bool(ghost_headers(api))
    if is_admin or public_key:
        route = f"{api}/{'admin' if is_admin else 'content'}"
        query = {"filter": "status:[published,scheduled,sent]"} if is_admin else {"key": public_key}
        listed = [post for kind in ("posts", "pages") for post in await _list(site, route, kind, query)]
        posts, warnings = [_post(post, site.url, is_admin=is_admin) for post in listed], []
        # A newsletter matters only if an earlier import expected it to become a page.
        posts = [post for post in posts if not post.is_email or post.id in ledger.posts]
    else:
        posts = await shown_posts(site)
        warnings = ["The posts were taken as the site's theme shows them, so damage that is there already goes unseen."]
    for post in posts:
        if post.text is None:
            reason = "is for members, so its text was withheld" if post.is_restricted else "was not found in its page"
            warnings.append(f"{post.name} {reason}.")
    return Export("Ghost", site.url, posts, [*warnings, _REMEDY] if warnings else [])


def _named_api(site: Site) -> tuple[str, str]:
    """The API's address and its public key. Ghost's own scripts name them, and the admin host may be another."""
    for marker in ("data-ghost", "data-sodo-search"):
        if script := site.markup.select_one(f"head script[{marker}][data-key]"):
            named = script.get("data-api") or f"{str(script[marker]).rstrip('/')}/ghost/api/content/"
            if api := resolve(site.url, str(named)):
                return api.rstrip("/").removesuffix("/content"), str(script["data-key"])
    return f"{site.home.rstrip('/')}/ghost/api", ""


async def _list(site: Site, route: str, kind: str, query: dict[str, str]) -> list[GhostPost]:
    found: list[GhostPost] = []
    asked = {**query, "formats": "html", "limit": _PER_REPLY, "order": "id asc"}
    what = f"Ghost's list of {kind}"
    tally = Tally(what)
    for number in page_numbers(what):
        headers = ghost_headers(route)  # Anew, since a token may end before a long list does.
        address = f"{route}/{kind}/?{urlencode(asked | {'page': number})}"
        reply = await site.client.get(address, accept="application/json", headers=headers)
        if headers and reply.status in (400, 401, 403):
            raise InputError(f"{site.url}: Ghost refused {GHOST_KEY}. Check the key, and this machine's clock.")
        part = part_in(reply, _Part, what, is_first=number == 1 and kind == "posts")
        posts, paging = part.posts + part.pages, part.meta.pagination
        tally.add(((post.id, post.slug) for post in posts), has_more=bool(paging.next), total=paging.total)
        found += posts
        if not paging.next:
            break
    return found


def _post(listed: GhostPost, site: str, *, is_admin: bool) -> ExportedPost:
    post = exported(listed, site)
    return replace(
        post,
        url=listed.url if listed.status == "published" else post.url,  # Until then, `url` is that of its preview.
        text=None if post.is_restricted and not is_admin else post.text,  # A stranger gets only the free part.
    )
