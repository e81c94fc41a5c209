"""Makes plain HTTP requests within limits, with the user's credentials and proxies. Each fault becomes a reason."""

import asyncio
import os
import socket
import ssl
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from http.cookiejar import DefaultCookiePolicy
from importlib.metadata import version

import httpx
from socksio import SOCKSError

from auditor.fetch.credentials import Credential, headers_for
from auditor.fetch.failures import MAX_PAGE_BYTES, fault, proxy_fault, too_large
from auditor.fetch.proxies import Proxy, read_proxies
from auditor.model.snapshot import FetchError, Reason


@dataclass(frozen=True)
class Reply:
    response: httpx.Response
    body: bytes

    @property
    def status(self) -> int:
        return self.response.status_code


def new_client(credentials: Sequence[Credential] = ()) -> httpx.AsyncClient:
    agent = f"publication-auditor/{version('publication-auditor')}"
    return httpx.AsyncClient(
        headers={"User-Agent": agent}, follow_redirects=True, timeout=None, transport=_Transport(credentials)
    )


def tls_context() -> ssl.SSLContext:
    """Returns the context that all clients share, since loading the certificates takes longer than most requests."""
    return _tls_context_for(os.environ.get("SSL_CERT_FILE"), os.environ.get("SSL_CERT_DIR"))


@cache
def _tls_context_for(*_variables: str | None) -> ssl.SSLContext:
    return httpx.create_ssl_context()  # It reads the same variables, so they are the cache's key.


def refuse_cookies(client: httpx.AsyncClient) -> None:
    client.cookies.jar.set_policy(DefaultCookiePolicy(allowed_domains=()))


async def fetch(
    client: httpx.AsyncClient,
    url: str,
    timeout: float,
    *,
    accept: str = "*/*",
    headers: Mapping[str, str] | None = None,
    first_bytes: int | None = None,
) -> Reply:
    """Sends a GET. httpx drops an `Authorization` among the `headers` when a redirect leaves the origin.

    With `first_bytes`, the rest of the body is not waited for.
    """
    headers = {"Accept": accept, **(headers or {})}
    body = bytearray()
    try:
        async with asyncio.timeout(timeout), client.stream("GET", url, headers=headers) as response:
            if first_bytes != 0:
                async for chunk in response.aiter_bytes():
                    body += chunk
                    if len(body) > MAX_PAGE_BYTES:
                        raise too_large()
                    if first_bytes and len(body) >= first_bytes:
                        break
            return Reply(response, bytes(body))
    except TimeoutError:
        raise FetchError(
            Reason.TIMEOUT, f"No answer within {timeout:g} s. Raise --timeout, or try again later."
        ) from None
    except httpx.ProxyError:
        raise proxy_fault() from None
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        raise fault(_reason_for(error)) from None


def _reason_for(error: BaseException) -> Reason:
    if _is_caused_by(error, socket.gaierror):
        return Reason.DNS
    if _is_caused_by(error, ssl.SSLError):
        return Reason.TLS
    if isinstance(error, httpx.TooManyRedirects):
        return Reason.REDIRECT_LOOP
    if isinstance(error, httpx.RemoteProtocolError | httpx.DecodingError | httpx.ReadError):
        return Reason.BROKEN_RESPONSE
    return Reason.CONNECTION


class _Transport(httpx.AsyncBaseTransport):
    """Sends each step of a redirect with its own origin's credentials, through the proxy that is meant for it."""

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
            if proxy and not _is_caused_by(error, ssl.SSLError):  # We connect to nothing but the proxy.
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
            self._routes[proxy] = httpx.AsyncHTTPTransport(tls_context(), proxy=through)
        return self._routes[proxy]


def _is_caused_by(error: BaseException, kind: type[Exception]) -> bool:
    cause = error.__cause__ or error.__context__
    return isinstance(error, kind) or bool(cause and _is_caused_by(cause, kind))
