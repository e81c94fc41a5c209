"""Guesses where a missing source's page would be. A generator publishes pages that no sitemap or link names."""

from collections.abc import Iterator, Sequence
from itertools import islice
from urllib.parse import quote

from auditor.discovery.pairing.known_source import KnownSource
from auditor.site.path_rule import PathRule, PathRules

MAX_GUESSES = 200  # In one run on one site. Most get a 404, which nobody should ask for by the thousand.
_RULES_TRIED = 2
_BLIND_SOURCES = 5  # While no page is paired, only so many sources are tried in each way.


def guesses(
    missing: Sequence[KnownSource], drafts: Sequence[KnownSource], learnt: PathRules, home: str
) -> Iterator[str]:
    """Paths at which the `missing` sources may be. `home` is a path.

    The `drafts` come last and get no blind guesses, since most of them are rightly absent.
    """
    for source in missing if learnt.rules else missing[:_BLIND_SOURCES]:
        yield from islice(learnt.paths_for(source.route), _RULES_TRIED) if learnt.rules else _usual_paths(source, home)
    for source in drafts:
        if source.draft_slug:
            yield quote(f"{home}/drafts/", errors="replace") + quote(source.draft_slug, "", errors="replace") + ".html"
        yield from islice(learnt.paths_for(source.route), 1)


def _usual_paths(source: KnownSource, home: str) -> Iterator[str]:
    """A generator drops its own folder or two, such as docs/ or src/content/, and a blog may add one."""
    rules = [PathRule(source.route[:count], home, ending) for count in range(3) for ending in ("/", ".html")]
    rules += [PathRule(source.route[:-1], f"{home}/{folder}", "") for folder in ("blog", "posts")]
    return filter(None, (rule.path_for(source.route) for rule in rules))
