"""What the publications of one run share."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from auditor.auditing.neighbours import Neighbours
from auditor.fetch.fetchers import Fetchers
from auditor.fetch.profiles import StateProfile, find_profile, read_state, stored_values
from auditor.fetch.secrets import Secrets
from auditor.model.publication import Publication
from auditor.model.settings import Settings
from auditor.model.snapshot import FetchError
from auditor.platforms.registry import Platforms


@dataclass(frozen=True)
class RunContext:
    settings: Settings
    platforms: Platforms
    profiles: Path
    fetchers: Fetchers
    neighbours: Neighbours
    warnings: dict[str, str] = field(default_factory=dict)  # By subject, so that each is given once.

    @property
    def secrets(self) -> Secrets:
        """The run's one set. It grows as profiles are opened, so results are redacted at the end."""
        return self.fetchers.secrets

    def learn_stored_secrets(self, publications: Iterable[Publication]) -> None:
        """Even a run that never signs in may be shown a page that a cache kept from the author's visit."""
        for name in {*self.platforms.by_name, *filter(None, (post.profile for post in publications))}:
            if isinstance(profile := find_profile(name, self.profiles), StateProfile):
                with suppress(FetchError):  # The view that needs the profile reports it.
                    self.secrets.add(stored_values(read_state(profile)))

    @cached_property
    def has_platform_profiles(self) -> bool:
        """Whether any profile is named after a platform, and so serves the posts that name none."""
        return any(find_profile(name, self.profiles) for name in self.platforms.by_name)
