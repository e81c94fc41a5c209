"""Makes sources from a feed that has the whole text of its posts, and tells such a feed from one of summaries."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from html import unescape
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from selectolax.lexbor import LexborHTMLParser, LexborNode

from auditor.align.words import count_words
from auditor.errors import InputError
from auditor.fetch.secrets import scrub_address
from auditor.listing.feed_formats import Feed, Item
from auditor.listing.lister import NotWholeError
from auditor.listing.page_kinds import resolve
from auditor.listing.site import Site, html_of
from auditor.markup.parser import parse_html
from auditor.model.document import Role
from auditor.model.snapshot import FetchError
from auditor.platforms.export import Export, ExportedPost
from auditor.urls import REFERRALS, TRACKING, page_key

PLATFORM = "a feed"
_SAMPLES = 3
_FOOTER_SHARERS = 3  # Two posts may well end alike.
_THEMES_WORDS = 40  # A page may add a byline and a few notices to its post.
_ELLIPSIS = re.compile(r"(\[?)(?:…|\.\.\.)\]?\W*$")


async def import_feed(site: Site, url: str, feed: Feed) -> Export:
    address = scrub_address(url, "")  # A member's own feed has a token, and the folder may be committed.
    if not feed.is_sound:
        raise NotWholeError(
            f"The feed {address} is not well-formed, so its posts may be cut. Fix it, or try again later."
        )
    entries = [_Entry(item) for item in feed.items if await site.client.may_name(item.url)]
    most_trail_off = 2 * sum(entry.trails_off for entry in entries) > len(entries)
    # Where some entries use the field for the whole text, the others are those of paid posts.
    has_content = any(not entry.item.is_summary for entry in entries)
    whole = [
        entry
        for entry in entries
        if not (entry.is_teaser or (entry.trails_off and most_trail_off) or (has_content and entry.item.is_summary))
    ]
    if entries and (not whole or (not has_content and await _are_summaries(whole, len(entries), site))):
        raise InputError(
            f"{address}: this feed has only summaries of its posts, so nothing was written. "
            "Set the feed to give the full text, or import the site's export."
        )
    endings = Counter(entry.ending for entry in whole)
    footers = {ending for ending, count in endings.items() if count >= _FOOTER_SHARERS}
    taken = set(whole)
    posts = [entry.post(entry.text(footers) if entry in taken else None) for entry in entries]
    warnings = [
        f"The feed has only a summary of {post.name}, which was not taken." for post in posts if post.text is None
    ]
    return Export(PLATFORM, address, posts, warnings, dates_every_edit=False, has_only_latest=True)


class _Entry:
    def __init__(self, item: Item) -> None:
        self.item, self.url = item, _without_tracking(item.url)
        tree, last = _parsed(item.html)  # The tree is not kept, since each takes a quarter of a megabyte.
        self.ending = " ".join(last.text().split()) if last else ""
        words = tree.body.text().strip() if tree.body else ""
        labels = [link.text().strip() for link in tree.css("a[href]")[-2:] if self._leads_here(link)]
        title = unescape(item.title).strip()
        # A footer names the post in a sentence. A teaser ends with a link such as "Read more".
        self._has_footer = any(label == title and title in self.ending != title for label in labels)
        closing = next((label for label in labels if label and words.endswith(label)), "")
        ellipsis = _ELLIPSIS.search(words.removesuffix(self.ending if self._has_footer else "")[-20:])
        self.trails_off = bool(ellipsis)
        self.is_teaser = bool(closing and not self._has_footer) or bool(ellipsis and ellipsis[1])

    def _leads_here(self, link: LexborNode) -> bool:
        target, _, fragment = (resolve(self.item.url, link.attrs["href"] or "") or "").partition("#")
        is_own_page = page_key(_without_tracking(target)) == page_key(self.url)
        return is_own_page and (not fragment or fragment.startswith("more"))

    def text(self, footers: set[str]) -> str:
        """Returns the post's HTML. What may be the feed's own footer is not required of the page."""
        tree, last = _parsed(self.item.html)
        if last and (self._has_footer or self.ending in footers) and last.prev:
            last.attrs["data-auditor"] = "optional"
        return ((tree.body and tree.body.inner_html) or "").strip()

    def post(self, text: str | None) -> ExportedPost:
        item = self.item
        return ExportedPost(
            id=item.id,
            slug=re.sub(r"\.html?$|\.php$", "", PurePosixPath(urlsplit(self.url).path.removesuffix("index.html")).name),
            title=unescape(item.title),
            text=text,
            url=self.url,
            date=item.published or item.updated,
            edited=item.updated,
            is_restricted=False,
        )


def _parsed(html: str) -> tuple[LexborHTMLParser, LexborNode | None]:
    """Returns an entry's tree without the pixels that count readers, and its last block that has text."""
    tree = LexborHTMLParser(f"<body>{html}")
    for counter in tree.css("img[width='1'][height='1']"):
        counter.decompose()
    return tree, next((each for each in reversed(tree.css("body > *")) if each.text().strip()), None)


async def _are_summaries(whole: Sequence[_Entry], total: int, site: Site) -> bool:
    """Tells whether a feed's `description`s are summaries. It compares a few with their pages, if it can.

    Otherwise an entry counts as a summary if it has only one paragraph.
    """
    if 2 * len(whole) < total:
        return True
    votes = []
    for entry in whole[:_SAMPLES]:
        with suppress(FetchError):
            if await site.may_crawl(entry.url) and (reply := await site.client.get(entry.url)).status == 200:
                blocks = (each for each in parse_html(html_of(reply)).blocks if each.tag == "p")
                shown = sum(
                    count_words(each.text) for each in blocks if not each.role & (Role.SURROUNDINGS | Role.ASIDE)
                )
                given = sum(count_words(each.text) for each in parse_html(entry.item.html).blocks)
                votes += [shown > 1.5 * given + _THEMES_WORDS] if shown else []
    votes = votes or [len(parse_html(entry.item.html).blocks) <= 1 for entry in whole]
    return 2 * sum(votes) >= len(votes)


def _without_tracking(url: str) -> str:
    parts = urlsplit(url)
    pairs = ((pair.partition("=")[0], pair) for pair in parts.query.split("&"))
    kept = (pair for name, pair in pairs if not TRACKING.fullmatch(name) and name not in REFERRALS)
    return parts._replace(query="&".join(kept)).geturl()
