"""The platforms that ship with the package, and the user's own on top of them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from pydantic import ValidationError

from auditor.errors import InputError
from auditor.inputs.validation import problems_of
from auditor.inputs.yaml_file import read_yaml
from auditor.model.publication import Publication
from auditor.model.snapshot import Sign
from auditor.platforms.definition import SHIPPED, Marker, Platform
from auditor.platforms.rules import Rules, rules_for

GENERIC = "generic"


@dataclass(frozen=True)
class Platforms:
    by_name: Mapping[str, Platform]  # The user's first.

    @property
    def challenge_markers(self) -> tuple[Marker, ...]:
        """Those of all platforms, since a challenge does not show which platform stands behind it."""
        return tuple(marker for each in self.by_name.values() for marker in each.markers.get(Sign.CHALLENGE, ()))

    def known_for(self, publication: Publication) -> Platform | None:
        """The platform that is named, or else that owns the host, or else whose posts have such a path."""
        if publication.platform:
            return self.by_name[publication.platform]
        platforms, path = self.by_name.values(), urlsplit(publication.url).path
        by_path = (each for each in platforms if any(re.search(pattern, path) for pattern in each.paths))
        return next((each for each in platforms if each.owns(publication.url)), None) or next(by_path, None)

    def candidates(self, publication: Publication, reached: str = "") -> list[Rules]:
        """Rules to try on the page in turn. The last is for when none of the others is recognised."""
        generic = self.by_name[GENERIC]
        known = self.known_for(publication)
        recognisable = [platform for platform in self.by_name.values() if platform.recognise]
        platforms = [known] if known else [*recognisable, generic]

        def rules_of(platform: Platform) -> Rules:
            """A short link may not say which post of a thread it means, while the address that it `reached` does."""
            asked = rules_for(platform, generic, publication.url, publication.selector)
            if asked.post_id or not (platform.posts and reached):
                return asked
            there = rules_for(platform, generic, reached, publication.selector)
            return there if there.post_id else asked

        return list(map(rules_of, platforms))


def load_platforms(folder: Path | None = None) -> Platforms:
    """With the files in `folder`/platforms, each of which adds a platform or overrides fields of one."""
    own, problems = {}, list[str]()
    for path in sorted((folder / "platforms").glob("*.y*ml")) if folder else ():
        try:
            own[path.stem.lower()] = _read(path, _shipped().get(path.stem.lower()))
        except InputError as error:
            problems += error.problems
    if problems:
        raise InputError(*problems)
    return Platforms(own | {name: platform for name, platform in _shipped().items() if name not in own})


@cache
def _shipped() -> dict[str, Platform]:
    return {path.stem: _read(path, None, SHIPPED) for path in sorted((Path(__file__).parent / "data").glob("*.yaml"))}


def _read(path: Path, base: Platform | None, context: str | None = None) -> Platform:
    file = read_yaml(path)
    try:
        platform = Platform.model_validate(file.data or {}, context=context)
    except ValidationError as error:
        file.refuse(list(problems_of(error, file)))
        raise
    file.refuse([])
    fields: dict[str, Any] = {name: getattr(platform, name) for name in platform.model_fields_set}
    if base:
        fields |= {"markers": base.markers | platform.markers, "addresses": base.addresses | platform.addresses}
    return (base or platform).model_copy(update=fields | {"name": path.stem.lower()})
