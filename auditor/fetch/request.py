"""Says which page to fetch, and how."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from auditor.model.observations import Screen
from auditor.model.snapshot import Snapshot
from auditor.platform_files import Rules

if TYPE_CHECKING:
    from auditor.fetch.browser.saved_page import SavedPage


@dataclass(frozen=True)
class PageRequest:
    url: str
    rules_at: Callable[[str], Sequence[Rules]]  # The platforms' rules to try, given the address that `url` led to.
    timeout: float
    on_load: Callable[[], None] = lambda: None  # Called once the page and all that it first asked for have arrived.
    source_text: str = ""  # It tells how the author typed a name, where an API has rewritten it.
    is_whole: Callable[[Snapshot], Awaitable[bool]] | None = None  # An API is asked no further once this is true.
    saved: "SavedPage | None" = None  # It answers in place of the web.
    screen: Screen = Screen.WIDE
