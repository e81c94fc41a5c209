"""Reads a Ghost site that names no key to its API. Its sitemaps say when each post was edited."""

from dataclasses import replace

from bs4 import BeautifulSoup, Tag

from auditor.discovery.listing.lister import NotOfferedError
from auditor.discovery.listing.xml import child_text, parse_xml
from auditor.discovery.site import Site, html_of
from auditor.importing.export import ExportedPost
from auditor.importing.ghost import GhostPost, exported
from auditor.model.snapshot import Sign
from auditor.urls import path_key


async def shown_posts(site: Site) -> list[ExportedPost]:
    listed = {**await _sitemap(site, "posts"), **await _sitemap(site, "pages")}
    return [await _post(site, url, edited) for url, edited in listed.items() if not site.is_home(url)]


async def _sitemap(site: Site, kind: str) -> dict[str, str]:
    """When each address was last edited."""
    reply = await site.client.get(f"{site.home.rstrip('/')}/sitemap-{kind}.xml")
    if reply.status == 404:  # Ghost has no sitemap of a kind of which it has nothing.
        return {}
    root, is_sound = parse_xml(reply.body)
    if reply.status != 200 or root is None or not is_sound:
        raise NotOfferedError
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
