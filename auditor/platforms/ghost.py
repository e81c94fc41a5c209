"""Lists and imports a Ghost site, through its APIs, its pages or its export.

A site with members or search puts the Content API's public key in its pages. The Admin API needs the user's key.
"""

import base64
import hmac
import json
import os
import re
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from urllib.parse import urlencode

from bs4 import BeautifulSoup, Tag
from pydantic import AliasPath, Field, ValidationError

from auditor.errors import InputError
from auditor.fetch.api import Shape
from auditor.inputs.files import decode
from auditor.listing.lister import Content, Entry, Lister, NotOfferedError, NotWholeError, Tally, page_numbers, part_in
from auditor.listing.page_kinds import resolve
from auditor.listing.site import OffSiteError, Site, html_of
from auditor.listing.xml import child_text, recover_xml, tag_of
from auditor.markup import trees
from auditor.markup.parser import TooDeepError
from auditor.model.snapshot import Sign
from auditor.platforms.client import Client, PublicCopy
from auditor.platforms.export import Earlier, Export, ExportedPost, in_utc, refuse_plain_http
from auditor.urls import slug_of

_KEY = "AUDITOR_GHOST_KEY"
_TOKEN_SECONDS = 300  # The most that Ghost allows.
_PER_REPLY = 100  # The most that it allows.
_OWN_SCRIPTS = "head script[data-key]:is([data-ghost], [data-sodo-search], [data-api*='/ghost/api/content'])"
_OWN_ADDRESS = "__GHOST_URL__"  # Ghost stores this in place of the site's address, which no export holds.
# Scripts fill in and show these parts of Ghost's cards, and the author wrote none of their text.
_CONTROLS = ("kg-audio-player", "kg-video-player", "kg-video-overlay", "kg-signup-card", "kg-audio-thumbnail")
_FOR_SOME_READERS = re.compile(r"<!--kg-gated-block:(?:(begin)[^<>]*|end)-->")
_CARD_EDGE = re.compile(r"<!--kg-card-(?:begin|end): [\w-]+-->")
_LINE_ENDING_TAGS = ("p", "li", "tr", "pre", "h1", "h2", "h3", "h4", "h5", "h6", "figure", "blockquote", "ul", "ol")


class _Post(Shape):
    """A post or a page, as both APIs and the export give it."""

    id: str = ""
    title: str = ""
    slug: str = ""
    html: str = ""
    status: str = "published"
    visibility: str = "public"
    published_at: datetime | None = None
    updated_at: datetime | None = None
    url: str | None = None  # Only the APIs give it.
    email_only: bool = False  # An export has it in another table.


class _Part(Shape):
    posts: tuple[_Post, ...] = ()
    pages: tuple[_Post, ...] = ()
    next: int | None = Field(validation_alias=AliasPath("meta", "pagination", "next"))
    total: int | None = Field(None, validation_alias=AliasPath("meta", "pagination", "total"))


class _PostMeta(Shape):
    post_id: str = ""
    email_only: bool = False


class _Tables(Shape):
    posts: list[_Post]
    posts_meta: tuple[_PostMeta, ...] = ()


def _find_api(site: Site) -> tuple[str, str]:
    """Returns the API's address, which may be on an admin host, and its public key if the page has one."""
    if script := site.markup.select_one(_OWN_SCRIPTS):
        admin = str(script.get("data-ghost") or script.get("data-sodo-search")).rstrip("/")
        if api := resolve(site.url, str(script.get("data-api") or f"{admin}/ghost/api/content/")):
            return api.rstrip("/").removesuffix("/content"), str(script["data-key"])
    return f"{site.home.rstrip('/')}/ghost/api", ""


async def _walk(site: Site, api: str, kind: str, query: Mapping[str, str]) -> AsyncIterator[_Post]:
    """Yields the posts or the pages: from the Content API if the query has its key, and else from the Admin API."""
    is_admin, what = "key" not in query, f"Ghost's list of {kind}"
    tally = Tally(what)
    for number in page_numbers(what):
        asked = urlencode({**query, "formats": "html", "limit": _PER_REPLY, "page": number})
        address = f"{api}/{'admin' if is_admin else 'content'}/{kind}/?{asked}"
        # The token is signed anew, since it may end before a long list does.
        reply = await site.client.get(address, accept="application/json", headers=_sign_in(api) if is_admin else {})
        if is_admin and reply.status in (400, 401, 403):
            raise InputError(f"{site.url}: Ghost refused {_KEY}. Check the key, and this machine's clock.")
        part = part_in(reply, _Part, what, is_first=number == 1 and kind == "posts")
        posts = part.posts + part.pages
        for post in posts:
            yield post
        tally.add(((post.id, post.url) for post in posts), has_more=bool(part.next), total=part.total)
        if not part.next:
            return


