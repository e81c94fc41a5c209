"""Finds the version of a site that is built from its main branch. Often no sitemap or link names it."""

import re
from collections.abc import Iterator
from contextlib import suppress

from auditor.listing.page_kinds import resolve
from auditor.listing.site import Site
from auditor.model.snapshot import FetchError
from auditor.urls import page_key, path_key

DEVELOPMENT_NAMES = ("dev", "devel", "develop", "main", "master", "next", "nightly", "unstable")

_RELEASE_FOLDER = re.compile(r"(?:^|[/='\"])(?:latest|stable|current|v?\d+\.[\d.x]+)/?(?:index\.html)?['\"]?$")
_MAX_LISTS = 3
_MAX_VERSIONS = 5  # Each is read whole. A site has one or two that are no numbered release.
_NAMED_LIST = re.compile(r"""["']((?:[^"'\s]{0,300}/)?(?:versions|switcher)\.js(?:on)?)["'?]""")
# In JSON, and in JavaScript, where a key needs no quotes.
_LISTED = re.compile(r"""(?:\b(?:version|url)["']?\s*:|[\[,])\s*["']([^"'\s]+)["'](?!\s*:)""")


async def unnumbered_versions(site: Site) -> list[str]:
    """Returns the address of each version of the site that is no numbered release, such as /dev/ or /main/."""
    names = [str(option["value"]) for option in site.markup.select("select[id*=version i] option[value]")]
    if site.markup.select_one("script[src$='pkgdown.js']"):
        names.append("dev")  # pkgdown publishes no list, and builds a development version to this folder.
    for url in list(dict.fromkeys(_lists(site)))[:_MAX_LISTS]:
        names += _LISTED.findall(await _text_at(site, url))
    if not names and _forwards_to_a_release(site):  # Its menu of versions may be hidden in a bundle of scripts.
        names = [name for name in DEVELOPMENT_NAMES if await _text_at(site, f"{_folder(site)}{name}/")]
    urls = (resolve(_folder(site), name.removesuffix("index.html").rstrip("/") + "/") for name in names)
    below = (url for url in urls if url and site.contains(url) and page_key(url) != page_key(site.home))
    return [url for url in dict.fromkeys(below) if not re.search(r"\d[^/]*$", path_key(url))][:_MAX_VERSIONS]


async def _text_at(site: Site, url: str) -> str:
    with suppress(FetchError):
        if await site.may_crawl(url) and (reply := await site.client.get(url)).status == 200:
            return reply.body.decode(errors="replace")
    return ""


def _forwards_to_a_release(site: Site) -> bool:
    refreshes = site.markup.select("meta[http-equiv=refresh i][content]")
    return any(_RELEASE_FOLDER.search(str(each["content"]).strip()) for each in refreshes)


def _folder(site: Site) -> str:
    return site.home.rstrip("/") + "/"


def _lists(site: Site) -> Iterator[str]:
    """Yields the addresses at which the home page suggests a list of versions."""
    scripts = str(site.markup.select("script"))
    names = _NAMED_LIST.findall(scripts)
    # The root of a site that mike or Documenter deploys only forwards to one version, and the list lies beside it.
    if site.markup.select_one("meta[http-equiv=refresh i]") or '"mike"' in scripts:
        names += ["versions.json", "versions.js"]
    return (url for name in names if (url := resolve(_folder(site), name)) and site.contains(url))
