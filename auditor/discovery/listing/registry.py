"""Every way of listing a site, in the order in which they are tried."""

from importlib import import_module

from auditor.discovery.listing.lister import Lister

# Each is a module of this package that has a `LISTER`. Those for one author's posts come first, and end the search.
_MODULES = (
    "devto",
    "hackernews",
    "stackexchange",
    "discourse",
    "medium",
    "substack",
    "hashnode",
    "wordpress",
    "ghost",
    "sitemap",
    "feed",
)  # fmt: skip

LISTERS: dict[str, Lister] = {name: import_module(f"{__package__}.{name}").LISTER for name in _MODULES}
