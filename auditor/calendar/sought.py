"""Makes the calendar of a run that has sites. In it, a post that is yet to be looked for has an empty `url`."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from auditor.calendar.loader import Calendar, load_calendar
from auditor.calendar.options import ReadingOptions
from auditor.calendar.publications import make_publication
from auditor.calendar.site_names import SiteName, check_site
from auditor.calendar.source_folder import SourceEntry, ids_for, source_entry, sources_in
from auditor.calendar.standing import date_of
from auditor.errors import InputError
from auditor.model.publication import Publication
from auditor.model.results import Skipped
from auditor.platforms.registry import load_platforms
from auditor.sources.formats.registry import SUFFIXES


def open_posts(
    path: Path, sites: Sequence[str] = (), options: ReadingOptions | None = None, folder: Path = Path()
) -> Calendar:
    """`path` is a calendar, a folder of sources or one source. `sites` replace a calendar's own.

    `folder` stands in for the current one.
    """
    named = checked_sites(sites, folder)
    if not path.is_dir() and path.suffix.lower() not in SUFFIXES:
        calendar = with_sites(load_calendar(path, options, has_sites=bool(named)), named)
        if named and not calendar.publications:
            raise InputError(f"{path}: has no post to look for. Give its posts a `source`, or name their folder.")
        return calendar
    if not path.exists():
        raise InputError(f"{path}: there is no such file. Check the name.")
    if not named:
        raise InputError(f"{path}: is not a calendar. Name the site on which to look for it, with --site ADDRESS.")
    calendar = Calendar(folder, load_platforms(folder), (), sites=named)
    if path.is_dir():
        return with_sites(replace(calendar, sources=(path,)))
    return with_entries(replace(calendar, has_every_post=False), [source_entry(path, folder)])


def checked_sites(sites: Iterable[str], folder: Path) -> tuple[SiteName, ...]:
    try:
        return tuple(check_site(each, folder) for each in sites)
    except ValueError as error:
        raise InputError(f"A site {error}.") from None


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
    unentered = with_entries(calendar, entries).publications[len(calendar.publications) :]
    return replace(calendar, skipped=(*calendar.skipped, *(Skipped(each.id, "no_url") for each in unentered)))


def with_entries(calendar: Calendar, entries: Iterable[SourceEntry]) -> Calendar:
    """With a post for each of these sources that the calendar does not list. It gets the calendar's `defaults`."""
    entered = (*calendar.publications, *calendar.waiting)
    listed = {each.path.resolve() for each in entered if each.path}
    new = {
        entry.source: entry
        for entry in entries
        if not entry.is_empty and (calendar.folder / entry.source).resolve() not in listed
    }
    ids = ids_for(new, {each.id for each in entered} | {each.id for each in calendar.skipped})
    added = [_post_of(entry, ids[source], calendar) for source, entry in new.items()]
    return replace(
        calendar,
        publications=tuple(replace(each, position=at) for at, each in enumerate((*calendar.publications, *added))),
        unentered=calendar.unentered | {each.id for each in added},
    )


def _post_of(entry: SourceEntry, id_: str, calendar: Calendar) -> Publication:
    own = {"id": id_, "url": "", "source": entry.source.as_posix(), "date": date_of(entry.front_matter, entry.source)}
    return make_publication({**calendar.defaults, **own, "body": ""}, calendar.folder, 0)
