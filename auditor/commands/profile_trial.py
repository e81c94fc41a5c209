"""Opens one post with each profile, since only the site can tell whether it has revoked a sign-in."""

from collections.abc import Mapping
from dataclasses import replace

from auditor.auditing.run import run_audit
from auditor.calendar.loader import Calendar
from auditor.fetch.profiles import FolderProfile, StateProfile, is_sent_to, read_state
from auditor.model.publication import Access, Publication, Via, Views
from auditor.model.results import Result
from auditor.model.settings import Settings


def post_for(profile: StateProfile | FolderProfile, calendar: Calendar) -> Publication | None:
    """A post that uses the profile. A restricted one is preferred, since it proves the most."""
    cookies = read_state(profile)["cookies"] if isinstance(profile, StateProfile) else []

    def uses_it(publication: Publication) -> bool:
        known = calendar.platforms.known_for(publication)
        if name := publication.profile or (known and known.name):
            return name.lower() == profile.name.lower()
        # On a domain of the user's own, only the page tells the platform that the profile is named after.
        return profile.name in calendar.platforms.by_name and any(is_sent_to(each, publication.url) for each in cookies)

    return max(filter(uses_it, calendar.publications), key=lambda each: each.access is Access.RESTRICTED, default=None)


async def try_profiles(calendar: Calendar, settings: Settings, posts: Mapping[str, Publication]) -> dict[str, Result]:
    """`posts` and the results are by the profile's name."""
    trials = tuple(
        replace(post, profile=name, position=number, views=Views.BOTH, via=Via.BROWSER)
        for number, (name, post) in enumerate(posts.items())
    )
    report = await run_audit(replace(calendar, publications=trials), settings)
    return dict(zip(posts, report.results, strict=True))
