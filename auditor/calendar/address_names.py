"""Tells from the name of a key or a column whether the addresses under it are those of the published post."""

import re
from collections.abc import Container
from enum import Enum, auto
from itertools import pairwise


class Meaning(Enum):
    THE_POST = auto()
    SOMETHING_ELSE = auto()
    UNKNOWN = auto()


# A name that has one of these words points at what belongs to the work on a post, or at a part of the post.
_OTHER_WORDS = re.compile(
    r"(draft|preview|edit|editor|admin|staging|card|board|trello|notion|airtable|asana|jira|ticket|issue|task|doc"
    r"|document|gdoc|drive|folder|file|source|brief|outline|research|reference|inspiration|example|competitor|note"
    r"|comment|description|attachment|asset|image|img|cover|photo|picture|thumb|thumbnail|graphic|canva|figma|banner"
    r"|avatar|video|audio|repo|author|cta|internal|external|related|affiliate|tracking|utm|analytic|old)s?"
)
# A name that is made only of the following words, and of platforms' names, points at the post.
_PLACE_WORDS = r"blog|web|website|site|crosspost|syndication|syndicated|\d+"
_LIVE_WORDS = "published|publish|publication|posted|live|final|public|permalink"
_POST_WORDS = re.compile(
    rf"(url|uri|link|href|address|location|canonical|post|article|page|{_PLACE_WORDS}|{_LIVE_WORDS})s?|at|on|to|of|the"
)


def words_of(name: str) -> list[str]:
    """Splits a name into words, which are the same for `Published URL`, `published_url` and `publishedUrl`."""
    return re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())


def platform_in(name: str, platforms: Container[str]) -> str | None:
    """Returns the platform in a name such as `Medium link`, `Dev.to` or `Hacker News URL`."""
    words = words_of(name)
    spellings = [*map("".join, pairwise(words)), *words]
    return next((each for each in spellings if each in platforms), None)


def meaning_of(name: str, platforms: Container[str]) -> Meaning:
    words = words_of(name)
    if any(map(_OTHER_WORDS.fullmatch, words)):
        return Meaning.SOMETHING_ELSE
    if platform_in(name, platforms) or (words and all(map(_is_post_word, words))):
        return Meaning.THE_POST
    return Meaning.UNKNOWN


def names_a_place(name: str, platforms: Container[str]) -> bool:
    """Tells whether a name is that of one place among several, as `Blog` or `URL 2` is and `URL` is not."""
    return bool(platform_in(name, platforms)) or any(re.fullmatch(_PLACE_WORDS, word) for word in words_of(name))


def says_it_is_live(name: str) -> bool:
    return any(re.fullmatch(_LIVE_WORDS, word) for word in words_of(name))


def _is_post_word(word: str) -> bool:
    # YAML's keys arrive in lower case, so `publishedUrl` is one word.
    return bool(_POST_WORDS.fullmatch(word) or _POST_WORDS.fullmatch(re.sub(r"(url|link)s?$", "", word)))
