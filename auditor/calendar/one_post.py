"""Opens one post, at an address or in a saved file. It takes its keys from its calendar entry, if it has one."""

import os
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from pydantic import ValidationError

from auditor.calendar.format import PublicationKeys, conflicts, default_id, make_publication
from auditor.calendar.loader import Calendar, load_calendar
from auditor.calendar.opening import with_records, with_sites
from auditor.calendar.options import ReadingOptions
from auditor.calendar.own_keys import own_keys
from auditor.errors import InputError
from auditor.inputs.saved_copy import read_saved_copy
from auditor.inputs.validation import describe
from auditor.model.findings import OFF, Severity
from auditor.model.publication import Access, Publication
from auditor.model.snapshot import SavedAs
from auditor.platform_files import load_platforms
from auditor.sources.posts import read_record
from auditor.sources.source import read_source
from auditor.urls import host_key, page_key

_SAVED_SUFFIXES = (".eml", ".msg", ".html", ".htm")
_FOR_LIVE_PAGES = ("noindex", "canonical_mismatch", "broken_card", "draft_is_live", "unstyled")
_LOST_IN_PLAIN_TEXT = (
    *("missing_image", "missing_embed", "missing_formula", "code_as_text"),
    *("raw_markup", "structure_lost", "structure_changed"),
)


def single_post(folder: Path, **keys: Any) -> Calendar:
    """Makes a calendar of one post from a publication's keys. It refuses a source that is unreadable or empty."""
    try:
        checked = PublicationKeys.model_validate({key: value for key, value in keys.items() if value is not None})
    except ValidationError as error:
        raise InputError(*(f"`{each['loc'][0]}` {describe(each)}." for each in error.errors())) from None
    platforms, fields = load_platforms(folder), checked.model_dump(exclude_none=True)
    if ("source" in fields) == ("body" in fields):
        raise InputError("Give the post either as `source`, a file, or as `body`, its text.")
    fields = own_keys(fields, folder, platforms).between({}, fields)
    if problems := [problem for _, problem in conflicts(fields, platforms)]:
        raise InputError(*problems)
    publication = make_publication({"id": default_id(fields, 1)} | fields, folder, 0)
    platform = platforms.known_for(publication)
    read_source(publication).document(renders_markdown=platform.markdown if platform else True)
    return Calendar(folder, platforms, (replace(publication, sites=()),), has_every_post=False)


def names_saved_copy(url: object) -> bool:
    return isinstance(url, str) and "://" not in url and url.lower().endswith(_SAVED_SUFFIXES)


def open_to_check(folder: Path, url: str, **keys: Any) -> Calendar:
    """Opens the post at an address, or in a file under `folder` that holds a newsletter or a saved page."""
    if not names_saved_copy(url):
        return single_post(folder, url=url, **keys)
    if not os.path.lexists(folder / url):
        raise InputError(f"{url}: there is no such file. Check the path, or write a page's address with its https://.")
    for key in ("profile", "part_urls", "via"):
        if keys.get(key):
            raise InputError(f"`{key}` is for a live page, and {url} is a file. Leave it out.")
    saved_as = read_saved_copy(folder / url).saved_as
    off = (*_FOR_LIVE_PAGES, *(_LOST_IN_PLAIN_TEXT if saved_as is SavedAs.PLAIN_TEXT else ()))
    severity = dict.fromkeys(off, OFF)
    if saved_as is not SavedAs.PAGE:  # A sender may choose another subject.
        severity["title_mismatch"] = Severity.WARNING
    # A saved copy should hold the whole post, even a paid one, unless the user gives it `access: restricted`.
    keys["access"] = keys.get("access") or Access.PUBLIC
    calendar = single_post(folder, url="http://saved-copy.invalid/", **keys)
    post = replace(calendar.publications[0], url=url, saved=folder / url, date=None)
    return replace(calendar, publications=(post,), severity=tuple(severity.items()))


