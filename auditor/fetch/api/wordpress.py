"""WordPress. A post's page names its place in the API; where the page is not to be had, its slug does."""

from collections.abc import Iterator
from urllib.parse import parse_qs, quote, unquote, urljoin, urlsplit

from auditor.fetch.api.client import ApiClient, StoredPost, not_a_post_address, origin_of
from auditor.fetch.http import Reply, unexpected_reply
from auditor.fetch.statuses import refuse_by_status
from auditor.model.snapshot import FetchError, Reason, Sign
from auditor.platforms.rules import Rules

ROOT_RELATION = "https://api.w.org/"


async def read(client: ApiClient, url: str, rules: Rules) -> StoredPost:
    page = await client.get(url, accept="text/html")
    is_listed_nowhere = False
    for address in _addresses(url, page):
        reply = await client.get(address)
        refuse_by_status(reply.status, reply.response.headers)
        if "json" not in reply.response.headers.get("content-type", ""):
            continue
        match reply.status, reply.json():
            case (200, {"content": {"protected": True}}) | (200, [{"content": {"protected": True}}, *_]):
                return StoredPost(sign=Sign.WALL)
            case (200, {"content": {"rendered": str(html)}, "title": {"rendered": str(title)}}) | (
                200,
                [{"content": {"rendered": str(html)}, "title": {"rendered": str(title)}}, *_],
            ):
                return StoredPost(html, title)
            case 401 | 403, {"code": "rest_forbidden"}:  # This post. Other codes mean that the API is closed.
                return StoredPost(status=401)
            case 404, {"code": "rest_post_invalid_id"}:
                return StoredPost(status=404)
            case 200, []:
                is_listed_nowhere = True
    if not is_listed_nowhere:
        raise unexpected_reply(reply)
    if page.status == 200:
        raise FetchError(Reason.POST_NOT_LOCATED, "The API lists no post or page with this slug. Use the browser.")
    return StoredPost(status=404)


def _addresses(url: str, page: Reply) -> Iterator[str]:
    links = page.response.links
    if (own := links.get("alternate", {})).get("type") == "application/json":
        yield urljoin(url, own["url"])
        return
    parts = urlsplit(url)
    number = next(iter(parse_qs(parts.query).get("p", [])), "")
    slug = quote(unquote(parts.path.rstrip("/").rpartition("/")[2].removesuffix(".html")), safe="")
    if not (number.isdecimal() or slug):
        raise not_a_post_address("https://example.org/SLUG/")
    named = links.get(ROOT_RELATION, {}).get("url")
    for root in [named] if named else [f"{origin_of(url)}/wp-json/", f"{origin_of(url)}/?rest_route=/"]:
        routes = [f"posts/{number}"] if number.isdecimal() else [f"posts?slug={slug}", f"pages?slug={slug}"]
        for route in routes:
            yield f"{urljoin(url, root)}wp/v2/{route.replace('?', '&') if '?' in root else route}"
