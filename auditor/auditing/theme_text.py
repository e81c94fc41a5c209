"""Drops the findings of extra text that several posts of one site share, since that text is the theme's."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import urlsplit

from auditor.align.words import keys_of, shingles
from auditor.auditing.verdict import is_ok
from auditor.checks.text.extra_text import EXTRA_TEXT
from auditor.model.findings import Finding
from auditor.model.results import Result

_PHRASE = 3
_SHARED = 0.5  # The rest of a theme's sentence may be the post's own title or date.


def without_theme_text(results: Sequence[Result], *, strict: bool) -> tuple[Result, ...]:
    # A post is known by its source, so that one which is listed twice does not excuse itself.
    posts_with: defaultdict[tuple[str, int], set[str | None]] = defaultdict(set)
    for result in results:
        for view in result.views.values():
            for phrase in (phrase for finding in view.findings for phrase in _phrases(result, finding)):
                posts_with[phrase].add(result.source_sha256)

    def is_kept(result: Result, finding: Finding) -> bool:
        phrases = _phrases(result, finding)
        return not phrases or sum(len(posts_with[phrase]) > 1 for phrase in phrases) < _SHARED * len(phrases)

    def cleared(result: Result) -> Result:
        if all(is_kept(result, finding) for view in result.views.values() for finding in view.findings):
            return result
        views = {
            name: replace(view, findings=tuple(finding for finding in view.findings if is_kept(result, finding)))
            for name, view in result.views.items()
        }
        return replace(result, views=views, ok=is_ok(result.verdict, list(views.values()), strict=strict))

    return tuple(map(cleared, results))


def _phrases(result: Result, finding: Finding) -> list[tuple[str, int]]:
    """Returns the phrases of a finding of extra text, each with its site. All numbers count as the same."""
    if finding.kind != EXTRA_TEXT:
        return []
    keys = keys_of(re.sub(r"\d+", "0", finding.page_text or ""))
    return [(urlsplit(result.url).netloc, phrase) for phrase in shingles(keys, _PHRASE)]
