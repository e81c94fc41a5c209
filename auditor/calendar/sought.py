"""Makes the calendar of a run that has sites. In it, a post that is yet to be looked for has an empty `url`."""

from collections.abc import Iterable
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
        waiting = {each.id for each in calendar.waiting}
        # A waiting post has the position of the publication that follows it.
        ordered = sorted((*calendar.waiting, *calendar.publications), key=lambda each: each.position)
        skipped = tuple(each for each in calendar.skipped if each.id not in waiting)
        return with_entries(replace(calendar, publications=tuple(ordered), skipped=skipped, waiting=()), entries)
    unentered = with_entries(calendar, (each for each in entries if not each.is_optional)).publications[
        len(calendar.publications) :
    ]
    return replace(
        calendar,
        publications=_numbered((*calendar.publications, *(each for each in unentered if each.url))),
        skipped=(*calendar.skipped, *(Skipped(each.id, "no_url") for each in unentered if not each.url)),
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
