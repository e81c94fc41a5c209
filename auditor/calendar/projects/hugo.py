"""Hugo: bundles, build options, cascades, expiry and `ignoreFiles`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import cached_property, lru_cache
from pathlib import Path, PurePath

from auditor.calendar.dates import parse_date
from auditor.calendar.patterns import matching_glob
from auditor.calendar.projects.project import Page, Project
from auditor.calendar.projects.settings import (
    Settings,
    is_off,
    is_on,
    read_header,
    read_settings,
    setting,
    tables,
    texts,
)

_INDEX = re.compile(r"(_?index)(?:\.[\w-]+)?\.(?:md|markdown|mdown|html?|adoc|asciidoc|org|rst|pandoc|pdc)")


class Hugo(Project):
    generator = "Hugo"
    files = (
        *(f"{name}.{suffix}" for name in ("hugo", "config") for suffix in ("toml", "y*ml", "json")),
        "config/_default/*",
    )

    def __init__(self, root: Path, file: Path) -> None:
        super().__init__(root, file)
        self._indexes = lru_cache(maxsize=None)(_indexes_in)

    def is_recognised(self) -> bool:
        if self.file.stem == "hugo" or "baseurl" in self.settings:
            return True
        return "base_url" not in self.settings and (self.root / "content").is_dir() and "title" in self.settings

    @cached_property
    def settings(self) -> Settings:
        """In config/, a file is named after the key that it sets."""
        merged = read_settings(self.file) if self.file.parent == self.root else {}
        for path in (*sorted(self.root.glob("config/_default/*")), *sorted(self.root.glob("config/production/*"))):
            merged |= read_settings(path) if path.stem in ("hugo", "config") else {path.stem: read_settings(path)}
        return merged

    @cached_property
    def content(self) -> list[Path]:
        languages = [each for table in tables(self.settings.get("languages")) for each in table.values()]
        names = [name for each in languages for name in texts(setting(each, "contentdir"))]
        for mount in tables(setting(self.settings, "module", "mounts")):
            names += texts(mount.get("source")) if str(mount.get("target")).startswith("content") else []
        return [self.folder_in("contentdir", default="content"), *map(self.folder, names)]

    def publishes_drafts(self) -> bool:
        return is_on(self.settings.get("builddrafts"))

    def publishes_future(self) -> bool:
        return is_on(self.settings.get("buildfuture"))

    def rules_against(self, page: Page) -> Iterator[str]:
        if page.path.suffix.lower() == ".txt":
            yield "it copies such a file as it is"
        for pattern in texts(self.settings.get("ignorefiles")):
            with suppress(re.error):
                if re.search(pattern, page.path.as_posix()):
                    yield f"`ignoreFiles` has `{pattern}`"
        for section in page.sections[:-1]:
            indexes = self._indexes(section)
            is_its_index = section == page.path.parent and self._is_index(page.path)
            if indexes.keys() == {"index"} and not is_its_index:
                yield f"it is a resource of the leaf bundle {section.name}/"
        own = read_header(page.path)
        inherited = self._cascaded(page)
        if is_on(inherited.get("draft")) and "draft" not in own and not self.publishes_drafts():
            yield "a `cascade` makes it a draft"
        yield from self._marks(inherited | own)

    def _is_index(self, path: Path) -> bool:
        """`index.fr.md` is one only on a site that has that language."""
        language = Path(path.stem).suffix[1:].lower().replace("-", "_")
        languages = tables(self.settings.get("languages"))
        is_foreign = language and languages and language not in languages[0]
        return bool(_INDEX.fullmatch(path.name)) and not is_foreign

    def _marks(self, header: Settings) -> Iterator[str]:
        if is_on(header.get("headless")):
            yield "it is `headless`"
        render = setting(header, "build", "render") or setting(header, "_build", "render")
        if render in ("never", "link") or is_off(render):
            yield f"`build.render` is `{render.lower()}`"
        for expiry in texts(header.get("expirydate") or header.get("unpublishdate")):
            with suppress(ValueError):
                if parse_date(expiry) < datetime.now().astimezone() and not is_on(self.settings.get("buildexpired")):
                    yield f"it expired on {expiry[:10]}"

    def _cascaded(self, page: Page) -> Settings:
        """What the site and the sections above hand down. The nearest wins."""
        headers = [self._indexes(section).get("_index", {}) for section in page.sections]
        values: Settings = {}
        for header in reversed([*headers, self.settings]):
            for cascade in reversed(tables(header.get("cascade"))):
                if _is_target(page, cascade.get("target") or cascade.get("_target")):
                    values |= cascade
        return values


def _indexes_in(folder: Path) -> dict[str, Settings]:
    """The front matter of a folder's `index` and `_index`, in the default language if there is such a file."""
    names = sorted((path.name for path in folder.glob("*index.*")), key=len, reverse=True)
    return {found[1]: read_header(folder / found[0]) for found in map(_INDEX.fullmatch, names) if found}


def _is_target(page: Page, target: object) -> bool:
    if not isinstance(target, dict):
        return True
    index = _INDEX.fullmatch(page.path.name)
    kind = "section" if index and index[1] == "_index" else "page"
    facts = {
        "kind": PurePath(kind),
        "path": PurePath(str(page.name.parent if index else page.name.with_suffix("")).lower()),
        "environment": PurePath("production"),
    }
    return all(key in facts and matching_glob(facts[key], texts(glob)) for key, glob in target.items())
