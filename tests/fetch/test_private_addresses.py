"""Every request here is for one of the test's own servers. Other addresses are only classified."""

import asyncio

import pytest

from auditor.fetch import private_addresses
from auditor.fetch.http import fetch
from auditor.fetch.private_addresses import PrivateAddressError, is_private_site, is_public, new_public_client
from tests.support.site import Site, redirect


def status_of(url):
    async def get():
        async with new_public_client() as client:
            return (await fetch(client, url, 10)).status

    return asyncio.run(get())


@pytest.fixture
def site():
    with Site() as site:
        site.serve("/secret", "Only for this machine")
        yield site


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "224.0.0.1"),
        *("::1", "::", "fe80::1", "fd00::1", "::ffff:10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::"),
    ],
)
def test_private_addresses_are_known(address):
    assert not is_public(address)


@pytest.mark.parametrize("address", ["93.184.215.14", "172.32.0.1", "2606:2800::1", "64:ff9b::5db8:d70e"])
def test_public_addresses_are_known(address):
    assert is_public(address)


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "LOCALHOST", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"])
def test_no_spelling_of_a_private_address_is_asked_for(site, host):
    with pytest.raises(PrivateAddressError):
        status_of(f"http://{host}:{site.server.server_port}/secret")
    assert not site.requests


def test_a_public_address_cannot_redirect_to_a_private_one(site, monkeypatch):
    with Site() as public:
        public.serve("/page", "For everyone")
        public.serve("/away", redirect(f"{site.base}/secret"))
        monkeypatch.setattr(private_addresses, "is_public", lambda _: not public.hits("/away"))
        assert status_of(f"{public.base}/page") == 200
        with pytest.raises(PrivateAddressError):
            status_of(f"{public.base}/away")
    assert public.hits("/away") and not site.requests


def test_a_name_that_turns_private_after_its_check_gets_no_request(site, monkeypatch):
    answers = iter([True, False])
    monkeypatch.setattr(private_addresses, "is_public", lambda _: next(answers))
    with pytest.raises(PrivateAddressError):
        status_of(f"{site.base}/secret")
    assert not site.requests


def test_a_preview_on_this_machine_is_a_private_site(site):
    assert asyncio.run(is_private_site(site.base))
    assert not asyncio.run(is_private_site("http://[broken"))
