"""The record of one attempt at a repair."""

from dataclasses import dataclass
from datetime import datetime

from auditor.model.results import Verdict


@dataclass(frozen=True, slots=True, kw_only=True)
class Receipt:
    id: str
    url: str
    attempt: int
    time: datetime
    program: str
    arguments_sha256: str  # The arguments themselves may hold tokens.
    exit_code: int | None  # None: it was ended at its time limit, or by a signal to us.
    stdout_sha256: str
    source_sha256: str | None
    verdict_before: Verdict
    verdict_after: Verdict
