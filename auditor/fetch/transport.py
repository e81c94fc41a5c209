"""Sends each plain request with its origin's credentials, through the proxy that is meant for it."""

import ssl
from collections.abc import Sequence

import httpx
from socksio import SOCKSError

from auditor.fetch.credentials import Credential, headers_for
from auditor.fetch.proxies import Proxy, read_proxies


class Transport(httpx.AsyncBaseTransport):
    """httpx calls it for each step of a redirect."""

    def __init__(self, credentials: Sequence[Credential]) -> None:
        self._credentials, self._proxies = credentials, read_proxies()
        self._routes: dict[Proxy | None, httpx.AsyncHTTPTransport] = {}

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        url = request.url
        # httpx builds a redirect from the request's headers, so only a copy may get the credentials.
        copy = httpx.Request(
            request.method, url, headers=request.headers, stream=request.stream, extensions=request.extensions
        )
        copy.headers.update(headers_for(str(url), self._credentials, request.headers))
        proxy = self._proxies.choose(url.scheme, url.raw_host.decode(), url.port)
        try:
            return await self._route(proxy).handle_async_request(copy)
        except httpx.ConnectError as error:
            if proxy and not is_caused_by(error, ssl.SSLError):  # We connect to nothing but the proxy.
                raise httpx.ProxyError("The proxy cannot be reached.") from error
            raise
        except SOCKSError as error:  # httpx lets it through, as when the port is no SOCKS proxy's.
            raise httpx.ProxyError("The proxy's answer is not SOCKS.") from error

    async def aclose(self) -> None:
        for route in self._routes.values():
            await route.aclose()

    def _route(self, proxy: Proxy | None) -> httpx.AsyncHTTPTransport:
        if proxy not in self._routes:
            through = httpx.Proxy(proxy.url, auth=proxy.login) if proxy else None
            self._routes[proxy] = httpx.AsyncHTTPTransport(proxy=through)
        return self._routes[proxy]


def is_caused_by(error: BaseException, kind: type[Exception]) -> bool:
    cause = error.__cause__ or error.__context__
    return isinstance(error, kind) or bool(cause and is_caused_by(cause, kind))
