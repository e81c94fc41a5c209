"""Gives a browser's requests their origin's credentials, and sends them through the user's proxies.

Playwright's own ways will not do: its extra headers go to every origin, and a route's headers follow a redirect to any
other. DevTools stops each step of a redirect on its own, and a header that is added there goes with that step alone.
"""

import asyncio
import os
from asyncio import StreamReader, StreamWriter
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from typing import Any
from urllib.parse import urlsplit

from playwright.async_api import Browser, CDPSession, Error

from auditor.fetch.credentials import Credential, headers_for
from auditor.fetch.proxies import Exemption, Proxies, Proxy

_SOCKS_VERSION, _LOGIN_VERSION = 5, 1
_NO_LOGIN, _PASSWORD = 0, 2  # The methods of authentication.
_SUCCESS = 0
_CHUNK_BYTES = 1 << 16


async def authenticate(browser: Browser, credentials: Sequence[Credential], proxies: Iterable[Proxy]) -> None:
    """Adds the credentials to every request of the browser, those of frames and workers included."""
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


async def proxy_flags(proxies: Proxies, cleanup: AsyncExitStack) -> list[str]:
    """Returns Chromium's flags for the proxies. They hold no password, since anyone can read a command line."""
    if not proxies.by_scheme:
        return []
    servers = []
    for scheme, proxy in proxies.by_scheme.items():
        needs_relay = proxy.scheme == "socks5" and proxy.login
        server = await cleanup.enter_async_context(_socks_relay(proxy)) if needs_relay else proxy
        servers.append(f"{scheme}={server.url}")
    bypassed = (rule for exemption in proxies.exemptions for rule in _bypass_rules(exemption))
    return [f"--proxy-server={';'.join(servers)}", f"--proxy-bypass-list={';'.join(bypassed)}"]


def _bypass_rules(exemption: Exemption) -> list[str]:
    hosts, port = exemption.hosts, f":{exemption.port}" if exemption.port else ""
    if isinstance(hosts, str):
        return [f"{hosts}{port}", f"*.{hosts}{port}"]
    if not port:
        return [str(hosts)]
    return [f"[{hosts.network_address}]{port}" if hosts.version == 6 else f"{hosts.network_address}{port}"]


@asynccontextmanager
async def _socks_relay(proxy: Proxy) -> AsyncIterator[Proxy]:
    """Runs a relay on loopback that logs in to a SOCKS proxy (RFC 1928, 1929), which Chromium cannot do."""
    connections: set[asyncio.Task[None]] = set()

    def accept(from_browser: StreamReader, to_browser: StreamWriter) -> None:
        connection = asyncio.create_task(_relay(proxy, from_browser, to_browser))
        connections.add(connection)
        connection.add_done_callback(connections.discard)

    with closing(await asyncio.start_server(accept, "127.0.0.1", 0)) as server:
        try:
            yield Proxy("socks5", *server.sockets[0].getsockname())
        finally:
            for connection in connections:
                connection.cancel()
            await asyncio.gather(*connections, return_exceptions=True)


async def _relay(proxy: Proxy, from_browser: StreamReader, to_browser: StreamWriter) -> None:
    """Relays one connection. After any fault it hangs up, which Chromium reports as the proxy's failure."""
    with closing(to_browser), suppress(OSError, EOFError):
        _, method_count = await from_browser.readexactly(2)
        await from_browser.readexactly(method_count)
        from_proxy, to_proxy = await asyncio.open_connection(proxy.host, proxy.port)
        with closing(to_proxy):
            if await _log_in(proxy, from_proxy, to_proxy):
                to_browser.write(bytes([_SOCKS_VERSION, _NO_LOGIN]))
                await asyncio.gather(_copy(from_browser, to_proxy), _copy(from_proxy, to_browser))


async def _log_in(proxy: Proxy, from_proxy: StreamReader, to_proxy: StreamWriter) -> bool:
    methods = (_NO_LOGIN, _PASSWORD)
    to_proxy.write(bytes([_SOCKS_VERSION, len(methods), *methods]))
    _, method = await from_proxy.readexactly(2)
    if method != _PASSWORD or not proxy.login:
        return method == _NO_LOGIN
    user, password = map(os.fsencode, proxy.login)
    to_proxy.write(bytes([_LOGIN_VERSION, len(user), *user, len(password), *password]))
    _, status = await from_proxy.readexactly(2)
    return status == _SUCCESS


async def _copy(reader: StreamReader, writer: StreamWriter) -> None:
    with closing(writer), suppress(OSError):
        while chunk := await reader.read(_CHUNK_BYTES):
            writer.write(chunk)
            await writer.drain()
