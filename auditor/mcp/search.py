"""Tells an agent whether a post is on each site. Where a stranger's search could miss it, the answer says so."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from auditor.auditing.run import Audit
from auditor.calendar.format import make_publication
from auditor.calendar.loader import Calendar
from auditor.calendar.opening import numbered, open_for_search
from auditor.discovery.search import Search
from auditor.discovery.sought_posts import SourceKey, source_key
from auditor.fetch.profiles import find_profile
from auditor.model.discovery import DiscoveredPost, Discovery, DiscoveryState, PostOnSite
from auditor.model.publication import Access, Publication
from auditor.model.results import Result, State, Verdict
from auditor.model.settings import Settings
from auditor.urls import host_key, origin_of

_BY_CHANCE = 0.15  # Any page may share this much with a post.


def posts_to_find(
    path: Path | None, sites: Sequence[str], own: Calendar | None, *, body: str | None, title: str | None, folder: Path
) -> Calendar:
    """Returns the posts to look for, with their entries in the user's `own` calendar or else its defaults."""
    if not own:
        return open_for_search(path, sites, body=body, title=title, folder=folder)
    by_file: defaultdict[Path, list[Publication]] = defaultdict(list)
    for entry in own.entries:
        if entry.path:
            by_file[entry.path.resolve()].append(entry)
    named = [*own.every_site, *own.defaults.get("sites", ()), *(site for entry in own.waiting for site in entry.sites)]

    def entries_for(file: Path | None) -> list[Publication]:
        return by_file[file.resolve()] if file else []

    addresses = [origin_of(entry.url) for entry in entries_for(path) if entry.url]
    posts = open_for_search(path, sites or list(map(str, named)) or addresses, body=body, title=title, folder=folder)
    default = make_publication(own.defaults | {"id": "", "url": ""}, own.folder, 0)
    publications: list[Publication] = []
    for post in posts.publications:
        access = default.access if post.access is Access.PUBLIC else post.access
        publications += [replace(entry, path=post.path, sites=()) for entry in entries_for(post.path)] or [
            replace(post, access=access, profile=post.profile or default.profile, sites=())
        ]
    return replace(
        posts, folder=own.folder, platforms=own.platforms, browsers=own.browsers, publications=numbered(publications)
    )


async def find_posts(calendar: Calendar, settings: Settings, root: Path, on_page: Callable[[], None]) -> Discovery:
    """Searches the sites. Where a post is not found, it also audits the addresses that the calendar gives it."""
    found = await Search(calendar, settings, None, on_page).on_its_sites()
    discovery, sought = found.discovery(root), [key for key, post in found.posts.items() if found.is_post(post)]
    profiles = settings.profiles_beside(calendar.folder)
    has_profiles = any(find_profile(name, profiles) for name in calendar.platforms.by_name)

    async def looked_at_again(site: PostOnSite, entries: list[Publication]) -> PostOnSite:
        if site.urls:
            return site
        if stated := tuple(entry for entry in entries if entry.url and host_key(entry.url) == host_key(site.site)):
            results = (await Audit(replace(calendar, publications=stated, sites=()), settings).run()).results
            if urls := tuple(result.url for result in results if _is_there(result)):
                return PostOnSite(site.site, DiscoveryState.FOUND, urls)
            if any(result.verdict is not Verdict.GONE for result in results):
                return PostOnSite(site.site, DiscoveryState.AMBIGUOUS, candidates=tuple(each.url for each in stated))
        may_be_private = has_profiles or any(entry.profile or entry.access is Access.RESTRICTED for entry in entries)
        is_in_doubt = may_be_private and site.state is DiscoveryState.NOT_FOUND
        return replace(site, state=DiscoveryState.UNOBSERVED) if is_in_doubt else site

    by_source: defaultdict[SourceKey, list[Publication]] = defaultdict(list)
    for entry in calendar.publications:
        by_source[source_key(entry)].append(entry)
    posts = []
    for key, post in zip(sought, discovery.posts, strict=True):
        sites = [await looked_at_again(site, by_source[key]) for site in post.sites]
        posts.append(DiscoveredPost.on(post.source, sites))
    return replace(discovery, posts=tuple(posts))


def _is_there(result: Result) -> bool:
    return any(view.state is State.WALL or (view.coverage or 0) > _BY_CHANCE for view in result.views.values())