def _sign_in(api: str) -> dict[str, str]:
    """Returns the Admin API's headers, if the user has set a key. They hold a short-lived token, not the secret."""
    if not (key := os.environ.get(_KEY, "").strip()):
        return {}
    if not (parts := re.fullmatch(r"([0-9a-f]+):((?:[0-9a-f]{2})+)", key)):
        raise InputError(
            f"{_KEY} is not an Admin API key, since it has no colon. Copy it from Settings > Integrations."
        )
    refuse_plain_http(api)
    now = int(time.time())
    header = {"alg": "HS256", "typ": "JWT", "kid": parts[1]}
    claims = {"aud": "/admin/", "iat": now, "exp": now + _TOKEN_SECONDS}
    token = ".".join(_encoded(json.dumps(part).encode()) for part in (header, claims))
    signature = hmac.digest(bytes.fromhex(parts[2]), token.encode(), "sha256")
    return {"Authorization": f"Ghost {token}.{_encoded(signature)}"}


def _encoded(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


async def _entries(site: Site) -> AsyncIterator[Entry]:
    api, key = _find_api(site)
    if not key or not site.runs_on("ghost"):
        raise NotOfferedError
    author = re.search(r"/author/([\w-]+)/?$", site.path)
    query = {"key": key} | ({"filter": f"author:{author[1]}"} if author else {})
    try:
        async for post in _walk(site, site.on_own_origin(api), "posts", query):
            if post.url and (url := resolve(site.url, post.url)):
                yield Entry(site.on_own_origin(url), str(post.updated_at or ""), content=Content(post.html, post.title))
    except OffSiteError:  # The API is on a separate admin host, as on Ghost(Pro). The sitemap has every post too.
        raise NotOfferedError from None


async def _public_copy(site: Site) -> PublicCopy | None:
    api, key = _find_api(site)
    api, slug = site.client.reachable(api, site.url), slug_of(site.url)
    with suppress(NotOfferedError, NotWholeError):
        if key and re.fullmatch(r"[\w-]+", slug):
            async for post in _walk(site, api, "posts", {"key": key, "filter": f"slug:{slug}"}):
                if post.html and slug in (post.slug, slug_of(post.url or "")):
                    return PublicCopy(f"{api}/content/posts/", post.html)
    return None


async def _import_site(site: Site, earlier: Earlier) -> Export:
    api, key = _find_api(site)
    site.client.allow(api)
    if (is_admin := bool(_sign_in(api))) or key:
        query = {"order": "id asc"} | ({"filter": "status:[published,scheduled,sent]"} if is_admin else {"key": key})
        listed = [post for kind in ("posts", "pages") async for post in _walk(site, api, kind, query)]
        posts, warnings = [_exported(post, site.url, has_paid_text=is_admin) for post in listed], []
        # A newsletter matters only if an earlier import expected it to become a page.
        posts = [post for post in posts if not post.is_email or post.id in earlier.ids]
    else:
        posts = [await _shown_post(site, url, edited) for url, edited in (await _last_edits(site)).items()]
        warnings = ["The posts were taken as the site's theme shows them, so damage that is there already goes unseen."]
    for post in posts:
        if post.text is None:
            reason = "is for members, so its text was withheld" if post.is_restricted else "was not found in its page"
            warnings.append(f"{post.name} {reason}.")
    remedy = f"Set {_KEY} to an Admin API key, from Settings > Integrations."
    return Export("Ghost", site.url, posts, [*warnings, remedy] if warnings else [])


async def _last_edits(site: Site) -> dict[str, str]:
    """Returns each post's and page's address with the time of its last edit, from Ghost's sitemaps."""
    home, edits = site.home.rstrip("/"), dict[str, str]()
    index = await site.client.get(f"{home}/sitemap.xml")
    for name in ("sitemap-posts.xml", "sitemap-pages.xml"):
        reply = await site.client.get(f"{home}/{name}")
        # Ghost has no sitemap of a kind of which it has nothing, and then its index does not name one.
        if reply.status == 404 and name.encode() not in index.body:
            continue
        root, is_sound = recover_xml(reply.body)
        if reply.status != 200 or root is None or not is_sound or tag_of(root) != "urlset":
            raise NotWholeError(f"Its {name} cannot be read. Try again later, or import an export.")
        for each in root.iterfind("{*}url"):
            edits[site.on_own_origin(child_text(each, "loc"))] = child_text(each, "lastmod")
    if not edits:
        raise NotWholeError("Its sitemaps list nothing. Set an Admin API key, or import an export.")
    return {url: edited for url, edited in edits.items() if not site.is_home(url)}


async def _shown_post(site: Site, url: str, edited: str) -> ExportedPost:
    ghost = site.platforms.by_name["ghost"]
    reply = await site.client.get(url)
    page = BeautifulSoup(html_of(reply) if reply.status == 200 else "", "lxml")
    is_walled = any(page.select_one(marker.selector) for marker in ghost.markers[Sign.WALL])
    body, title = _first(page, ghost.body), _first(page, (*ghost.title[:1], "article h1", "main h1"))
    published = page.select_one('meta[property="article:published_time"]')
    fields = {
        "id": url,
        "url": url,
        "slug": slug_of(url),
        "title": title and title.get_text().strip(),
        "html": body and body.decode_contents(),
        "visibility": "members" if is_walled else "public",
        "published_at": published and published.get("content"),
        "updated_at": edited or None,
    }
    post = _exported(_Post.model_validate(fields), site.home, has_paid_text=False)
    return replace(post, text=post.text if body else None, is_rendered=True)


def _first(page: BeautifulSoup, selectors: tuple[str, ...]) -> Tag | None:
    return next(filter(None, map(page.select_one, selectors)), None)


def _import_file(data: bytes, path: Path, site: str | None) -> Export:
    """Reads the JSON file that Ghost writes under Settings > Import/Export."""
    try:
        written = json.loads(decode(data, path))
        tables = _Tables.model_validate((written["db"][0] if "db" in written else written)["data"])
    except json.JSONDecodeError as error:
        raise InputError(f"{path}:{error.lineno}: not valid JSON: {error.msg}. Export it again.") from None
    except (ValidationError, LookupError, TypeError, ValueError, RecursionError):
        raise InputError(f"{path}: is not a Ghost export. In Ghost, use Settings > Import/Export.") from None
    emails = {meta.post_id for meta in tables.posts_meta if meta.email_only and meta.post_id}
    for post in tables.posts:
        post.url, post.email_only = None, post.email_only or post.id in emails
    return Export("Ghost", site, [_exported(post, site or "") for post in tables.posts])


def _exported(post: _Post, site: str, *, has_paid_text: bool = True) -> ExportedPost:
    site = site.rstrip("/")
    try:
        text = _as_shown(post.html.replace(_OWN_ADDRESS, site))
    except TooDeepError:
        raise InputError(f"The HTML of “{post.title}” is nested too deeply to read. Flatten it in Ghost.") from None
    is_email = post.status == "sent" or (post.status == "scheduled" and post.email_only)
    url = f"{site}/{post.slug}/" if site and post.slug else None
    return ExportedPost(
        id=post.id or post.slug or post.title,
        slug=post.slug,
        title=post.title,
        text=text if has_paid_text or post.visibility == "public" else None,  # A stranger gets only the free part.
        url=post.url if post.url and post.status == "published" else url,  # Until then, it is that of a preview.
        date=in_utc(post.published_at),
        edited=in_utc(post.updated_at),
        is_restricted=post.visibility != "public",
        is_draft=is_email or post.status not in ("published", "scheduled"),
        is_email=is_email,
    )


def _as_shown(html: str) -> str:
    """Returns the HTML that a reader gets, with a line for each block so that a finding's line leads to it."""
    html = _FOR_SOME_READERS.sub(lambda found: '<div data-auditor="optional">' if found[1] else "</div>", html)
    body = trees.parse_body(f"<body>{_CARD_EDGE.sub('', html)}")
    trees.empty_all(each for name in _CONTROLS for each in trees.with_class(body, name))
    for block in body.iter(*_LINE_ENDING_TAGS):
        block.tail = block.tail or "\n"
    return trees.to_html(body).removeprefix("<body>").removesuffix("</body>").strip()


CLIENT = Client(
    lister=Lister(_entries),
    public_copy=_public_copy,
    import_site=_import_site,
    import_file=_import_file,
    file_start=b"{",
)
