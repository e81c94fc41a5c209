"""Shares out the room in the file, so that a report of any size stays under the 25 MB that mail will carry."""

from collections.abc import Sequence

from auditor.model.results import Result, evidence_of

PICTURE_BYTES = 9_000_000  # Base64 makes 12 MB of these.
TEXT_BYTES = 6_000_000
FINDINGS = 3_000  # Each takes about a kilobyte.
LEAST_FINDINGS, MOST_FINDINGS = 3, 100  # For one post.


class Budget:
    """Each post has an equal share of texts and findings. Pictures go to the posts that ask first."""

    def __init__(self, results: Sequence[Result]) -> None:
        with_texts = sum(any(map(evidence_of, result.views.values())) for result in results)
        with_findings = sum(any(view.findings for view in result.views.values()) for result in results)
        self.text_bytes = TEXT_BYTES // max(with_texts, 1)
        self.findings = min(max(FINDINGS // max(with_findings, 1), LEAST_FINDINGS), MOST_FINDINGS)
        self._picture_bytes = PICTURE_BYTES

    def admits(self, picture: bytes) -> bool:
        self._picture_bytes -= len(picture)
        return self._picture_bytes >= 0
