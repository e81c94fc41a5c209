"""Holds a run's browser and API client. Each is imported and started only when a publication needs it."""

import asyncio
from collections.abc import Mapping
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from functools import cached_property
from typing import TYPE_CHECKING
from urllib.parse import urljoin

from auditor.fetch.credentials import locked_site, read_credentials
from auditor.fetch.pacing import HostLimiter
from auditor.fetch.profiles import FolderProfile, Profile, State
from auditor.fetch.proxies import read_proxies
from auditor.fetch.request import PageRequest
from auditor.fetch.secrets import Secrets
from auditor.model.settings import BrowserChoice, Settings
from auditor.model.snapshot import FetchError, FetchFailure, Snapshot
from auditor.urls import origin_of

if TYPE_CHECKING:
    from auditor.fetch.api import ApiClient
    from auditor.fetch.browser.browsers import Browsers
    from auditor.fetch.browser.tab import Tab
    from auditor.fetch.http import Reply
    from auditor.fetch.links import LinkAsker
    from auditor.fetch.stored_posts import Reader


class Fetchers:
    """The ways of fetching that a run shares. Every method raises `FetchError` when nothing could be seen."""

    def __init__(self, settings: Settings, cleanup: AsyncExitStack) -> None:
        self._settings, self._cleanup = settings, cleanup
        self._credentials = read_credentials(settings.auth, settings.header)
        self.secrets = Secrets()
        self.secrets.add_passwords(read_proxies().secrets)
        self.secrets.add_passwords(secret for credential in self._credentials for secret in credential.secrets)
        self._link_asker: LinkAsker | None = None
        self._starting: dict[BrowserChoice, asyncio.Task[object]] = {}

    def start_browser(self, url: str) -> None:
        """Lets the browser for this address start in the background. The first tab reports it if that fails."""
        if (choice := self._settings.browser_for(url)) not in self._starting:
            self._starting[choice] = starting = asyncio.create_task(self._browsers.start(choice))
            starting.add_done_callback(lambda _: starting.cancelled() or starting.exception())

    def open_tab(
        self, request: PageRequest, profile: Profile | None = None, state: State | None = None
    ) -> AbstractAsyncContextManager["Tab"]:
        from auditor.fetch.browser.tab import open_tab

        choice = self._settings.browser_for(request.url)
        if isinstance(profile, FolderProfile):  # One browser holds the folder for all sites, so it must suit them all.
            choice = BrowserChoice(choice.headed or any(each.headed for _, each in self._settings.site_browsers))
        return open_tab(self._browsers, choice, request, profile, state, self.secrets)

    async def from_browser(self, request: PageRequest) -> Snapshot:
        """Returns the page as a stranger sees it, once it has stopped changing."""
        async with self.open_tab(request) as tab:
            return await tab.snapshot_at_rest()

    async def from_api(self, request: PageRequest, readers: Mapping[str, "Reader"]) -> Snapshot:
        from auditor.fetch.stored_posts import take_snapshot

        return await take_snapshot(self._client, request, readers)

    async def find_lock(self, url: str) -> FetchFailure | None:
        """Returns the failure to report for a page that answered 401, if the whole site is locked, as a preview is."""
        reply = await self._ask(urljoin(url, "/"), url, "text/html", first_bytes=0)
        return locked_site(str(reply.response.url), self._credentials) if reply and reply.status == 401 else None

    async def picture(self, url: str, site: str) -> "Reply | None":
        """Fetches a picture that a saved copy from `site` shows. Returns None if there is no answer."""
        return await self._ask(url, site, "image/*") if origin_of(url) else None

    async def _ask(self, url: str, site: str, accept: str, first_bytes: int | None = None) -> "Reply | None":
        """Makes one plain request. Only a private site may name a private address."""
        from auditor.fetch.http import fetch, new_client
        from auditor.fetch.private_addresses import PrivateAddressError, is_private_site, new_public_client

        make_client = new_client if await is_private_site(site) else new_public_client
        try:
            async with make_client(self._credentials) as client:
                return await fetch(client, url, self._settings.timeout, accept=accept, first_bytes=first_bytes)
        except (FetchError, PrivateAddressError):
            return None

    def link_asker(self, limiter: HostLimiter) -> "LinkAsker":
        from auditor.fetch.links import LinkAsker

        self._link_asker = self._link_asker or LinkAsker(
            limiter, self._settings.timeout, self._credentials, self._cleanup
        )
        return self._link_asker

    @cached_property
    def _browsers(self) -> "Browsers":
        from auditor.fetch.browser.browsers import Browsers

        settings = self._settings
        browsers = Browsers(
            settings.browser,
            headed=settings.headed,
            credentials=self._credentials,
            takes_screenshots=settings.keeps_evidence,
        )
        self._cleanup.push_async_callback(browsers.aclose)
        return browsers

    @cached_property
    def _client(self) -> "ApiClient":
        from auditor.fetch.api import ApiClient

        client = ApiClient(self._settings.timeout, self._credentials)
        self._cleanup.push_async_callback(client.close)
        return client
