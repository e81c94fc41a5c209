"""Keeps an address that a public site names from sending the auditor into the network that it runs in."""

import asyncio
import socket
from collections.abc import Sequence
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from typing import Any

import httpx

from auditor.fetch.credentials import Credential
from auditor.fetch.http import new_client

_NAT64 = IPv6Network("64:ff9b::/96")  # A gateway passes these on to the IPv4 address in their last four bytes.


class PrivateAddressError(Exception):
    """A request was not sent, because its host is on this machine or on a private network."""


def new_public_client(credentials: Sequence[Credential] = ()) -> httpx.AsyncClient:
    """Makes a client that raises `PrivateAddressError` for a private address, at any step of a redirect."""
    client = new_client(credentials)
    client.event_hooks["request"].append(_refuse_private)
    return client


async def is_private_site(url: str) -> bool:
    """Whether a site is itself private, as a preview is. Its pages may then name private addresses."""
    try:
        addresses = await _resolve(httpx.URL(url).raw_host.decode())
    except (httpx.InvalidURL, UnicodeError):
        return False
    return bool(addresses) and not any(map(is_public, addresses))


def is_public(address: str) -> bool:
    """Whether an IP address is one of the internet's."""
    parsed = ip_address(address)
    if isinstance(parsed, IPv6Address):
        translated = IPv4Address(parsed.packed[-4:]) if parsed in _NAT64 else None
        parsed = parsed.ipv4_mapped or parsed.sixtofour or translated or parsed
    return parsed.is_global and not parsed.is_multicast


async def _resolve(host: str) -> list[str]:
    """Resolves a host. The system's resolver also reads other spellings of an address, such as 0x7f.1."""
    try:
        found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except socket.gaierror:  # The request then fails in the same way, unless a proxy resolves names for it.
        return []
    return [str(socket_address[0]) for *_, socket_address in found]


async def _refuse_private(request: httpx.Request) -> None:
    host = request.url.raw_host.decode()
    refusal = PrivateAddressError(f"{host} is a private address, which a public site may not send the auditor to.")
    if not all(map(is_public, await _resolve(host))):
        raise refusal
    is_direct = False

    async def check_connection(event: str, details: dict[str, Any]) -> None:
        """Checks the connection before anything is sent, since a name may resolve differently the second time."""
        nonlocal is_direct
        if event == "connection.connect_tcp.started":
            is_direct = details["host"] == host  # Otherwise it is the user's own proxy.
        elif event == "connection.connect_tcp.complete" and is_direct:
            stream = details["return_value"]
            if not is_public(stream.get_extra_info("server_addr")[0]):
                await stream.aclose()
                raise refusal

    request.extensions = {**request.extensions, "trace": check_connection}
