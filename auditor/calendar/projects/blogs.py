"""Jekyll, Hexo, Pelican and Zola."""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path
from urllib.parse import urlsplit

from auditor.calendar.patterns import alternatives, matching_glob
from auditor.calendar.projects.project import Page, Project, underscored
from auditor.calendar.projects.settings import (
    Settings,
    is_off,
    is_on,
    read_header,
    read_settings,
    setting,
    tables,
    text_of,
    texts,
)


class Jekyll(Project):
    generator = "Jekyll"
    files = ("_config.y*ml", "_config.toml")

    @cached_property
    def content(self) -> list[Path]:
        return [self.folder_in("source", default=".")]

    def publishes_drafts(self) -> bool:
        return is_on(self.settings.get("show_drafts")) or is_on(self.settings.get("unpublished"))

    def publishes_future(self) -> bool:
        return is_on(self.settings.get("future"))

    def may_leave_out(self, page: Page) -> str | None:
        """A file with no front matter is copied as it is, except by a plugin that GitHub Pages has."""
        is_converted = "_posts" in page.name.parts or text_of(page.path).startswith("---")
        return None if is_converted else "it has no front matter"

    def rules_against(self, page: Page) -> Iterator[str]:
        included = texts(self.settings.get("include"))
        name = page.name.as_posix()
        if not any(_jekyll_matches(name, each) or _jekyll_matches(page.path.name, each) for each in included):
            for pattern in texts(self.settings.get("exclude")):
                if _jekyll_matches(name, pattern):
                    yield f"`exclude` in {self.file.name} has `{pattern}`"
        collections = self._collections()
        known = {"_posts", "_drafts", *included, *collections}
        parts = page.name.parts
        if "_posts" in parts:  # An underscore hides a folder right below _posts, but not a deeper one.
            parts = parts[: parts.index("_posts") + 2]
        yield from underscored(part for part in parts if part not in known)
        for part in parts:
            if part in collections and part != "_posts" and not is_on(setting(collections[part], "output")):
                yield f"the collection {part} lacks `output: true`"
        is_in_collection = not {"_posts", *collections}.isdisjoint(parts)  # Other pages ignore this default.
        if is_in_collection and "published" not in page.front_matter and is_off(self._default(name, "published")):
            yield f"`defaults` in {self.file.name} says `published: false`"

    def _collections(self) -> Settings:
        """By their folders' names. The settings' keys have lost their hyphens and capitals."""
        written = self.settings.get("collections")
        by_key = written if isinstance(written, dict) else dict.fromkeys(texts(written))
        home = self.content[0] / next(iter(texts(self.settings.get("collections_dir"))), "")
        folders = {path.name[1:].lower().replace("-", "_"): path.name for path in home.glob("_*")}
        return {folders.get(key, f"_{key}"): options for key, options in by_key.items()}

    def _default(self, name: str, key: str) -> object:
        """The value of the default with the longest path. One for a type of page could go either way."""
        found = {}
        for default in tables(self.settings.get("defaults")):
            path, value = str(setting(default, "scope", "path") or ""), setting(default, "values", key)
            if value and _jekyll_matches(name, path):
                found[path] = None if setting(default, "scope", "type") else value
        return found[max(found, key=len)] if found else None


def _jekyll_matches(name: str, pattern: str) -> bool:
    pattern = pattern.lstrip("/")
    return name.startswith(pattern) or fnmatchcase(name, pattern)


class Hexo(Project):
    generator = "Hexo"
    files = ("_config.y*ml",)

    def is_recognised(self) -> bool:
        has_own_keys = not self.settings.keys().isdisjoint(("source_dir", "public_dir", "skip_render", "new_post_name"))
        has_layout = (self.root / "source/_posts").is_dir() and "source" not in self.settings
        return has_own_keys or has_layout or "hexo" in read_settings(self.root / "package.json")

    @cached_property
    def content(self) -> list[Path]:
        return [self.folder_in("source_dir", default="source")]

    def publishes_drafts(self) -> bool:
        return is_on(self.settings.get("render_drafts"))

    def publishes_future(self) -> bool:
        return not is_off(self.settings.get("future"))

    def rules_against(self, page: Page) -> Iterator[str]:
        first, *rest = page.name.parts
        is_post = first in ("_posts", "_drafts")
        if is_post or not matching_glob(page.name, texts(self.settings.get("include"))):
            yield from underscored(rest if is_post else page.name.parts)
        for key in ("skip_render",) if is_post else ("skip_render", "exclude"):
            yield from self.listed_in(key, page.name, texts(self.settings.get(key)))
        yield from self.listed_in("ignore", page.path, texts(self.settings.get("ignore")))


class Pelican(Project):
    generator = "Pelican"
    files = ("pelicanconf.py",)
    builds_readmes = False  # It makes no page of a file that has no title.

    @cached_property
    def settings(self) -> Settings:
        return read_settings(self.file) | read_settings(self.root / "publishconf.py")

    @cached_property
    def content(self) -> list[Path]:
        return [self.folder_in("path", default=".")]

    def publishes_future(self) -> bool:
        return not is_off(self.settings.get("with_future_dates"))

    def previews_draft_at(self, url: str) -> bool:
        saved_as = next(iter(texts(self.settings.get("draft_save_as", "drafts/"))), "")
        folder = saved_as.partition("{")[0]
        return bool(folder) and f"/{folder}" in urlsplit(url).path

    def rules_against(self, page: Page) -> Iterator[str]:
        if page.front_matter.get("status", "").lower() == "skip":
            yield "it says `Status: skip`"
        if "status" not in page.front_matter and setting(self.settings, "default_metadata", "status") == "skip":
            yield "`DEFAULT_METADATA` says `status: skip`"
        for pattern in texts(self.settings.get("ignore_files")):
            if any(fnmatchcase(part, pattern) for part in page.name.parts):
                yield f"`IGNORE_FILES` has `{pattern}`"
        if not (self._reads(page, "article", "") or self._reads(page, "page", "pages")):
            yield "it is not among the paths of articles and pages, or is in their excludes"

    def _reads(self, page: Page, kind: str, default: str) -> bool:
        paths = self.settings.get(f"{kind}_paths", [default])
        is_in_paths = not isinstance(paths, list) or any(page.name.is_relative_to(str(each)) for each in paths)
        return is_in_paths and not any(map(page.name.is_relative_to, texts(self.settings.get(f"{kind}_excludes"))))


class Zola(Project):
    generator = "Zola"
    files = ("zola.toml", "config.toml")
    builds_readmes = False

    def is_recognised(self) -> bool:
        return "base_url" in self.settings

    @cached_property
    def content(self) -> list[Path]:
        return [self.folder("content")]

    def rules_against(self, page: Page) -> Iterator[str]:
        if is_off(page.front_matter.get("render")):
            yield "it says `render = false`"
        for pattern in texts(self.settings.get("ignored_content")):
            # Zola matches the whole path, and lets `*` pass a slash.
            if any(fnmatchcase(page.path.as_posix(), each) for each in alternatives(pattern)):
                yield f"`ignored_content` in {self.file.name} has `{pattern}`"
        for section in page.sections:
            index = section / "_index.md"
            if index != page.path and is_on(read_header(index).get("draft")):
                yield f"the section {section.name}/ is a draft"
