"""Makes a `Calendar` of what the user names: a calendar, a folder, one file or one text, with any sites."""

import json
import os
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from pathlib import Path
from typing import Any

from auditor.calendar.due import date_of
from auditor.calendar.format import SiteName, check_site, locate
from auditor.calendar.loader import Calendar, load_calendar
from auditor.calendar.options import ReadingOptions
from auditor.calendar.own_keys import publications_of_source
from auditor.errors import InputError
from auditor.model.publication import Publication
from auditor.model.results import Skipped
from auditor.platform_files import load_platforms
from auditor.sources.posts import NO_FILES, Exemption, SourceRecord, Unless, ids_for, read_record, records_in
from auditor.sources.source import SUFFIXES, read_source

_NO_SITE = "No site was given. Name one after the posts, such as https://example.org."


def open_posts(
    path: Path, sites: Sequence[str] = (), options: ReadingOptions | None = None, folder: Path = Path()
) -> Calendar:
    """Opens a calendar, a folder or one source. `sites` replace a calendar's own, and `folder` the current one."""
    named = _checked_sites(sites, folder)
    if not _is_sources(path):
        if named and not path.exists():
            raise InputError(f"{path}: there is no such folder or calendar. Name the one with your posts. {NO_FILES}")
        return _from_calendar(load_calendar(path, options, has_sites=bool(named)), named)
    if not path.exists():
        raise InputError(f"{path}: there is no such file. Check the name.")
    calendar = Calendar(folder, load_platforms(folder), (), sites=named, options=options or ReadingOptions())
    if path.is_dir():
        calendar = with_sites(replace(calendar, sources=(path,)))
    else:
        record = replace(read_record(path, folder), exemption=None)  # The user says that it is a post.
        calendar = with_records(replace(calendar, has_every_post=False), [record])
    if not calendar.every_site:
        raise InputError(f"{path}: is not a calendar. Name the site on which to look for it, with --site ADDRESS.")
    return replace(calendar, warnings=(*calendar.warnings, *_unused_calendars(path, folder)))


def _unused_calendars(posts: Path, folder: Path) -> Iterator[str]:
    folders = {each.resolve(): each for each in (posts.parent, posts, folder)}  # One folder may have two spellings.
    for each in folders.values():
        if (calendar := each / "calendar.yaml").is_file():
            yield f"{calendar} was not used, since {posts} was named. To use it, name it instead."


def open_mapping(keys: Mapping[str, Any], sites: Sequence[str] = (), options: ReadingOptions | None = None) -> Calendar:
    """Opens a calendar that a program holds in memory. Its sources are named from the current folder."""
    named = _checked_sites(sites, Path())
    data = _as_json(keys).encode(errors="replace")
    calendar = load_calendar(Path("calendar"), options, data, has_sites=bool(named))
    return replace(_from_calendar(calendar, named), path=None)


def on_sites(calendar: Calendar, sites: Sequence[str]) -> Calendar:
    """Gives a calendar of one post the sites on which that post is to be looked for too."""
    return replace(calendar, sites=_checked_sites(sites, calendar.folder), has_every_post=False)


def open_for_search(
    path: Path | None, sites: Sequence[str], *, body: str | None = None, title: str | None = None, folder: Path = Path()
) -> Calendar:
    """Opens posts as `open_posts` does, but needs a site, and takes one post's Markdown in place of `path`."""
    if (path is None) == (body is None):
        raise InputError("Give either a file or folder of posts, or one post's text as `body`.")
    if path is None:
        platforms = load_platforms(folder)
        found = {"id": title or "post", "url": "", "body": body or "", "title": title}
        post, *_ = publications_of_source(found, {}, folder, platforms)
        read_source(post).document()  # It refuses an empty text.
        calendar = on_sites(Calendar(folder, platforms, (post,)), sites)
    elif sites or not _is_sources(path):
        calendar = open_posts(path, sites, folder=folder)
    else:
        raise InputError(_NO_SITE)
    if not calendar.every_site:
        raise InputError(_NO_SITE)
    return calendar


def _is_sources(path: Path) -> bool:
    return path.is_dir() or path.suffix.lower() in SUFFIXES


def _from_calendar(calendar: Calendar, sites: tuple[SiteName, ...]) -> Calendar:
    extended = with_sites(calendar, sites)
    has_excluded = any(each.reason == "excluded" for each in extended.skipped)
    if extended.sites and not (extended.publications or has_excluded):
        raise InputError(f"{calendar.path}: has no post to look for. Give each a `source`, or add `sources: FOLDER`.")
    return extended


def _as_json(keys: Mapping[str, Any]) -> str:
    """Writes a calendar as JSON with one post on each line, so that a message's line is the post's number."""

    def plain(value: object) -> object:
        return dict(value) if isinstance(value, Mapping) else list(value) if isinstance(value, Set) else str(value)

    def dumps(value: object) -> str:
        return json.dumps(value, ensure_ascii=False, default=plain, skipkeys=True)

    try:
        if not isinstance(posts := keys.get("posts"), list | tuple):
            return dumps(keys)
        others = "".join(f"{dumps(str(key))}: {dumps(value)}, " for key, value in keys.items() if key != "posts")
        return "{" + others + '"posts": [' + ",\n".join(map(dumps, posts)) + "]}"
    except (ValueError, RecursionError):
        raise InputError("The calendar contains itself, or is nested too deeply. Give plain lists and dicts.") from None


