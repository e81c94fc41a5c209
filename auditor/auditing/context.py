"""What the publications of one run share."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from auditor.fetch.fetchers import Fetchers
from auditor.fetch.profiles import find_profile
from auditor.model.settings import Settings
from auditor.platforms.registry import Platforms


@dataclass(frozen=True)
class RunContext:
    settings: Settings
    platforms: Platforms
    profiles: Path
    fetchers: Fetchers
    warnings: dict[str, str] = field(default_factory=dict)  # By subject, so that each is given once.

    @cached_property
    def has_platform_profiles(self) -> bool:
        """Whether any profile is named after a platform, and so serves the posts that name none."""
        return any(find_profile(name, self.profiles) for name in self.platforms.by_name)
