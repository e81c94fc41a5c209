"""Makes the calendar of a run that has sites. In it, a post that is yet to be looked for has an empty `url`."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path

from auditor.calendar.loader import Calendar
from auditor.calendar.own_keys import unentered_publications
from auditor.calendar.site_names import SiteName
from auditor.calendar.source_folder import SourceEntry, ids_for, sources_in
from auditor.calendar.standing import date_of
from auditor.errors import InputError
from auditor.model.publication import Publication
from auditor.model.results import Skipped


def has_sites(calendar: Calendar) -> bool:
    """Whether the calendar, or any post of its own accord, names a site."""
    return bool(calendar.sites) or any(post.sites for post in calendar.publications)


def with_sites(calendar: Calendar, sites: tuple[SiteName, ...] = ()) -> Calendar:
    """With the posts that have no URL, those dated in the future, and those that are only in `sources`."""
    calendar = replace(calendar, sites=sites or calendar.sites)
    built = [each for each in calendar.sites if isinstance(each, Path)]
    try:
        entries = [entry for folder in calendar.sources for entry in sources_in(folder, calendar.folder, built)]
    except InputError as error:
        if calendar.sites:
            raise
        return replace(calendar, warnings=(*calendar.warnings, *error.problems))
    if calendar.sites:
        return with_entries(_with_waiting(calendar, calendar.waiting), entries)
    calendar = _with_waiting(calendar, [post for post in calendar.waiting if post.sites])
    extended = with_entries(calendar, (entry for entry in entries if not entry.is_optional))
    nowhere = [post for post in extended.publications if not (post.url or post.sites)]
    return replace(
        calendar,
        publications=_numbered(post for post in extended.publications if post.url or post.sites),
        skipped=(*calendar.skipped, *(Skipped(post.id, "no_url", post.source) for post in nowhere)),
    )


def _with_waiting(calendar: Calendar, sought: Collection[Publication]) -> Calendar:
    """These waiting posts are no longer skipped, since there is a site on which to look for them."""
    ids = {post.id for post in sought}
    # A waiting post has the position of the publication that follows it.
    ordered = sorted((*sought, *calendar.publications), key=lambda post: post.position)
    return replace(
        calendar,
        publications=_numbered(ordered),
        skipped=tuple(skipped for skipped in calendar.skipped if skipped.id not in ids),
        waiting=tuple(post for post in calendar.waiting if post.id not in ids),
    )


def with_entries(calendar: Calendar, entries: Iterable[SourceEntry]) -> Calendar:
    """With a post for each of these sources that the calendar does not list. It gets the calendar's `defaults`."""
    entered = (*calendar.publications, *calendar.waiting)
    listed = {each.path.resolve() for each in entered if each.path}
    new = {
        entry.source: entry
        for entry in entries
        if not entry.is_empty and (calendar.folder / entry.source).resolve() not in listed
    }
    taken = {each.id for each in entered} | {each.id for each in calendar.skipped}
    ids = ids_for(new, taken)
    added = [each for source, entry in new.items() for each in _publications_of(entry, ids[source], calendar)]
    _refuse_shared_ids(added, taken)
    return replace(
        calendar,
        publications=_numbered((*calendar.publications, *added)),
        unentered=calendar.unentered | {each.id for each in added},
        optional=calendar.optional | {ids[source] for source, entry in new.items() if entry.is_optional},
    )


def _publications_of(entry: SourceEntry, id_: str, calendar: Calendar) -> list[Publication]:
    own = {"id": id_, "url": "", "source": entry.source.as_posix(), "date": date_of(entry.front_matter, entry.source)}
    return unentered_publications(own, calendar.defaults, calendar.folder, calendar.platforms)


def _numbered(publications: Iterable[Publication]) -> tuple[Publication, ...]:
    return tuple(replace(each, position=at) for at, each in enumerate(publications))


def _refuse_shared_ids(added: list[Publication], taken: set[str]) -> None:
    """Only an `id` in a source's front matter can be another post's."""
    owners = dict.fromkeys(taken, "a post in the calendar")
    for each in added:
        if (owner := owners.setdefault(each.id, str(each.path))) != str(each.path):
            raise InputError(f"{each.path}: its id {each.id!r} is also that of {owner}. Give each post its own.")
