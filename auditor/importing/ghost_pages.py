"""Reads a Ghost site that names no key to its API. Its sitemaps say when each post was edited."""

from dataclasses import replace

from bs4 import BeautifulSoup, Tag

from auditor.discovery.listing.lister import NotWholeError
from auditor.discovery.listing.xml import child_text, parse_xml
from auditor.discovery.site import Site, html_of
from auditor.fetch.http import Reply
from auditor.importing.export import ExportedPost
from auditor.importing.ghost import GhostPost, exported
from auditor.model.snapshot import Sign
from auditor.urls import path_key


async def shown_posts(site: Site) -> list[ExportedPost]:
    index = await site.client.get(f"{site.home.rstrip('/')}/sitemap.xml")
    listed = {**await _sitemap(site, "posts", index), **await _sitemap(site, "pages", index)}
    if not listed:
        raise NotWholeError("Its sitemaps list nothing. Set an Admin API key, or import an export.")
    return [await _post(site, url, edited) for url, edited in listed.items() if not site.is_home(url)]


async def _sitemap(site: Site, kind: str, index: Reply) -> dict[str, str]:
    """Returns when each address was last edited."""
    name = f"sitemap-{kind}.xml"
    reply = await site.client.get(f"{site.home.rstrip('/')}/{name}")
    # Ghost has no sitemap of a kind of which it has nothing, and then its index does not name one.
    if reply.status == 404 and name.encode() not in index.body:
        return {}
    root, is_sound = parse_xml(reply.body)
    if reply.status != 200 or root is None or not is_sound or not root.tag.endswith("urlset"):
        raise NotWholeError(f"Its {name} cannot be read. Try again later, or import an export.")
    return {
        site.on_own_origin(child_text(each, "loc")): child_text(each, "lastmod") for each in root.iterfind("{*}url")
    }


async def _post(site: Site, url: str, edited: str) -> ExportedPost:
    ghost = site.platforms.by_name["ghost"]
    reply = await site.client.get(url)
    page = BeautifulSoup(html_of(reply) if reply.status == 200 else "", "lxml")
    is_walled = any(page.select_one(marker.selector) for marker in ghost.markers[Sign.WALL])
    body, title = _first(page, ghost.body), _first(page, (*ghost.title[:1], "article h1", "main h1"))
    published = page.select_one('meta[property="article:published_time"]')
    fields = {
        "id": url,
        "slug": path_key(url).rpartition("/")[2],
        "title": title and title.get_text().strip(),
        "html": body and body.decode_contents(),
        "visibility": "members" if is_walled else "public",
        "published_at": published and published.get("content"),
        "updated_at": edited or None,
    }
    post = exported(GhostPost.model_validate(fields), site.home)
    return replace(post, url=url, text=post.text if body and not is_walled else None, is_rendered=True)


def _first(page: BeautifulSoup, selectors: tuple[str, ...]) -> Tag | None:
    return next(filter(None, map(page.select_one, selectors)), None)
