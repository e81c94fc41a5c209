"""Reads an author's posts from dev.to or any other Forem, whose API gives anyone the stored Markdown."""

from dataclasses import replace
from datetime import datetime

from auditor.discovery.listing.devto import articles_of
from auditor.discovery.listing.lister import load_post
from auditor.discovery.site import Site
from auditor.fetch.api.replies import Shape
from auditor.importing.export import Export, ExportedPost, in_utc
from auditor.importing.ledger import Ledger
from auditor.sources.front_matter import split_front_matter


class _Listed(Shape):
    id: int
    url: str
    slug: str = ""
    title: str = ""
    published_at: datetime | None = None
    edited_at: datetime | None = None


class _Article(Shape):
    body_markdown: str
    edited_at: datetime | None = None


async def read(site: Site, ledger: Ledger) -> Export:
    """Asks for every post's text each time, since the list does not show an edit by an organisation's admin."""
    listed = {article.id: article async for article in articles_of(site, _Listed)}
    # The list has no total, so a post that it lacks is gone only if the API says so of that post too.
    for id_ in ledger.posts if ledger.platform == "Forem" else ():
        is_missed = id_.isdecimal() and int(id_) not in listed
        if is_missed and (article := await load_post(site, _address(site, id_), _Listed)):
            listed[article.id] = article
    posts = [await _with_text(site, _post(article)) for article in listed.values()]
    warnings = [f"{post.name} is listed, but its text was not given." for post in posts if post.text is None]
    return Export("Forem", site.url, posts, warnings, dates_every_edit=False)


def _address(site: Site, id_: str) -> str:
    return f"{site.origin}/api/articles/{id_}"


def _post(article: _Listed) -> ExportedPost:
    return ExportedPost(
        id=str(article.id),
        slug=article.slug,
        title=article.title,
        text=None,
        url=article.url,
        date=in_utc(article.published_at),
        edited=in_utc(article.edited_at or article.published_at),
        is_restricted=False,
        markdown_of="devto",
    )


async def _with_text(site: Site, post: ExportedPost) -> ExportedPost:
    if (article := await load_post(site, _address(site, post.id), _Article)) is None:
        return post
    _, text = split_front_matter(article.body_markdown.replace("\r\n", "\n"), may_be_bare=False)
    # The list and the article are cached apart, so the date of the text is the article's own.
    return replace(post, text=text.strip("\n"), edited=in_utc(article.edited_at) or post.date)
