"""Lists, reads and imports posts on dev.to or any other Forem. Its API gives anyone the published Markdown."""

import re
from collections.abc import AsyncIterator
from datetime import datetime
from html import escape
from urllib.parse import urlencode, urlsplit

from auditor.fetch.api import ApiClient, Refusal, Shape, not_a_post_address, parsed, parsed_or_none, unexpected_reply
from auditor.fetch.request import PageRequest
from auditor.fetch.stored_posts import StoredPost, not_in_api
from auditor.inputs.front_matter import split_front_matter
from auditor.listing.lister import (
    Entry,
    Lister,
    NotOfferedError,
    NotWholeError,
    ask_api,
    load_post,
    part_in,
    until_empty,
)
from auditor.listing.page_kinds import resolve
from auditor.listing.site import Site
from auditor.platform_files import Rules
from auditor.platforms.client import Client
from auditor.platforms.export import Earlier, Export, ExportedPost, in_utc
from auditor.urls import origin_of

_LIMITS = ((3, 1.0), (30, 60.0))
_PER_REPLY = 1000  # The most that dev.to allows. Another Forem may allow fewer, so only an empty reply is the end.
_WHAT = "The list of articles"


class _Article(Shape):
    """An article as the API gives it. In a list it has no text."""

    id: int = 0
    url: str = ""  # `canonical_url` may be the author's own blog.
    slug: str = ""
    title: str = ""
    published_at: datetime | None = None
    edited_at: datetime | None = None
    body_html: str | None = None
    body_markdown: str | None = None


def _api_of(url: str) -> str:
    return f"{origin_of(url)}/api/articles"


def _articles(site: Site) -> AsyncIterator[_Article]:
    async def ask(number: int, _: int) -> list[_Article]:
        query = urlencode({"username": _author(site).lower(), "per_page": _PER_REPLY, "page": number})
        reply = await ask_api(site, f"{_api_of(site.url)}?{query}")
        part = part_in(reply, list[_Article], _WHAT, is_first=False)
        if not all(article.url for article in part):
            raise NotWholeError(f"{_WHAT} has one without an address. Try again later.")
        return part

    return until_empty(_WHAT, ask)


def _author(site: Site) -> str:
    if not (author := re.fullmatch(r"(?:/feed)?/([\w-]+)/?", site.path)):
        raise NotWholeError("This site holds many people's posts. Name your own page, such as https://dev.to/NAME.")
    if site.reply and site.reply.status == 404:  # The API would answer an unknown name with an empty list.
        raise NotWholeError("There is no such author. Check the name in the address.")
    return author[1]


async def _entries(site: Site) -> AsyncIterator[Entry]:
    if not site.runs_on("devto"):
        raise NotOfferedError
    async for article in _articles(site):
        if url := resolve(site.url, article.url):
            yield Entry(site.on_own_origin(url), str(article.edited_at or ""))
    # The list is cached for up to a day, so the author's page may link to a post that it lacks.
    own_post = re.compile(rf"/{re.escape(_author(site))}/(?!(?:comments|series|members)$)[^/]+", re.IGNORECASE)
    for url in site.linked("a[href]"):
        if site.is_on_host(url) and own_post.fullmatch(urlsplit(url).path):
            yield Entry(url.partition("?")[0])


async def _read(client: ApiClient, request: PageRequest, rules: Rules) -> StoredPost:
    url = request.url
    if not _names_an_article(url):
        raise not_a_post_address("https://dev.to/USER/SLUG")
    if post := await _stored_post(client, url):
        return post
    # The API wants the exact path. The page ignores case, and redirects after a rename or a move to an organisation.
    page = await client.get(url, accept="text/html", limits=_LIMITS)
    reached = str(page.response.url).lower()
    has_moved = page.status == 200 and reached != url and _names_an_article(reached)
    return (has_moved and await _stored_post(client, reached)) or not_in_api(page)


def _names_an_article(url: str) -> bool:
    return urlsplit(url).path.strip("/").count("/") == 1


async def _stored_post(client: ApiClient, url: str) -> StoredPost | None:
    address = f"{_api_of(url)}/{urlsplit(url).path.strip('/')}"
    reply = await client.get(address, accept="application/vnd.forem.api-v1+json", limits=_LIMITS)
    if parsed_or_none(reply, Refusal, 404):
        return None
    if (article := parsed(reply, _Article)).body_html is None:
        raise unexpected_reply(reply)
    return StoredPost(article.body_html, escape(article.title))


async def _import(site: Site, earlier: Earlier) -> Export:
    """Imports the author's posts. It asks for every text each time, since the list hides an admin's edits."""
    listed = {article.id: article async for article in _articles(site)}
    known = [int(id_) for id_ in earlier.ids if id_.isdecimal() and earlier.platform == "Forem"]
    posts = []
    # The list has no total, so a post that it lacks is gone only if the API says so of that post too.
    for id_ in dict.fromkeys((*listed, *known)):
        whole = await load_post(site, f"{_api_of(site.url)}/{id_}", _Article)
        if article := listed.get(id_, whole):
            posts.append(_exported(article, whole))
    warnings = [f"{post.name} is listed, but its text was not given." for post in posts if post.text is None]
    return Export("Forem", site.url, posts, warnings, dates_every_edit=False)


def _exported(listed: _Article, whole: _Article | None) -> ExportedPost:
    text = None
    if whole and whole.body_markdown is not None:
        text = split_front_matter(whole.body_markdown.replace("\r\n", "\n"), may_be_bare=False).body.strip("\n")
    return ExportedPost(
        id=str(listed.id),
        slug=listed.slug,
        title=listed.title,
        text=text,
        url=listed.url,
        date=in_utc(listed.published_at),
        # The list and the article are cached apart, so the date of the text is the article's own.
        edited=in_utc((whole or listed).edited_at or listed.published_at),
        is_restricted=False,
        markdown_of="devto",
    )


CLIENT = Client(lister=Lister(_entries, is_exclusive=True), read=_read, import_site=_import)
