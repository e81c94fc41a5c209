"""Tells a site that is locked as a whole, as a preview is, from one that keeps a post from strangers."""

from collections.abc import Sequence
from http import HTTPStatus
from urllib.parse import urljoin

from auditor.fetch.credentials import Credential, headers_for
from auditor.fetch.http import fetch, new_client
from auditor.fetch.private_addresses import PrivateAddressError, is_private_site, new_public_client
from auditor.fetch.secrets import scrub_address
from auditor.model.snapshot import FetchError, FetchFailure, Reason


async def find_lock(url: str, credentials: Sequence[Credential], timeout: float) -> FetchFailure | None:
    """Returns the failure to report for a page that answered 401, if its site's home page does so too."""
    make_client = new_client if await is_private_site(url) else new_public_client
    try:
        async with make_client(credentials) as client:
            reply = await fetch(client, urljoin(url, "/"), timeout, accept="text/html", first_bytes=0)
    except (FetchError, PrivateAddressError):
        return None
    return locked(str(reply.response.url), credentials) if reply.status == HTTPStatus.UNAUTHORIZED else None


def locked(url: str, credentials: Sequence[Credential]) -> FetchFailure:
    """Says how to open a locked site. `url` is its first page, after any redirect, which answered 401."""
    origin = scrub_address(urljoin(url, "/"), "").removesuffix("/")
    if headers_for(url, credentials):
        remedy = f"It refuses the --auth or --header that was given for {origin}, so check the password or value."
    else:
        remedy = f"Open it with --auth {origin}=USER:PASSWORD, or with --header {origin}=NAME:VALUE."
    return FetchFailure(Reason.REFUSED, f"The whole site is locked: it answers 401. {remedy}")
