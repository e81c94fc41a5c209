"""Decides, from what a search has found, at which addresses each post is audited, or why it is at none. It is pure."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from auditor.discovery.places import Place, Places
from auditor.discovery.posts import SoughtPost, source_key
from auditor.model.addresses import page_key
from auditor.model.publication import Publication
from auditor.model.results import Skipped
from auditor.model.snapshot import FetchFailure, Reason

_NAMED_CANDIDATES = 5


@dataclass(frozen=True)
class Unplaced:
    """A post that is due, with no address to audit. Its `publication` has the first site's."""

    publication: Publication
    failure: FetchFailure | None = None  # Why it may be published all the same. Without one, it is not published.


def place(publication: Publication, places: Places) -> list[Publication] | list[Unplaced] | list[Skipped]:
    post = places.posts[source_key(publication)]
    if publication.url:
        return _check_address(publication, post, places)
    if post.if_unseen and not places.is_post(post):
        return [post.if_unseen]
    on_sites = places.on_each_site(post)
    if placed := [found for each in on_sites for found in _at_place(publication, each)]:
        return placed
    if post.held_back:
        return [Skipped(publication.id, post.held_back, publication.source)]
    return [Unplaced(replace(publication, url=places.sites[0].listed.site), _why_unseen(post, on_sites, places))]


def _at_place(publication: Publication, place: Place) -> Iterator[Publication]:
    earlier = place.earlier_url
    if place.copies:
        url, *copies = place.copies
        has_moved = earlier and page_key(earlier) != page_key(url)
        notes = (f"The post has moved from {earlier} to {url}.",) if has_moved else ()
        yield replace(publication, url=url, copies=tuple(copies), notes=notes)
    elif earlier:  # The audit then tells whether it is gone, damaged beyond recognition, or only out of the listing.
        yield replace(publication, url=earlier, notes=("An earlier run found the post here.",))


def _check_address(publication: Publication, post: SoughtPost, places: Places) -> list[Publication] | list[Skipped]:
    """The calendar's address is audited as it stands. The site adds whether the post has copies, or has moved."""
    site = next((each for each in places.sites if each.hosts(publication.url)), None)
    copies = site.of_post[post].copies if site else ()
    reached = site.leads_to(publication.url) if site else None
    if site and (reached in copies or not copies):
        return [replace(publication, copies=tuple(url for url in copies if url != reached))]
    if not copies:
        return [publication]
    note = f"The site shows this post at {copies[0]}." if reached else f"The post has moved to {copies[0]}."
    return [replace(publication, notes=(note,))]


def _why_unseen(post: SoughtPost, on_sites: list[Place], places: Places) -> FetchFailure | None:
    if post.problem:
        return FetchFailure(Reason.SOURCE_UNREADABLE, post.problem)
    if candidates := [url for each in on_sites for url in each.candidates]:
        listed = " or ".join(candidates[:_NAMED_CANDIDATES])
        detail = f"The pairing is ambiguous: the post may be at {listed}. Put its address in a calendar."
        return FetchFailure(Reason.POST_NOT_LOCATED, detail)
    if places.problems:
        return FetchFailure(Reason.POST_NOT_LOCATED, f"The post was not found, but {places.problems[0]}")
    return None
