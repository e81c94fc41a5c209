"""Chooses the views that a publication gets, and the profile that it signs in with."""

from collections.abc import Callable
from dataclasses import dataclass

from auditor.fetch.profiles import Profile, RunningBrowser
from auditor.model.publication import Access, Publication, Via, Views
from auditor.model.settings import Settings
from auditor.platforms.registry import GENERIC


@dataclass(frozen=True, kw_only=True)
class Plan:
    anonymous: bool
    signed_in: bool  # With no `profile`, this view is unobserved.
    profile: Profile | None = None
    needs_platform: bool = False  # Only the page can tell the platform, and so the profile that is named after it.


def plan_views(
    publication: Publication, settings: Settings, platform: str | None, find_profile: Callable[[str], Profile | None]
) -> Plan:
    """`platform` is None until the calendar, the host or a page has told it."""
    asked = settings.views or publication.views
    is_needed = bool(asked or publication.profile) or publication.access is Access.RESTRICTED
    if asked is Views.ANONYMOUS or (publication.via is Via.API and not is_needed):
        return Plan(anonymous=True, signed_in=False)
    if publication.profile:
        profile = find_profile(publication.profile)
    elif cdp := settings.browser_for(publication.url).cdp:
        profile = RunningBrowser(cdp)
    else:
        profile = find_profile(platform or GENERIC)
    return Plan(
        anonymous=asked is not Views.SIGNED_IN,
        signed_in=is_needed or profile is not None,
        profile=profile,
        needs_platform=not (profile or platform or publication.profile),
    )
