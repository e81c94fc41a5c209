"""Sends Chromium through the user's proxies, since its own reading of the variables differs from ours."""

import asyncio
import os
from asyncio import StreamReader, StreamWriter
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress

from auditor.fetch.proxies import Exemption, Proxies, Proxy

_VERSION, _LOGIN_VERSION = 5, 1
_NO_LOGIN, _PASSWORD = 0, 2  # The methods of authentication.
_SUCCESS = 0
_CHUNK_BYTES = 1 << 16


async def proxy_flags(proxies: Proxies, cleanup: AsyncExitStack) -> list[str]:
    """They hold no password, since anyone on the machine can read a command line."""
    if not proxies.by_scheme:
        return []
    servers = []
    for scheme, proxy in proxies.by_scheme.items():
        needs_relay = proxy.scheme == "socks5" and proxy.login
        server = await cleanup.enter_async_context(socks_relay(proxy)) if needs_relay else proxy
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
async def socks_relay(proxy: Proxy) -> AsyncIterator[Proxy]:
    """Yields a proxy that needs no password, and leads to the one that does."""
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
    """After any fault it hangs up, which Chromium reports as the proxy's failure."""
    with closing(to_browser), suppress(OSError, EOFError):
        _, method_count = await from_browser.readexactly(2)
        await from_browser.readexactly(method_count)
        from_proxy, to_proxy = await asyncio.open_connection(proxy.host, proxy.port)
        with closing(to_proxy):
            if await _log_in(proxy, from_proxy, to_proxy):
                to_browser.write(bytes([_VERSION, _NO_LOGIN]))
                await asyncio.gather(_copy(from_browser, to_proxy), _copy(from_proxy, to_browser))


async def _log_in(proxy: Proxy, from_proxy: StreamReader, to_proxy: StreamWriter) -> bool:
    methods = (_NO_LOGIN, _PASSWORD)
    to_proxy.write(bytes([_VERSION, len(methods), *methods]))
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
