"""Says what a platform's client can do, and finds the clients: each is the `CLIENT` of a module beside its markers."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from auditor.platform_files import SHIPPED_FOLDER

if TYPE_CHECKING:  # These bring the HTTP libraries, which reading a calendar does not need.
    from auditor.fetch.stored_posts import Reader
    from auditor.listing.lister import Lister
    from auditor.listing.site import Site
    from auditor.platforms.export import Earlier, Export


class PublicCopy(NamedTuple):
    address: str
    html: str


@dataclass(frozen=True, kw_only=True)
class Client:
    lister: "Lister | None" = None  # Names a site's posts, for --site.
    read: "Reader | None" = None  # Gives one post as a stranger gets it, for `via: api`.
    # Gives what the site's API shows strangers of one post. The `Site` is opened at the post's page.
    public_copy: "Callable[[Site], Awaitable[PublicCopy | None]] | None" = None
    import_site: "Callable[[Site, Earlier], Awaitable[Export]] | None" = None
    import_file: "Callable[[bytes, Path, str | None], Export] | None" = None  # It gets the site's address last.
    file_start: bytes = b""  # What the platform's export starts with.


@cache
def clients() -> dict[str, Client]:
    names = sorted(path.stem for path in SHIPPED_FOLDER.glob("*.yaml") if path.with_suffix(".py").exists())
    return {name: import_module(f"{__package__}.{name}").CLIENT for name in names}


def api_readers() -> dict[str, "Reader"]:
    return {name: client.read for name, client in clients().items() if client.read}


def listers_for(site: "Site") -> list["Lister"]:
    """Returns every lister, in the order to try: those for one author first, and among them the site's own."""
    from auditor.listing import feed, sitemap

    listers = {name: client.lister for name, client in clients().items() if client.lister}
    names = sorted(listers, key=lambda name: (not listers[name].is_exclusive, not site.runs_on(name)))
    return [*(listers[name] for name in names), sitemap.LISTER, feed.LISTER]
