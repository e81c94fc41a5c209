"""Chooses a publication's views and the profile that signs in, and tells the user when a profile will not do."""

import shlex
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from auditor.fetch.profiles import (
    FolderProfile,
    Profile,
    RunningBrowser,
    State,
    StateProfile,
    expiry_of,
    read_state,
    variable_of,
)
from auditor.model.publication import Access, Publication, Via, Views
from auditor.model.settings import Settings
from auditor.model.snapshot import FetchError, FetchFailure, Reason
from auditor.platform_files import GENERIC


@dataclass(frozen=True, kw_only=True)
class ViewPlan:
    anonymous: bool
    signed_in: bool  # With no `profile`, this view is unobserved.
    profile: Profile | None = None
    needs_platform: bool = False  # Only the page can tell the platform, and so the profile that is named after it.


def plan_views(
    publication: Publication, settings: Settings, platform: str | None, find_profile: Callable[[str], Profile | None]
) -> ViewPlan:
    """Chooses the views and the profile. `platform` is None until the calendar, the host or a page tells it."""
    asked = settings.views or publication.views
    is_needed = bool(asked or publication.profile) or publication.access is Access.RESTRICTED
    if asked is Views.ANONYMOUS or publication.saved or (publication.via is Via.API and not is_needed):
        return ViewPlan(anonymous=True, signed_in=False)
    if publication.profile:
        profile = find_profile(publication.profile)
    elif cdp := settings.browser_for(publication.url).cdp:
        profile = RunningBrowser(cdp)
    else:
        profile = find_profile(platform or GENERIC)
    return ViewPlan(
        anonymous=asked is not Views.SIGNED_IN,
        signed_in=is_needed or profile is not None,
        profile=profile,
        needs_platform=not (profile or platform or publication.profile),
    )


def login_command(name: str, url: str, folder: Path | None = None) -> str:
    """Spells the command that saves a profile in `folder`, where the audit looks for it."""
    words = ["auditor", "login", name, url]
    if folder and folder.resolve() != Path("profiles").resolve():
        words += ["--profiles", str(folder)]
    return f"`{shlex.join(words)}`"


def _renewal_command(profile: StateProfile | FolderProfile, url: str) -> str:
    return login_command(profile.name, url, profile.path.parent if profile.path else None)


def no_profile(publication: Publication, platform: str, folder: Path) -> FetchFailure:
    name = publication.profile or (platform if platform != GENERIC else "NAME")
    remedy = f"Run {login_command(name, publication.url, folder)}"
    remedy += " and give the post `profile: NAME`" if name == "NAME" else f", or set {variable_of(name)}"
    detail = f"No sign-in for this site is saved in {folder}. {remedy}. To read it only as a stranger, pass --anon."
    return FetchFailure(Reason.NO_PROFILE, detail)


def signed_out(profile: Profile, url: str, why: str) -> FetchFailure:
    if isinstance(profile, RunningBrowser):
        return FetchFailure(
            Reason.SIGNED_OUT,
            f"The --cdp browser is not signed in, or its account may not read this post: {why}. Sign in there.",
        )
    remedy = f"Run {_renewal_command(profile, url)}"
    if not isinstance(profile, FolderProfile) and not profile.path:
        remedy += f", and put the new file's content in {variable_of(profile.name)}"
    return FetchFailure(
        Reason.SIGNED_OUT,
        f"The profile {profile.name} is not signed in, or its account may not read this post: {why}. {remedy}.",
    )


def usable_state(profile: StateProfile, url: str, warnings: dict[str, str]) -> State:
    """Reads a profile. Raises `FetchError` if its sign-in has run out, and adds to `warnings` if it soon will."""
    state = read_state(profile)
    if end := expiry_of(state, url):
        if end < datetime.now().astimezone():
            unseen = signed_out(profile, url, f"its cookies expired on {end:%Y-%m-%d}")
            raise FetchError(unseen.reason, unseen.detail)
        warning = f"The sign-in of the profile {profile.name} expires on {end:%Y-%m-%d at %H:%M}."
        warnings.setdefault(profile.name, f"{warning} Renew it with {_renewal_command(profile, url)}.")
    return state
