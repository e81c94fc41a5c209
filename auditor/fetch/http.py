"""Plain HTTP for APIs, discovery, links and the health check: bounded, and with every fault turned into a reason."""

import asyncio
import socket
import ssl
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import version

import httpx

from auditor.fetch.credentials import Credential
from auditor.fetch.failures import MAX_PAGE_BYTES, fault, proxy_fault, too_large
from auditor.fetch.transport import Transport, is_caused_by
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
        headers={"User-Agent": agent}, follow_redirects=True, timeout=None, transport=Transport(credentials)
    )


async def fetch(
    client: httpx.AsyncClient,
    url: str,
    timeout: float,
    *,
    accept: str = "*/*",
    headers: Mapping[str, str] | None = None,
    first_bytes: int | None = None,
) -> Reply:
    """httpx drops an `Authorization` among the `headers` when a redirect leaves the origin.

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
    if is_caused_by(error, socket.gaierror):
        return Reason.DNS
    if is_caused_by(error, ssl.SSLError):
        return Reason.TLS
    if isinstance(error, httpx.TooManyRedirects):
        return Reason.REDIRECT_LOOP
    if isinstance(error, httpx.RemoteProtocolError | httpx.DecodingError | httpx.ReadError):
        return Reason.BROKEN_RESPONSE
    return Reason.CONNECTION
