"""Tells Chromium of the proxies, since its own reading of the variables differs from ours."""

from contextlib import AsyncExitStack

from auditor.fetch.browser.socks_relay import socks_relay
from auditor.fetch.proxies import Exemption, Proxies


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
