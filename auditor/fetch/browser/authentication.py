"""Gives a browser's requests their origin's credentials, and its proxies their passwords.

Playwright's own ways will not do: its extra headers go to every origin, and a route's headers follow a redirect to any
other. DevTools stops each step of a redirect on its own, and a header that is added there goes with that step alone.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from playwright.async_api import Browser, CDPSession, Error

from auditor.fetch.credentials import Credential, headers_for
from auditor.fetch.proxies import Proxy


async def authenticate(browser: Browser, credentials: Sequence[Credential], proxies: Iterable[Proxy]) -> None:
    """It is done for the whole browser, and so for other sites' frames and for workers too."""
    asking = [proxy for proxy in proxies if proxy.login and proxy.scheme != "socks5"]
    patterns = {"*"} if asking else {f"{credential.origin}/*" for credential in credentials}
    if not patterns:
        return
    devtools = await browser.new_browser_cdp_session()
    authenticator = _Authenticator(devtools, credentials, asking)
    devtools.on("Fetch.requestPaused", authenticator.add_headers)
    devtools.on("Fetch.authRequired", authenticator.answer_challenge)
    await devtools.send(
        "Fetch.enable",
        {"patterns": [{"urlPattern": pattern} for pattern in patterns], "handleAuthRequests": bool(asking)},
    )


class _Authenticator:
    def __init__(self, devtools: CDPSession, credentials: Sequence[Credential], proxies: Sequence[Proxy]) -> None:
        self._devtools, self._credentials = devtools, credentials
        self._logins = {(proxy.host, proxy.port): proxy.login for proxy in proxies}
        self._answered: set[str] = set()

    async def add_headers(self, event: dict[str, Any]) -> None:
        request, changes = event["request"], {}
        if added := headers_for(request["url"], self._credentials, request["headers"]):
            kept = {name: value for name, value in request["headers"].items() if name.lower() not in added}
            changes["headers"] = [{"name": name, "value": value} for name, value in (kept | added).items()]
        await self._resume("Fetch.continueRequest", event, changes)

    async def answer_challenge(self, event: dict[str, Any]) -> None:
        challenge, answer = event["authChallenge"], {"response": "CancelAuth"}
        asker = urlsplit(challenge["origin"])
        login = self._logins.get((asker.hostname or "", asker.port or (443 if asker.scheme == "https" else 80)))
        # A second challenge means that the password is wrong, and Chromium would try it again and again.
        if login and challenge.get("source") == "Proxy" and event["requestId"] not in self._answered:
            self._answered.add(event["requestId"])
            answer = {"response": "ProvideCredentials", "username": login[0], "password": login[1]}
        await self._resume("Fetch.continueWithAuth", event, {"authChallengeResponse": answer})

    async def _resume(self, method: str, event: dict[str, Any], details: dict[str, Any]) -> None:
        with suppress(Error):  # The page has dropped the request, or was closed.
            await self._devtools.send(method, {"requestId": event["requestId"], **details})
