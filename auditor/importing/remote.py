"""Takes a site's posts through its platform's API. A new platform is a module with a `read`, and one line here."""

from pydantic import ValidationError

from auditor.discovery.client import SiteClient
from auditor.discovery.listing.lister import NotOfferedError, NotWholeError
from auditor.discovery.site import Site, open_site
from auditor.errors import InputError
from auditor.fetch.pacing import HostLimiter
from auditor.fetch.private_addresses import is_private_site
from auditor.importing import forem_api, ghost_api, wordpress_api
from auditor.importing.export import Export
from auditor.importing.ledger import Ledger
from auditor.markup.parser import TooDeepError
from auditor.model.snapshot import FetchError
from auditor.platforms.registry import load_platforms

_READERS = {"wordpress": wordpress_api.read, "ghost": ghost_api.read, "devto": forem_api.read}


class UnreadSiteError(Exception):
    """The site did not give its whole list. The input was sound, and a later try may succeed."""


async def read_site(url: str, ledger: Ledger, timeout: float) -> Export:
    client = SiteClient(url, HostLimiter(1, 1), timeout, is_private=await is_private_site(url))
    try:
        return await _read(await open_site(url, client, load_platforms(ledger.folder)), ledger)
    except FetchError as error:
        raise UnreadSiteError(error.failure.detail) from None
    except NotWholeError as error:
        raise UnreadSiteError(str(error)) from None
    except (NotOfferedError, ValidationError, TooDeepError):
        raise UnreadSiteError("Its API did not answer with posts that can be read. Import an export.") from None
    finally:
        await client.close()


async def _read(site: Site, ledger: Ledger) -> Export:
    for platform, read in _READERS.items():
        if site.runs_on(platform):
            return await read(site, ledger)
    if site.failure:
        raise UnreadSiteError(site.failure.detail)
    if site.reply and site.reply.status != 200:
        raise UnreadSiteError(f"It answered {site.reply.status}. Check the address, or import an export.")
    raise InputError(f"{site.url}: shows no sign of WordPress, Ghost or Forem. Name its home page, or an export.")
