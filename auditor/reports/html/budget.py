"""Shares out the room in the file, so that a large report stays under the 25 MB that mail will carry."""

from collections.abc import Sequence
from typing import NamedTuple

from auditor.model.results import Result, evidence_of

FILE_BYTES = 24_000_000  # Pictures get what all else leaves of these.
TEXT_BYTES = 8_000_000
FINDINGS = 3_000  # Each takes about a kilobyte.
LEAST_FINDINGS, MOST_FINDINGS = 3, 100  # For one post.


class Share(NamedTuple):
    """What each post may show."""

    text_bytes: int
    findings: int


def share_among(results: Sequence[Result]) -> Share:
    with_texts = sum(any(map(evidence_of, result.views.values())) for result in results)
    with_findings = sum(any(view.findings for view in result.views.values()) for result in results)
    findings = min(max(FINDINGS // max(with_findings, 1), LEAST_FINDINGS), MOST_FINDINGS)
    return Share(TEXT_BYTES // max(with_texts, 1), findings)
