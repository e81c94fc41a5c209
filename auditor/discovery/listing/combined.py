"""Asks each lister in turn, and works out whether together they have named every post of a site."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from auditor.discovery.listing.lister import MAX_PAGES, Entry, LatestOnlyError, Lister, NotOfferedError, NotWholeError
from auditor.discovery.page_kinds import may_be_page
from auditor.discovery.site import Site
from auditor.model.snapshot import FetchError
from auditor.urls import page_key


@dataclass
class Listing:
    entries: dict[str, Entry] = field(default_factory=dict)  # By `page_key`.
    is_whole: bool = False
    is_exclusive: bool = False  # Nothing else on the host belongs to the site, so it is not crawled.
    failure: str | None = None  # Why a listing broke off. Another that is whole makes up for that, and links do not.
    shortfall: str | None = None  # Why a sound listing may lack older posts.

    def add(self, entry: Entry) -> None:
        key = page_key(entry.url)
        if earlier := self.entries.get(key):
            entry = replace(earlier, is_post=earlier.is_post or entry.is_post, version=earlier.version or entry.version)
        elif len(self.entries) == MAX_PAGES:
            raise NotWholeError(f"It lists more than the limit of {MAX_PAGES:,} pages. Name a part of the site.")
        self.entries[key] = entry


async def list_site(site: Site, listers: Iterable[Lister]) -> Listing:
    listing = Listing()
    for lister in listers:
        try:
            async for entry in lister.entries(site):
                if listing.is_whole and lister.is_newest_first and page_key(entry.url) in listing.entries:
                    break  # A feed is then read only for the posts that a cached sitemap does not have yet.
                if lister.is_exclusive or (site.is_on_host(entry.url) and may_be_page(entry.url, is_listed=True)):
                    listing.add(entry)
            listing.is_whole = True
        except NotOfferedError:
            continue
        except LatestOnlyError as error:
            listing.shortfall = str(error)
        except (NotWholeError, FetchError) as error:
            listing.failure = listing.failure or str(error)
        if lister.is_exclusive:
            listing.is_exclusive = True
            break
    listing.is_whole &= len(listing.entries) < MAX_PAGES or not listing.failure
    return listing
