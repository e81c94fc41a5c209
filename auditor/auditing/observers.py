"""The run's browser and API client. Each is loaded and started only if a publication needs it."""

from contextlib import AsyncExitStack
from functools import cached_property
from typing import TYPE_CHECKING

from auditor.fetch.brief import Brief, Sight
from auditor.fetch.profiles import Profile, State
from auditor.model.settings import Settings

if TYPE_CHECKING:
    from auditor.fetch.api.client import ApiClient
    from auditor.fetch.browser.browsers import Browsers


class Observers:
    def __init__(self, settings: Settings, cleanup: AsyncExitStack) -> None:
        self._settings, self._cleanup = settings, cleanup

    async def with_browser(self, brief: Brief, profile: Profile | None = None, state: State | None = None) -> Sight:
        from auditor.fetch.browser.observer import observe

        return await observe(self._browsers, brief, profile, state)

    async def with_api(self, brief: Brief) -> Sight:
        from auditor.fetch.api.observer import observe

        return await observe(self._client, brief)

    @cached_property
    def _browsers(self) -> "Browsers":
        from auditor.fetch.browser.browsers import Browsers

        browsers = Browsers(self._settings.browser, headed=self._settings.headed)
        self._cleanup.push_async_callback(browsers.aclose)
        return browsers

    @cached_property
    def _client(self) -> "ApiClient":
        from auditor.fetch.api.client import ApiClient

        client = ApiClient(self._settings.timeout)
        self._cleanup.push_async_callback(client.close)
        return client
