"""A platform's file, applied to one address."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import urlsplit

from auditor.model.snapshot import Sign
from auditor.platforms.definition import Marker, Platform


@dataclass(frozen=True)
class Rules:
    platform: Platform
    body: tuple[str, ...]
    chrome: tuple[str, ...]
    markers: Mapping[Sign, tuple[Marker, ...]]
    addresses: Mapping[Sign, tuple[str, ...]]
    post_id: str | None = None
    neighbours: tuple[str, ...] = ()
    has_title: bool = True
    is_one_of_many: bool = False

    def signs_of_address(self, asked: str, reached: str) -> set[Sign]:
        signs = {
            sign for sign, patterns in self.addresses.items() if any(re.search(p, _local(reached)) for p in patterns)
        }
        if urlsplit(asked).path.rstrip("/") == urlsplit(reached).path.rstrip("/"):
            signs.discard(Sign.WALL)  # A post may well be called /login.
        return signs


def rules_for(platform: Platform, generic: Platform, url: str, selector: str | None) -> Rules:
    chrome = tuple(dict.fromkeys((*generic.chrome, *platform.chrome)))
    markers = generic.markers | platform.markers
    addresses = generic.addresses | platform.addresses
    for post in platform.posts:
        if found := re.search(post.address, _local(url)):
            # It goes into selectors, so it is kept to what is safe there.
            post_id = re.sub(r"[^\w-]", "", found.groupdict().get("id") or "")
            for sign, own in post.markers.items():
                filled = (each.model_copy(update={"selector": _fill(each.selector, post_id)}) for each in own)
                markers[sign] = (*markers.get(sign, ()), *filled)
            if selector:
                return Rules(platform, (selector,), chrome, markers, addresses, post_id, has_title=post.has_title)
            body = tuple(_fill(each, post_id) for each in post.body)
            neighbours = tuple(_fill(each, post_id) for each in post.neighbours)
            return Rules(platform, body, chrome, markers, addresses, post_id, neighbours, post.has_title, True)
    return Rules(platform, (selector,) if selector else platform.body, chrome, markers, addresses)


def _fill(selector: str, post_id: str) -> str:
    return selector.replace("POST_ID", post_id)


def _local(url: str) -> str:
    """The address from its path on."""
    return urlsplit(url)._replace(scheme="", netloc="").geturl()