def with_keys(calendar: Calendar, entry: Publication, keys: dict[str, Any]) -> Publication:
    """Returns one of the calendar's posts, with the `keys` that were given in place of its own."""
    if all(value is None for value in keys.values()):
        return entry
    post = _given_post(calendar, entry.url or str(calendar.every_site[0]), entry, keys)
    [given] = _alone(calendar, entry, post, keys).publications
    return replace(given, url=entry.url, position=entry.position, sites=entry.sites)


def open_by_address(path: Path, options: ReadingOptions, folder: Path, url: str, **keys: Any) -> Calendar:
    """Opens the post at `url`. `keys` override its entry, if it has one. `source` is named from `folder`."""
    calendar = with_sites(load_calendar(path, options, has_sites=True))
    if keys.get("source") is None and keys.get("body") is None:
        entry = _entry_at(url, calendar)
        post = _given_post(calendar, url, entry, keys)
    else:
        if keys.get("source") and calendar.folder != folder:
            keys["source"] = os.path.relpath(folder / keys["source"], calendar.folder)
        post = _given_post(calendar, url, None, keys)
        entry = _entry_at(url, calendar) or _entry_of_source(post, calendar)
    return _alone(calendar, entry or post, post, keys)


def _given_post(calendar: Calendar, url: str, entry: Publication | None, keys: dict[str, Any]) -> Publication:
    """Makes the post from the given keys alone. Only its text comes from the entry, if there is one."""
    if entry:
        keys = keys | ({"source": entry.source} if entry.source else {"body": entry.body})
    return single_post(calendar.folder, url=url, **keys).publications[0]


def _entry_at(url: str, calendar: Calendar) -> Publication | None:
    """Finds the entry with this address. The fragment counts, since it tells one comment from another."""
    entries = [entry for entry in calendar.entries if entry.url]
    try:
        on_page = [entry for entry in entries if page_key(entry.url) == page_key(url)]
    except ValueError:  # It is no address, which `single_post` will say.
        return None
    alike = [entry for entry in on_page if urlsplit(entry.url).fragment == urlsplit(url).fragment]
    return min(alike, key=lambda entry: entry.url != url, default=None)


def _entry_of_source(post: Publication, calendar: Calendar) -> Publication | None:
    """Finds this file's calendar entry, without the keys that hold only at another address."""
    if not post.path:
        return None
    file = post.path.resolve()
    if any(file.is_relative_to(folder.resolve()) for folder in calendar.sources):
        calendar = with_records(calendar, [read_record(post.path, calendar.folder)])
    entries = [entry for entry in calendar.entries if entry.path and entry.path.resolve() == file]
    for entry in entries:
        if not entry.url or host_key(entry.url) == host_key(post.url):
            return replace(entry, part_urls=())
    if not entries:
        return None
    return replace(post, id=entries[0].id, title=entries[0].title, dialect=entries[0].dialect, access=entries[0].access)


def _alone(calendar: Calendar, entry: Publication, post: Publication, keys: dict[str, Any]) -> Calendar:
    """Makes a calendar of the entry alone, with the address and text of `post`, and the keys that were given."""
    given: dict[str, Any] = {key: getattr(post, key) for key, value in keys.items() if value is not None}
    given |= {"accept": entry.accept | post.accept, "ignore_requests": entry.ignore_requests | post.ignore_requests}
    if entry.url.rstrip("/") != post.url.rstrip("/"):  # Otherwise the entry's spelling stays, for the history.
        given["url"] = post.url
    if (entry.path and entry.path.resolve(), entry.body) != (post.path and post.path.resolve(), post.body):
        given |= {"source": post.source, "path": post.path, "body": post.body}
        if post.access is Access.RESTRICTED:  # The entry says nothing of this other text's paywall.
            given["access"] = post.access
    publication = replace(replace(entry, **given), position=0, sites=())
    if problems := [problem for _, problem in conflicts(asdict(publication), calendar.platforms)]:
        raise InputError(*problems)
    return Calendar(
        calendar.folder,
        calendar.platforms,
        (publication,),
        path=calendar.path,
        notes=calendar.notes,
        severity=calendar.severity,
        browsers=calendar.browsers,
        has_every_post=False,
    )
