"""Reads the proxies that the environment names, for both the browser and plain requests."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from urllib.parse import unquote, urlsplit
from urllib.request import getproxies

from auditor.errors import InputError
from auditor.fetch.credentials import secrets_of_login
from auditor.urls import is_in_domain

_DEFAULT_PORTS = {"http": 80, "https": 443, "socks5": 1080}
_SOCKS_SPELLINGS = ("socks", "socks5h")  # GNOME's and curl's. Names are always left for the proxy to resolve.
_LONGEST_SOCKS_CREDENTIAL = 255  # Bytes (RFC 1929).
# A proxy would take these for its own machine, and a built folder is served on one of them.
_THIS_MACHINE = "localhost,127.0.0.0/8,::1"


@dataclass(frozen=True)
class Proxy:
    scheme: str  # http, https or socks5.
    host: str
    port: int
    login: tuple[str, str] | None = field(default=None, repr=False)  # The user and the password.

    @property
    def url(self) -> str:
        """The proxy's address, without the login."""
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{self.scheme}://{host}:{self.port}"


@dataclass(frozen=True)
class Exemption:
    """An entry of NO_PROXY: a network, or a domain with its subdomains."""

    hosts: str | IPv4Network | IPv6Network
    port: int | None = None

    def covers(self, host: str, port: int) -> bool:
        if self.port not in (None, port):
            return False
        if isinstance(self.hosts, str):
            return is_in_domain(host, self.hosts)
        try:
            return ip_address(host) in self.hosts
        except ValueError:
            return False


@dataclass(frozen=True)
class Proxies:
    by_scheme: Mapping[str, Proxy]  # The scheme is that of the address which is asked for.
    exemptions: tuple[Exemption, ...]

    def choose(self, scheme: str, host: str, port: int | None) -> Proxy | None:
        if scheme not in self.by_scheme:
            return None
        is_exempt = any(exemption.covers(host, port or _DEFAULT_PORTS[scheme]) for exemption in self.exemptions)
        return None if is_exempt else self.by_scheme[scheme]

    @property
    def secrets(self) -> list[str]:
        return [each for proxy in self.by_scheme.values() if proxy.login for each in secrets_of_login(*proxy.login)]


def read_proxies() -> Proxies:
    """Reads the variables. An unusable proxy is an `InputError`, since the user may forbid going round it."""
    variables = getproxies()
    exempt = re.findall(r"[^\s,]+", f"{_THIS_MACHINE},{variables.get('no', '')}".lower())
    by_scheme = {}
    for scheme in () if "*" in exempt else ("http", "https"):
        key = scheme if scheme in variables else "all"
        if written := variables.get(key, "").strip():
            by_scheme[scheme] = _parse_proxy(written, key)
    return Proxies(by_scheme, tuple(map(_parse_exemption, exempt)))


def _parse_proxy(written: str, key: str) -> Proxy:
    variable = f"{key}_proxy" if f"{key}_proxy" in os.environ else f"{key}_proxy".upper()
    malformed = InputError(
        f"{variable} is not a proxy's address. Write it as http://HOST:PORT or socks5://USER:PASSWORD@HOST:PORT, "
        "with any / ? # in the password as %2F %3F %23."
    )
    try:
        parts = urlsplit(written if "://" in written else f"http://{written}")
        host, port = parts.hostname or "", parts.port
    except ValueError:
        raise malformed from None
    if not re.fullmatch(r"[\w.:-]+", host, re.ASCII) or "@" in parts.path + parts.query + parts.fragment:
        raise malformed
    scheme = "socks5" if parts.scheme in _SOCKS_SPELLINGS else parts.scheme
    if scheme not in _DEFAULT_PORTS:
        raise InputError(f"{variable} names a kind of proxy that is not supported. Use http://, https:// or socks5://.")
    login = (unquote(parts.username), unquote(parts.password or "")) if parts.username else None
    if scheme == "socks5" and any(len(os.fsencode(part)) > _LONGEST_SOCKS_CREDENTIAL for part in login or ()):
        raise InputError(f"{variable} has a user or password past SOCKS's limit of {_LONGEST_SOCKS_CREDENTIAL} bytes.")
    return Proxy(scheme, host, port or _DEFAULT_PORTS[scheme], login)


def _parse_exemption(written: str) -> Exemption:
    hosts, port = written.rpartition("://")[2].rstrip("/"), None
    if with_port := re.fullmatch(r"([^:]+|\[.+\]):([0-9]{1,5})", hosts):
        hosts, port = with_port[1], int(with_port[2])
    try:
        return Exemption(ip_network(hosts.strip("[]"), strict=False), port)
    except ValueError:
        return Exemption(hosts.lstrip("*."), port)
