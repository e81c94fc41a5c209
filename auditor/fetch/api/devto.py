"""Reads a post from dev.to or any other Forem. The API is on the post's own host, and has published posts only."""

from html import escape
from urllib.parse import urlsplit

from auditor.fetch.api.client import ApiClient, StoredPost, not_a_post_address, not_in_api
from auditor.fetch.api.replies import Refusal, Shape, parsed, parsed_or_none
from auditor.fetch.request import PageRequest
from auditor.platforms.rules import Rules
from auditor.urls import origin_of

_LIMITS = ((3, 1.0), (30, 60.0))


class _Article(Shape):
    title: str
    body_html: str


async def read(client: ApiClient, request: PageRequest, rules: Rules) -> StoredPost:
    url = request.url
    if not _names_an_article(url):
        raise not_a_post_address("https://dev.to/USER/SLUG")
    if post := await _article(client, url):
        return post
    # The API wants the exact path. The page ignores case, and redirects after a rename or a move to an organisation.
    page = await client.get(url, accept="text/html", limits=_LIMITS)
    reached = str(page.response.url).lower()
    has_moved = page.status == 200 and reached != url and _names_an_article(reached)
    return (has_moved and await _article(client, reached)) or not_in_api(page)


def _names_an_article(url: str) -> bool:
    return urlsplit(url).path.strip("/").count("/") == 1


async def _article(client: ApiClient, url: str) -> StoredPost | None:
    address = f"{origin_of(url)}/api/articles/{urlsplit(url).path.strip('/')}"
    reply = await client.get(address, accept="application/vnd.forem.api-v1+json", limits=_LIMITS)
    if parsed_or_none(reply, Refusal, 404):
        return None
    article = parsed(reply, _Article)
    return StoredPost(article.body_html, escape(article.title))
