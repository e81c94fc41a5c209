"""Decides whether a site was listed whole. Only then is a post that was not found called unpublished."""

from collections.abc import Collection

from auditor.discovery.crawling.reader import PageReader
from auditor.discovery.listing.combined import Listing
from auditor.discovery.page import Page
from auditor.discovery.pairing.unlisted import LEAST_WORDS
from auditor.discovery.site import Site
from auditor.urls import page_key

_USUAL_FEED_STEP = 5  # Feeds are cut at 10, 15, 20 or 25 posts.


def why_incomplete(
    site: Site, listing: Listing, reader: PageReader, paired: Collection[Page], crawl_problem: str | None
) -> str | None:
    """Why a post may be on the site and yet not have been seen. None if the site was listed whole."""
    if listing.is_whole:
        unread = (fault for key, fault in reader.faults.items() if key in listing.entries)
        return next(unread, None)
    if listing.is_exclusive:
        return listing.failure or listing.shortfall
    if site.failure and not listing.entries:
        return site.failure.detail
    return (
        listing.failure
        or _problem_of_links(site, listing, reader, paired)
        or crawl_problem
        or next(iter(reader.faults.values()), None)
    )


def has_failed(site: Site, listing: Listing, reader: PageReader) -> bool:
    """Whether a site that is not whole gave no answer, or a wrong one, where it should have given a page."""
    is_locked = all(page.asks_password for page in reader.pages.values())  # So is a site with no page at all.
    return bool(listing.failure or reader.faults or (not listing.entries and (site.failure or is_locked)))


def _problem_of_links(site: Site, listing: Listing, reader: PageReader, paired: Collection[Page]) -> str | None:
    """Why the site's links would not prove that it has no other posts."""
    home = reader.pages.get(page_key(site.home))
    if not home:
        missing = f"There is no page, sitemap or feed at {site.url}. Check the address."
        return listing.shortfall or reader.faults.get(page_key(site.home), missing)
    if home.asks_password and len(home.fingerprints) < LEAST_WORDS:
        return "It asks for a password, and only what a stranger sees is listed."
    if any(page.loads_more for page in reader.pages.values()):
        return "It shows older posts only when a button is pressed. Give the site a sitemap."
    has_reached_feed = listing.entries.keys() <= reader.links.keys() | {home.key}
    is_cut_like_feed = len(listing.entries) % _USUAL_FEED_STEP == 0 and len(listing.entries) > _USUAL_FEED_STEP
    has_older = any(page.key not in listing.entries for page in paired)
    if listing.shortfall and (not has_reached_feed or (is_cut_like_feed and not has_older)):
        return listing.shortfall
    return None


def why_links_fall_short(site: Site, listing: Listing, reader: PageReader, paired: Collection[Page]) -> str | None:
    """A site that has one post which nothing links to may have others."""
    if listing.is_whole or listing.is_exclusive:
        return None
    linked = {page.key for key, page in reader.pages.items() if key in reader.links or key == page_key(site.home)}
    if unlinked := next((page.url for page in paired if page.key not in linked), None):
        return f"No link leads to the post at {unlinked}, so there may be others. Give the site a sitemap."
    return None
