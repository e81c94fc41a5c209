"""Opens what a user names as the posts of a run: a calendar, a folder, one file or one text, with any sites."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from pathlib import Path
from typing import Any

from auditor.calendar.loader import Calendar, load_calendar
from auditor.calendar.options import ReadingOptions
from auditor.calendar.own_keys import unentered_publications
from auditor.calendar.site_names import SiteName, check_site
from auditor.calendar.source_folder import NO_FILES, source_entry
from auditor.calendar.with_sites import with_entries, with_sites
from auditor.errors import InputError
from auditor.platforms.registry import load_platforms
from auditor.sources.formats.registry import SUFFIXES
from auditor.sources.source import read_source

_NO_SITE = "There is no site to look on. Name one, such as https://example.org, after the posts."


def open_posts(
    path: Path, sites: Sequence[str] = (), options: ReadingOptions | None = None, folder: Path = Path()
) -> Calendar:
    """`path` is a calendar, a folder of sources or one source. `sites` replace a calendar's own.

    `folder` stands in for the current one.
    """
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
        entry = replace(source_entry(path, folder), doubt=None)  # The user says that it is a post.
        calendar = with_entries(replace(calendar, has_every_post=False), [entry])
    if not calendar.every_site:
        raise InputError(f"{path}: is not a calendar. Name the site on which to look for it, with --site ADDRESS.")
    return replace(calendar, warnings=(*calendar.warnings, *_unused_calendars(path, folder)))


def _unused_calendars(posts: Path, folder: Path) -> Iterator[str]:
    folders = {each.resolve(): each for each in (posts.parent, posts, folder)}  # One folder may have two spellings.
    for each in folders.values():
        if (calendar := each / "calendar.yaml").is_file():
            yield f"{calendar} was not used, since {posts} was named. To use it, audit it instead."


def open_mapping(keys: Mapping[str, Any], sites: Sequence[str] = (), options: ReadingOptions | None = None) -> Calendar:
    """A calendar that a program holds in memory. Its sources are named from the current folder."""
    named = _checked_sites(sites, Path())
    data = _as_json(keys).encode(errors="replace")
    calendar = load_calendar(Path("calendar"), options, data, has_sites=bool(named))
    return replace(_from_calendar(calendar, named), path=None)


def on_sites(calendar: Calendar, sites: Sequence[str]) -> Calendar:
    """A calendar of one post, which is to be looked for on these sites too."""
    return replace(calendar, sites=_checked_sites(sites, calendar.folder), has_every_post=False)


def open_for_search(
    path: Path | None, sites: Sequence[str], *, body: str | None = None, title: str | None = None, folder: Path = Path()
) -> Calendar:
    """As `open_posts`, but there must be a site, and one post may be given as Markdown in place of `path`."""
    if (path is None) == (body is None):
        raise InputError("Give either a file or folder of posts, or one post's text as `body`.")
    if path is None:
        platforms, found = (
            load_platforms(folder),
            {"id": title or "post", "url": "", "body": body or "", "title": title},
        )
        post, *_ = unentered_publications(found, {}, folder, platforms)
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
    """Each post has a line of its own, so that the line in a message about it is its number."""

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


def _checked_sites(sites: Iterable[str], folder: Path) -> tuple[SiteName, ...]:
    try:
        return tuple(check_site(each, folder) for each in sites)
    except ValueError as error:
        raise InputError(f"A site {error}.") from None
