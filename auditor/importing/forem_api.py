"""Reads an author's posts from dev.to or any other Forem, whose API gives anyone the stored Markdown."""

from dataclasses import replace
from datetime import datetime

from pydantic import BaseModel

from auditor.discovery.listers.devto import articles_of
from auditor.discovery.listers.lister import text_field
from auditor.discovery.site import Site
from auditor.importing.export import Export, ExportedPost, in_utc
from auditor.importing.ledger import Ledger
from auditor.sources.front_matter import split_front_matter


class _Article(BaseModel):
    id: int
    url: str
    slug: str = ""
    title: str = ""
    published_at: datetime | None = None
    edited_at: datetime | None = None


async def read(site: Site, ledger: Ledger) -> Export:
    posts = [_post(_Article.model_validate(article)) async for article in articles_of(site)]
    # Each text takes a request of its own, and dev.to allows few.
    return Export("Forem", site.url, [post if ledger.has(post) else await _with_text(site, post) for post in posts])


def _post(article: _Article) -> ExportedPost:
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
    if (article := await site.post_json(f"{site.origin}/api/articles/{post.id}")) is None:
        return post
    _, text = split_front_matter(text_field(article, "body_markdown").replace("\r\n", "\n"), may_be_bare=False)
    return replace(post, text=text.strip("\n"))
