"""The options of a run: how it opens and judges pages, and not which posts it audits."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from auditor.errors import InputError
from auditor.model.earlier import EarlierPage
from auditor.model.publication import Via, Views
from auditor.urls import host_key, is_in_domain

CDP_SCHEMES = ("http://", "https://", "ws://", "wss://")


@dataclass(frozen=True)
class BrowserChoice:
    """Which browser opens a page. By default it is the auditor's own, with no window."""

    headed: bool = False
    cdp: str | None = field(default=None, repr=False)  # Where the user's running browser listens.


SiteBrowsers = tuple[tuple[str, BrowserChoice], ...]  # The calendar's `browsers`, each by its site's `host_key`.


@dataclass(frozen=True, kw_only=True)
class Settings:
    views: Views | None = None  # Overrides each publication's own.
    via: Via | None = None  # Overrides each publication's own, and its platform's.
    jobs: int = 8
    per_host: int = 2
    timeout: float = 30
    wait: float = 0
    strict: bool = False
    links: bool = False
    profiles: Path | None = None  # Default: profiles/ beside the calendar.
    cdp: str | None = field(default=None, repr=False)  # It may hold a token.
    auth: tuple[str, ...] = field(default=(), repr=False)  # As --auth and --header take them.
    header: tuple[str, ...] = field(default=(), repr=False)
    headed: bool = False
    browser: str | None = None
    site_browsers: SiteBrowsers = ()
    command: tuple[str, ...] = ()  # What audits these posts again, for a remedy to build on. It holds no secret.
    keeps_evidence: bool = False
    explains: bool = False  # Each view lists what was excused.
    records: bool = False  # Each result carries all that its verdict rests on.
    is_preview: bool = False  # The pages are a build or a preview, and not the live site.
    history: Path | None = None  # Read for what earlier runs saw. The audit itself never writes it.
    keeps_pages: bool = False  # Each view carries what a later page can be compared with.
    against: str | Path | None = None  # The site that has the earlier pages, in place of the history.
    other_pages: Mapping[tuple[str, str], EarlierPage] = field(default_factory=dict, repr=False)  # Those, once read.
    own_hosts: tuple[str, ...] = ()  # Where the auditor itself serves folders of built pages.

    def __post_init__(self) -> None:
        checks = {
            "--jobs must be from 1 to 256.": 1 <= self.jobs <= 256,
            "--per-host must be from 1 to 256.": 1 <= self.per_host <= 256,
            "--timeout must be more than 0 and at most 3600 seconds.": 0 < self.timeout <= 3600,
            "--wait must be from 0 to 86400 seconds.": 0 <= self.wait <= 86400,
            "--cdp must be a browser's address, such as http://127.0.0.1:9222.": (
                self.cdp is None or self.cdp.startswith(CDP_SCHEMES)
            ),
        }
        if problems := [problem for problem, holds in checks.items() if not holds]:
            raise InputError(*problems)

    def profiles_beside(self, calendar_folder: Path) -> Path:
        return self.profiles or calendar_folder / "profiles"

    def browser_for(self, url: str) -> BrowserChoice:
        """Chooses the browser for an address. Flags apply to all sites, and a calendar's choice to a host and below."""
        chosen = self._calendars_choice(url) or BrowserChoice()
        return BrowserChoice(self.headed or chosen.headed, self.cdp or chosen.cdp)

    def with_browser_of(self, site: str, urls: Iterable[str]) -> "Settings":
        """Extends a site's browser to the other hosts on which it lists posts, unless they have their own."""
        if not (choice := self._calendars_choice(site)):
            return self
        lent = {host_key(url): choice for url in urls if not self._calendars_choice(url)}
        return replace(self, site_browsers=(*self.site_browsers, *lent.items()))

    def _calendars_choice(self, url: str) -> BrowserChoice | None:
        fitting = {host: choice for host, choice in self.site_browsers if is_in_domain(host_key(url), host)}
        return fitting[max(fitting, key=len)] if fitting else None
