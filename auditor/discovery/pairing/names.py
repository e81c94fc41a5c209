"""Titles and slugs. They say where to look, and settle ties; they never pair a page that shows other text."""

import re
from collections.abc import Set

from auditor.discovery.fingerprints import name_key
from auditor.urls import path_key

# What platforms add to a slug that is taken: WordPress's and Ghost's -2, dev.to's -4f2k, Medium's -1a2b3c4d5e6f.
_COPY_SUFFIX = re.compile(r"-(?:\d{1,3}|copy|(?=[a-z]*\d)[a-z\d]{3,4}|[a-f\d]{10,12})$")
_VIEW_SUFFIX = re.compile(r"-(?:_?print(?:_page|able)?|amp)$", re.IGNORECASE)
_NUMBER = re.compile(r"\d+")


def slug_of(url: str) -> str:
    return path_key(url).rpartition("/")[2]


def slugs_of(url: str) -> frozenset[str]:
    """The address's last part, with and without what a platform may have added."""
    slug = slug_of(url)
    return frozenset(filter(None, (name_key(slug), name_key(_COPY_SUFFIX.sub("", slug)))))


def is_view_of(url: str, names: Set[str]) -> bool:
    """Whether the address is that of a post's version for print or for phones, as /mill-amp is for "mill"."""
    slug = slug_of(url)
    return name_key(slug) not in names and name_key(_VIEW_SUFFIX.sub("", slug)) in names


def is_numbered_copy(url: str, original: str) -> bool:
    """Whether the address is another one with a suffix, as /post-2 is to /post."""
    return url != original and _COPY_SUFFIX.sub("", path_key(url)) == path_key(original)


def differ_in_numbers(titles: Set[str], others: Set[str]) -> bool:
    """Whether two titles are the same but for their numbers, as "Week 4" and "Week 5" are."""
    patterns = {_NUMBER.sub("#", title) for title in titles}
    return titles.isdisjoint(others) and any(_NUMBER.sub("#", title) in patterns for title in others)
