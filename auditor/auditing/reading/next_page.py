"""Picks out, from a page's links, the next page of the same post."""

import re
from collections.abc import Iterable
from urllib.parse import parse_qsl, unquote, urldefrag, urlsplit

_PAGE_PARAMETERS = ("page", "p", "pg", "paged", "pagina", "seite", "pageno", "page_no", "pagenumber")
_NUMBER = re.compile(r"(?:0,)?(\d{1,4})")  # Drupal writes "0,1".


def later_pages(post_url: str, links: Iterable[str], after: int) -> list[tuple[int, str]]:
    """The links that are the post's address with a higher page number, the lowest first.

    `rel=next` is of no use: WordPress and documentation sites give it to the next post.
    """
    numbered = ((page_number(post_url, link), urldefrag(link).url) for link in links)
    return sorted({number: link for number, link in numbered if number is not None and number > after}.items())


def page_number(post_url: str, link: str) -> int | None:
    post, other = urlsplit(post_url), urlsplit(link)
    if other[:2] != post[:2] or "comment" in other.fragment:
        return None
    post_path, path = (unquote(parts.path).rstrip("/") for parts in (post, other))
    post_query, query = dict(parse_qsl(post.query)), dict(parse_qsl(other.query))
    # With plain permalinks, WordPress names the post itself by `p`.
    is_other_post = any(post_query.get(name, value) != value for name, value in query.items() if name != "page")
    if is_other_post:
        return None
    if path == post_path:
        values = (
            query[name] for name in query if name.lower() in _PAGE_PARAMETERS and query[name] != post_query.get(name)
        )
        found = _NUMBER.fullmatch(next(values, ""))
    else:
        stem = re.escape(re.sub(r"(/index)?\.html?$", "", post_path))
        found = re.fullmatch(rf"{stem}(?:/|/page/?|[-_/]page[-_]?)(\d{{1,4}})(?:/index\.html|\.html?)?", path)
    return int(found[1]) if found else None
