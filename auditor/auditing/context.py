"""What the publications of one run share."""

from dataclasses import dataclass, field
from pathlib import Path

from auditor.fetch.fetchers import Fetchers
from auditor.model.settings import Settings
from auditor.platforms.registry import Platforms


@dataclass(frozen=True)
class RunContext:
    settings: Settings
    platforms: Platforms
    profiles: Path
    fetchers: Fetchers
    warnings: dict[str, str] = field(default_factory=dict)  # By subject, so that each is given once.
