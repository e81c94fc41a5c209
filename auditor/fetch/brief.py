"""What an observer is given, and what it brings back. It waits on the post's own text, so it has to compare."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from auditor.checks.comparison import Comparison
from auditor.model.snapshot import FetchFailure, Snapshot
from auditor.platforms.rules import Rules


@dataclass(frozen=True)
class Brief:
    url: str
    candidates: Sequence[Rules]
    compare: Callable[[Snapshot], Awaitable[Comparison]]
    is_whole: Callable[[Comparison], bool]
    known_text: str  # What the user wrote, which is no secret even where a cookie has the same value.
    timeout: float
    wants_screenshot: bool = False

    async def judge(self, seen: Snapshot) -> "Sight":
        return Sight(seen, await self.compare(seen))


@dataclass(frozen=True)
class Sight:
    seen: Snapshot
    comparison: Comparison
    screenshot: bytes | None = None
    cookies: list[Any] = field(default_factory=list, repr=False)  # A state profile's, after the look.
    doubt: FetchFailure | None = None  # A fault that the page was read in spite of, and that is worth another look.
