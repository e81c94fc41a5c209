"""Takes a platform's posts from its export or its site, through the platform's client, or else from its feed."""

import codecs
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from auditor.errors import InputError
from auditor.fetch.pacing import HostLimiter
from auditor.fetch.private_addresses import is_private_site
from auditor.fetch.secrets import scrub_address
from auditor.importing import feeds
from auditor.importing.ledger import Ledger
from auditor.inputs.files import read_bytes
from auditor.listing.feed import find_feed
from auditor.listing.lister import NotOfferedError, NotWholeError
from auditor.listing.site import Site, SiteClient, open_site
from auditor.markup.parser import TooDeepError
from auditor.model.snapshot import FetchError
from auditor.platform_files import load_platforms
from auditor.platforms.client import clients
from auditor.platforms.export import Earlier, Export

MAX_EXPORT_BYTES = 300_000_000  # About 20,000 long posts. An export holds no pictures.


class UnreadSiteError(Exception):
    """The site did not give its whole list. The input was sound, and a later try may succeed."""


def read_export(path: Path, site: str | None = None) -> Export:
    data = read_bytes(path, MAX_EXPORT_BYTES).removeprefix(codecs.BOM_UTF8).lstrip()
    if data.startswith(b"PK"):
        raise InputError(f"{path}: is a zip file. Unpack it, and name the .xml or .json file that it holds.")
    for client in clients().values():
        if client.import_file and data.startswith(client.file_start):
            return client.import_file(data, path, site)
    raise InputError(f"{path}: is not an export that can be read. Name WordPress's .xml file or Ghost's .json file.")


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
    earlier = Earlier(ledger.platform, ledger.posts, any(taken.is_page for taken in ledger.posts.values()))
    takes_feed = ledger.platform == feeds.PLATFORM or (not ledger.platform and not site.starts_at_page)
    for name, client in clients().items():
        if client.import_site and site.runs_on(name) and not takes_feed:
            return await client.import_site(site, earlier)
    if site.failure:
        raise UnreadSiteError(site.failure.detail)
    if site.reply and site.reply.status != 200:
        raise UnreadSiteError(f"It answered {site.reply.status}. Check the address, or import an export.")
    if ledger.platform in (None, feeds.PLATFORM):
        with suppress(NotOfferedError):
            return await feeds.import_feed(site, *await find_feed(site))
    address = scrub_address(site.url, "")
    if ledger.platform:
        raise InputError(
            f"{address}: {ledger.folder} was imported from {ledger.platform}, and this shows no sign of it. "
            "Check the address, or name a new folder."
        )
    raise InputError(
        f"{address}: is not a feed, links to none, and shows no sign of WordPress, Ghost or Forem. "
        "Name the site's home page, its feed, or an export."
    )
