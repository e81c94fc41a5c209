"""Hugo: its bundles, build options, cascades and languages, and its shortcodes."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import cached_property, lru_cache
from pathlib import Path, PurePath

from auditor.generators.project import Page, Project
from auditor.generators.settings import (
    Settings,
    as_key,
    first_text,
    is_off,
    is_on,
    read_header,
    read_settings,
    setting,
    tables,
    text_of,
    texts,
)
from auditor.generators.syntax.rules import CodeDirective, Dialect, Rewrite, Scope, Tags
from auditor.generators.syntax.tags import ESCAPE, Form, shortcode
from auditor.inputs.dates import parse_date
from auditor.inputs.globs import matching_glob
from auditor.model.syntax import Syntax

_INDEX = re.compile(r"(_?index)(?:\.[\w-]+)?\.(?:md|markdown|mdown|html?|adoc|asciidoc|org|rst|pandoc|pdc)")


class Hugo(Project):
    generator = "Hugo"
    files = ("{,config/_default/}{hugo,config}.{toml,yaml,yml,json}",)
    dialect = "hugo"
    content_key, content_folder = "contentdir", "content"
    address_key = "**/baseurl"

    def __init__(self, root: Path, file: Path) -> None:
        super().__init__(root, file)
        self._indexes = lru_cache(maxsize=None)(_indexes_in)

    def is_recognised(self) -> bool:
        # A file that cannot be parsed, as after a recording has taken out its secrets, still has its words.
        keys = self.settings or text_of(self.file).lower()
        if self.file.stem == "hugo" or self.file.parent != self.root or "baseurl" in keys:
            return True
        return "base_url" not in keys and "title" in self.settings and (self.root / "content").is_dir()

    def configuration(self) -> list[Path]:
        return [self.file, *(path for path in self._config_folder() if path.stem in ("hugo", "config"))]

    def _config_folder(self) -> list[Path]:
        return [path for name in ("_default", "production") for path in sorted(self.root.glob(f"config/{name}/*"))]

    @cached_property
    def settings(self) -> Settings:
        """Adds the files in config/ that are named after the key that they set, such as languages.fr.toml."""
        merged = dict(super().settings)
        for path in self._config_folder():
            key, _, inner = as_key(path.stem).partition(".")
            if key not in ("hugo", "config"):
                values = {inner: read_settings(path)} if inner else read_settings(path)
                merged[key] = next(iter(tables(merged.get(key))), {}) | values
        return merged

    @cached_property
    def _languages(self) -> Settings:
        return next(iter(tables(self.settings.get("languages"))), {})

    @cached_property
    def _own_folders(self) -> list[tuple[Path, str]]:
        """Returns each folder that a language or a mount adds to the content, with its language if it has one."""
        named = [
            (first_text(each, "contentdir"), language)
            for language, table in self._languages.items()
            for each in tables(table)
        ]
        for mount in tables(setting(self.settings, "module", "mounts")):
            if first_text(mount, "target").startswith("content"):
                languages = texts(mount.get("lang") or setting(mount, "sites", "matrix", "languages")) or [""]
                named += [(first_text(mount, "source"), as_key(language)) for language in languages]
        return [(self.folder(name), language) for name, language in named if name]

    @cached_property
    def content(self) -> list[Path]:
        return [*super().content, *(folder for folder, _ in self._own_folders)]

    def publishes_drafts(self) -> bool:
        return is_on(self.settings.get("builddrafts"))

    def publishes_future(self) -> bool:
        return is_on(self.settings.get("buildfuture"))

    def rules_against(self, page: Page) -> Iterator[str]:
        if page.path.suffix.lower() == ".txt":
            yield "it copies such a file as it is"
        if self._is_in_disabled_language(page):
            yield "its language is disabled"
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
        """Says whether a file is a bundle's index. `index.fr.md` is one only on a site that has that language."""
        is_foreign = _language_in(path) and self._languages and _language_in(path) not in self._languages
        return bool(_INDEX.fullmatch(path.name)) and not is_foreign

    def _is_in_disabled_language(self, page: Page) -> bool:
        """Whether the language of the file's name is disabled or, with none, every language of its folder."""
        disabled = {as_key(name) for text in texts(self.settings.get("disablelanguages")) for name in text.split()}
        disabled |= {name for name, table in self._languages.items() if is_on(setting(table, "disabled"))}
        if (language := _language_in(page.path)) in self._languages:
            return language in disabled
        languages = {language for folder, language in self._own_folders if folder == page.folder}
        return page.folder != self.content[0] and bool(languages) and languages <= disabled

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
        """Returns the fields that the site and the sections above hand down. The nearest wins."""
        headers = [self._indexes(section).get("_index", {}) for section in page.sections]
        values: Settings = {}
        for header in reversed([*headers, self.settings]):
            for cascade in reversed(tables(header.get("cascade"))):
                if _is_target(page, cascade.get("target") or cascade.get("_target")):
                    values |= cascade
        return values


def _language_in(path: Path) -> str:
    return as_key(Path(path.stem).suffix[1:])


def _indexes_in(folder: Path) -> dict[str, Settings]:
    """Returns the front matter of a folder's `index` and `_index`, in the default language if it has one."""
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


RULES = (
    Tags("shortcode", Form.SHORTCODE, raw=Syntax.SHORTCODE, scope=Scope.TEMPLATES),
    Rewrite(
        "figure_shortcode",
        shortcode(r'figure\b[^{}\n]{0,500}?\bsrc="([^"\s]+)"[^{}\n]{0,1000}'),
        r"![](<\1>)",
        raw=Syntax.SHORTCODE,
    ),
    CodeDirective("escaped_shortcode", ESCAPE),
)


DIALECT = Dialect("hugo", RULES, builds_on=("liquid", "pandoc"), generator="hugo")
