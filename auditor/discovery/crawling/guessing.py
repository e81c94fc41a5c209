"""Guesses where a missing source's page would be. A generator publishes pages that no sitemap or link names."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

from auditor.discovery.pairing.known_source import KnownSource

MAX_GUESSES = 200  # In one run on one site. Most get a 404, which nobody should ask for by the thousand.
_RULES_TRIED = 2
_BLIND_SOURCES = 5  # While no page is paired, only so many sources are tried in each way.
_ENDING = re.compile(r"(?:/index)?\.html?$|/$|$")


class _Rule(NamedTuple):
    """How a site makes an address of a source's path: content/notes/a.md may become /blog/notes/a/."""

    dropped: tuple[str, ...]  # content
    folder: str  # /blog
    ending: str  # /

    def path_for(self, source: KnownSource) -> str | None:
        kept = source.path[len(self.dropped) :]
        if not kept or source.path[: len(self.dropped)] != self.dropped:
            return None
        return quote("/".join((self.folder, *kept)) + self.ending, errors="replace")


def guesses(
    missing: Sequence[KnownSource], drafts: Sequence[KnownSource], paired: Iterable[tuple[KnownSource, str]], home: str
) -> Iterator[str]:
    """Paths at which the `missing` sources may be, by the rules that the `paired` ones follow. `home` is a path.

    The `drafts` come last and get no blind guesses, since most of them are rightly absent.
    """
    learnt = Counter(rule for source, url in paired if (rule := _rule_of(source, url)))
    for source in missing if learnt else missing[:_BLIND_SOURCES]:
        rules = [rule for rule, _ in learnt.most_common()] or _usual_rules(source, home)
        paths = filter(None, (rule.path_for(source) for rule in rules))
        yield from islice(paths, _RULES_TRIED if learnt else None)
    for source in drafts:
        if source.draft_slug:
            yield quote(f"{home}/drafts/", errors="replace") + quote(source.draft_slug, "", errors="replace") + ".html"
        yield from islice(filter(None, (rule.path_for(source) for rule, _ in learnt.most_common())), 1)


def _rule_of(source: KnownSource, url: str) -> _Rule | None:
    path = unquote(urlsplit(url).path)
    ending = _ENDING.search(path)
    assert ending
    parts, dropped = path[: ending.start()].split("/"), list(source.path)
    while dropped and parts[-1].lower() == dropped[-1].lower() and len(parts) > 1:
        del parts[-1], dropped[-1]
    return _Rule(tuple(dropped), "/".join(parts), ending[0]) if len(dropped) < len(source.path) else None


def _usual_rules(source: KnownSource, home: str) -> list[_Rule]:
    """A generator drops its own folder or two, such as docs/ or src/content/."""
    return [_Rule(source.path[:count], home, ending) for count in range(3) for ending in ("/", ".html")]
