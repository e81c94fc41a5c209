"""Makes the calendar of a run that has sites. In it, a post that is yet to be looked for has an empty `url`."""

import os
from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path

from auditor.calendar.due import date_of
from auditor.calendar.loader import Calendar
from auditor.calendar.own_keys import unentered_publications
from auditor.calendar.publications import locate
from auditor.calendar.site_names import SiteName
from auditor.calendar.source_folder import Doubt, SourceEntry, ids_for, sources_in
from auditor.errors import InputError
from auditor.model.publication import Publication
from auditor.model.results import Skipped


def with_sites(calendar: Calendar, sites: tuple[SiteName, ...] = ()) -> Calendar:
    """With the posts that have no URL, those dated in the future, and those that are only in `sources`."""
    calendar = _without_excluded(replace(calendar, sites=sites or calendar.sites))
    built = [each for each in calendar.sites if isinstance(each, Path)]
    try:
        entries = [entry for folder in calendar.sources for entry in sources_in(folder, calendar.folder, built)]
    except InputError as error:
        if calendar.sites:
            raise
        entries, calendar = [], replace(calendar, warnings=(*calendar.warnings, *error.problems))
    if calendar.sites:
        return with_entries(_with_waiting(calendar, calendar.waiting), entries)
    calendar = _with_waiting(calendar, [post for post in calendar.waiting if post.url or post.sites])
    extended = with_entries(calendar, entries)
    nowhere = [post for post in extended.publications if not (post.url or post.sites)]
    skipped = (extended.optional.get(post.id) or Skipped(post.id, "no_url", post.source) for post in nowhere)
    return replace(
        calendar,
        publications=_numbered(post for post in extended.publications if post.url or post.sites),
        skipped=(*extended.skipped, *skipped),
        optional=extended.optional,
    )


def _without_excluded(calendar: Calendar) -> Calendar:
    globs = {
        post: glob for post in (*calendar.publications, *calendar.waiting) if (glob := calendar.excluding(post.path))
    }
    excluded = {post.id: Skipped(post.id, "excluded", post.source, glob) for post, glob in globs.items()}
    return replace(
        calendar,
        publications=tuple(post for post in calendar.publications if post not in globs),
        waiting=tuple(post for post in calendar.waiting if post not in globs),
        skipped=(*(each for each in calendar.skipped if each.id not in excluded), *excluded.values()),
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
    listed = {os.path.realpath(each.path) for each in entered if each.path}
    listed |= {os.path.realpath(calendar.folder / each.source) for each in calendar.skipped if each.source}
    paths = {entry.source: (entry, locate(calendar.folder, entry.source.as_posix())) for entry in entries}
    new = [
        _or_excluded(entry, path, calendar) for entry, path in paths.values() if os.path.realpath(path) not in listed
    ]
    taken = {each.id for each in entered} | {each.id for each in calendar.skipped}
    # A file that may be no post never takes a post's id, under which its history is kept.
    ids = ids_for((entry.source for entry in new if not entry.doubt), taken)
    ids |= ids_for((entry.source for entry in new if entry.doubt), {*taken, *ids.values()})
    added: list[Publication] = []
    skipped, optional = list(calendar.skipped), dict(calendar.optional)
    for entry in new:
        doubt, id_, source = entry.doubt, ids[entry.source], entry.source.as_posix()
        if doubt and doubt.is_final:
            skipped.append(Skipped(id_, doubt.reason, source, doubt.detail))
            continue
        added += (posts := _publications_of(entry, id_, calendar))
        optional |= {post.id: Skipped(post.id, doubt.reason, source, doubt.detail) for post in posts if doubt}
    _refuse_shared_ids(added, taken)
    return replace(
        calendar,
        publications=_numbered((*calendar.publications, *added)),
        skipped=tuple(skipped),
        unentered=calendar.unentered | {each.id for each in added},
        optional=optional,
    )


def _or_excluded(entry: SourceEntry, path: Path, calendar: Calendar) -> SourceEntry:
    glob = calendar.excluding(path)
    return replace(entry, doubt=Doubt("excluded", glob, is_final=True)) if glob else entry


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
