"""Checks everything that an audit needs: the browser, the calendar, the sources and the profiles."""

import stat
from collections.abc import Iterator
from contextlib import aclosing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from auditor.auditing import sign_in
from auditor.auditing.run import Audit
from auditor.calendar.loader import Calendar, load_calendar
from auditor.calendar.options import ReadingOptions
from auditor.errors import InputError
from auditor.fetch.browser.browsers import Browsers
from auditor.fetch.browser.launch import refuse_unusable_folder
from auditor.fetch.profiles import FolderProfile, StateProfile, find_profile, is_sent_to, read_state
from auditor.model.publication import Access, Publication, Via, Views
from auditor.model.results import Result, State
from auditor.model.settings import Settings
from auditor.model.snapshot import FetchError, Reason
from auditor.platform_files import GENERIC
from auditor.sources.source import read_source


@dataclass(frozen=True)
class Diagnosis:
    subject: str
    level: Literal["ok", "warning", "problem"]
    text: str


async def diagnose(path: Path, settings: Settings, options: ReadingOptions) -> list[Diagnosis]:
    found = [await _browser(settings)]
    calendar = None
    try:
        calendar = load_calendar(path, options)
    except InputError as error:
        found += [Diagnosis("calendar", "problem", problem) for problem in error.problems]
    else:
        counts = f"{path}: {len(calendar.publications)} to audit, {len(calendar.skipped)} skipped"
        found += [Diagnosis("calendar", "ok", text) for text in (*calendar.notes, counts)]
        found += [*(Diagnosis("calendar", "warning", text) for text in calendar.warnings), *_sources(calendar)]
    folder = settings.profiles_beside(path.parent)
    found += _profiles(calendar, folder)
    if calendar and found[0].level == "ok":
        troubled = {each.subject for each in found if each.level == "problem"}
        names = {*(each.name for each in _stored(folder)), *calendar.platforms.by_name}
        names |= {each.profile for each in calendar.publications if each.profile}
        profiles = (find_profile(name, folder) for name in sorted(names) if f"profile {name}" not in troubled)
        verdicts = await _sign_ins(calendar, settings, [each for each in profiles if each])
        tried = {each.subject for each in verdicts}
        found = [*(each for each in found if each.level != "ok" or each.subject not in tried), *verdicts]
    return list(dict.fromkeys(found))


async def _browser(settings: Settings) -> Diagnosis:
    async with aclosing(Browsers(settings.browser, headed=False)) as browsers:
        try:
            return Diagnosis("browser", "ok", f"Chromium {(await browsers.start()).version} starts")
        except FetchError as error:
            return Diagnosis("browser", "problem", error.failure.detail)


def _sources(calendar: Calendar) -> list[Diagnosis]:
    problems = []
    for publication in {(each.path, each.body): each for each in calendar.publications}.values():
        try:
            read_source(publication).document()
        except InputError as error:
            problems.append(Diagnosis("sources", "problem", str(error)))
    return problems or [Diagnosis("sources", "ok", "all can be read")]


def _stored(folder: Path) -> list[StateProfile | FolderProfile]:
    found = (find_profile(path.name.removesuffix(".json"), folder) for path in sorted(folder.glob("[!.]*")))
    return [profile for profile in found if profile]


def _profiles(calendar: Calendar | None, folder: Path) -> Iterator[Diagnosis]:
    sites: dict[StateProfile | FolderProfile, dict[str, str]] = {profile: {} for profile in _stored(folder)}
    for publication in calendar.publications if calendar else ():
        known = calendar and calendar.platforms.known_for(publication)
        platform = known.name if known else GENERIC
        is_needed = publication.profile or publication.access is Access.RESTRICTED or publication.views
        if profile := find_profile(publication.profile or platform, folder):
            sites.setdefault(profile, {}).setdefault(publication.host, publication.url)
        # If the platform is not known yet, any stored profile may turn out to be the post's.
        elif is_needed and publication.views is not Views.ANONYMOUS and (known or publication.profile or not sites):
            detail = sign_in.no_profile(publication, platform, folder).detail
            yield Diagnosis("profiles", "problem", f"{publication.id}: {detail}")
    for profile, urls in sites.items():
        yield from _profile(profile, list(urls.values()))


def _profile(profile: StateProfile | FolderProfile, urls: list[str]) -> Iterator[Diagnosis]:
    subject, warnings = f"profile {profile.name}", dict[str, str]()
    try:
        if isinstance(profile, FolderProfile):
            refuse_unusable_folder(profile.path)
        else:
            domains = {cookie.get("domain", "").lstrip(".") for cookie in read_state(profile)["cookies"]}
            for url in urls or ([f"https://{domains.pop()}/"] if len(domains) == 1 else []):
                sign_in.usable_state(profile, url, warnings)
    except FetchError as error:
        yield Diagnosis(subject, "problem", error.failure.detail)
        return
    if profile.path and profile.path.stat().st_mode & (stat.S_IRGRP | stat.S_IROTH):
        warnings["mode"] = f"Others can read {profile.path}. Run `chmod go-rwx` on it."
    yield from [Diagnosis(subject, "warning", text) for text in warnings.values()] or [
        Diagnosis(subject, "ok", "usable")
    ]


async def _sign_ins(
    calendar: Calendar, settings: Settings, profiles: list[StateProfile | FolderProfile]
) -> list[Diagnosis]:
    """Opens one post with each profile, since only the site can tell whether it has revoked a sign-in."""
    trials, found = list[Publication](), []
    for profile in profiles:
        try:
            if post := _post_for(profile, calendar):
                trials.append(
                    replace(post, profile=profile.name, position=len(trials), views=Views.BOTH, via=Via.BROWSER)
                )
        except FetchError as error:
            found.append(Diagnosis(f"profile {profile.name}", "problem", error.failure.detail))
    report = await Audit(calendar, settings).read_pages(replace(calendar, publications=tuple(trials)))
    return [*found, *map(_sign_in, (f"profile {each.profile}" for each in trials), report.results)]


def _sign_in(subject: str, result: Result) -> Diagnosis:
    author, stranger = result.views["signed_in"], result.views["anonymous"]
    if author.reason in (Reason.SIGNED_OUT, Reason.PROFILE_UNUSABLE):
        return Diagnosis(subject, "problem", str(author.detail))
    if not author.observed:
        return Diagnosis(subject, "warning", f"It could not be tried at {result.url}. {author.detail}")
    if stranger.observed and author.state is State.WHOLE and (author.coverage or 0) > (stranger.coverage or 0):
        return Diagnosis(subject, "ok", f"signed in: it reads {result.url}, which a stranger cannot")
    return Diagnosis(subject, "ok", f"usable: {result.url} does not show it as signed out")


def _post_for(profile: StateProfile | FolderProfile, calendar: Calendar) -> Publication | None:
    """Chooses a post that uses the profile. A restricted one is preferred, since it proves the most."""
    cookies = read_state(profile)["cookies"] if isinstance(profile, StateProfile) else []

    def uses_it(publication: Publication) -> bool:
        known = calendar.platforms.known_for(publication)
        if name := publication.profile or (known and known.name):
            return name.lower() == profile.name.lower()
        # On a domain of the user's own, only the page tells the platform that the profile is named after.
        return profile.name in calendar.platforms.by_name and any(is_sent_to(each, publication.url) for each in cookies)

    return max(filter(uses_it, calendar.publications), key=lambda each: each.access is Access.RESTRICTED, default=None)