def checked_site(written: str, folder: Path = Path(), option: str = "A site") -> SiteName:
    """Reads a site's address or built folder. `option` names it in the error."""
    try:
        return check_site(written, folder)
    except ValueError as error:
        raise InputError(f"{option} {error}.") from None


def _checked_sites(sites: Iterable[str], folder: Path) -> tuple[SiteName, ...]:
    return tuple(checked_site(each, folder) for each in sites)


def with_sites(calendar: Calendar, sites: tuple[SiteName, ...] = ()) -> Calendar:
    """Adds the posts to search for: the entries that have no URL, and the files in `sources` that have no entry."""
    calendar = _without_excluded(replace(calendar, sites=sites or calendar.sites))
    built = [each for each in calendar.sites if isinstance(each, Path)]
    try:
        records = [record for folder in calendar.sources for record in records_in(folder, calendar.folder, built)]
    except InputError as error:
        if calendar.sites:
            raise
        records, calendar = [], replace(calendar, warnings=(*calendar.warnings, *error.problems))
    if calendar.sites:
        return with_records(_with_waiting(calendar, calendar.waiting), records)
    calendar = _with_waiting(calendar, [post for post in calendar.waiting if post.url or post.sites])
    extended = with_records(calendar, records)
    nowhere = (post.id for post in extended.publications if not (post.url or post.sites))
    skipped = (*extended.skipped, *(extended.records[id_].skipped_as(id_) for id_ in nowhere))
    kept = numbered(post for post in extended.publications if post.url or post.sites)
    return replace(extended, publications=kept, skipped=skipped)


def _without_excluded(calendar: Calendar) -> Calendar:
    globs = {post: glob for post in calendar.entries if (glob := calendar.excluding(post.path))}
    excluded = {post.id: Skipped(post.id, "excluded", post.source, glob) for post, glob in globs.items()}
    return replace(
        calendar,
        publications=tuple(post for post in calendar.publications if post not in globs),
        waiting=tuple(post for post in calendar.waiting if post not in globs),
        skipped=(*(each for each in calendar.skipped if each.id not in excluded), *excluded.values()),
    )


def _with_waiting(calendar: Calendar, sought: Collection[Publication]) -> Calendar:
    """Stops skipping these waiting posts, since there is a site on which to look for them."""
    ids = {post.id for post in sought}
    # A waiting post has the position of the publication that follows it.
    ordered = sorted((*sought, *calendar.publications), key=lambda post: post.position)
    return replace(
        calendar,
        publications=numbered(ordered),
        skipped=tuple(skipped for skipped in calendar.skipped if skipped.id not in ids),
        waiting=tuple(post for post in calendar.waiting if post.id not in ids),
    )


def with_records(calendar: Calendar, records: Iterable[SourceRecord]) -> Calendar:
    """Adds a post for each of these sources that the calendar does not list. It gets the calendar's `defaults`."""
    listed = {os.path.realpath(each.path) for each in calendar.entries if each.path}
    listed |= {os.path.realpath(calendar.folder / each.source) for each in calendar.skipped if each.source}
    paths = {record.source: (record, locate(calendar.folder, record.source.as_posix())) for record in records}
    new = [
        replace(record, exemption=Exemption("excluded", glob, Unless.NEVER)) if glob else record
        for record, path in paths.values()
        if os.path.realpath(path) not in listed
        for glob in [calendar.excluding(path)]
    ]
    taken = {each.id for each in calendar.entries} | {each.id for each in calendar.skipped}
    # Sure posts get their ids first, so that a README never takes the id under which a post's history is kept.
    ids = ids_for((record.source for record in new if not record.exemption), taken)
    ids |= ids_for((record.source for record in new if record.exemption), {*taken, *ids.values()})
    added, skipped, by_id = list[Publication](), list(calendar.skipped), dict(calendar.records)
    for record in new:
        if record.exemption and record.exemption.unless is Unless.NEVER:
            skipped.append(record.skipped_as(ids[record.source]))
            continue
        date = date_of(record.front_matter, record.source)
        found = {"id": ids[record.source], "url": "", "source": record.source.as_posix(), "date": date}
        added += (posts := publications_of_source(found, calendar.defaults, calendar.folder, calendar.platforms))
        by_id |= {post.id: record for post in posts}
    _refuse_shared_ids(added, taken)
    publications = numbered((*calendar.publications, *added))
    return replace(calendar, publications=publications, skipped=tuple(skipped), records=by_id)


def numbered(publications: Iterable[Publication]) -> tuple[Publication, ...]:
    return tuple(replace(each, position=at) for at, each in enumerate(publications))


def _refuse_shared_ids(added: list[Publication], taken: set[str]) -> None:
    """Refuses an `id` in a source's front matter that another post has."""
    owners = dict.fromkeys(taken, "a post in the calendar")
    for each in added:
        if (owner := owners.setdefault(each.id, str(each.path))) != str(each.path):
            raise InputError(f"{each.path}: its id {each.id!r} is also that of {owner}. Give each post its own.")
