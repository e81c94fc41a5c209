"""Generators that are set up in JavaScript. Only settings that are written out as plain text are read."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from auditor.calendar.patterns import is_ignored, matching_glob
from auditor.calendar.projects.project import Page, Project, underscored
from auditor.calendar.projects.settings import (
    first_file,
    is_off,
    is_on,
    read_script,
    read_settings,
    script_texts,
    text_of,
)

_HIDING_KEYS = ("hide", "hidden", "private", "archived", "isdraft")
_SHOWING_KEYS = ("publish", "visible", "ispublished")


class Eleventy(Project):
    generator = "Eleventy"
    files = (".eleventy.*js", "eleventy.config.*")
    builds_readmes = False  # Its input folder may be named on the command line.
    has_schedule = True  # Many a project adds one.

    def rules_against(self, page: Page) -> Iterator[str]:
        for section in page.sections:
            lines = [line.strip() for line in text_of(section / ".eleventyignore").splitlines()]
            if glob := matching_glob(page.path.relative_to(section), filter(None, lines)):
                yield f".eleventyignore has `{glob}`"
        yield from self.listed_in("ignores", page.name, script_texts(self.script, r"ignores\.add"))
        uses_gitignore = not re.search(r"setUseGitIgnore\(\s*false", self.script)
        if uses_gitignore and is_ignored(page.name, text_of(self.root / ".gitignore").splitlines()):
            yield ".gitignore names it"
        inputs = script_texts(self.script, "(?:input|setInputDirectory)")
        if len(inputs) == 1 and not page.path.is_relative_to(self.folder(inputs[0])):
            yield "it lies outside the input folder"
        if is_off(self._permalink(page)):
            yield "its `permalink` is false"

    def _permalink(self, page: Page) -> object:
        """The page's own, or else that of the nearest folder's data file."""
        files = (section / f"{section.name}{kind}.json" for section in page.sections for kind in (".11tydata", ""))
        values = (read_settings(file).get("permalink") for file in files)
        return page.front_matter.get("permalink") or next(filter(None, values), None)


class Docusaurus(Project):
    generator = "Docusaurus"
    files = ("docusaurus.config.*",)

    def may_leave_out(self, page: Page) -> str | None:
        """Any folder may be given to a plugin, so one with another name is no proof either way."""
        usual = ("docs", "blog", "src/pages", "versioned_docs", *script_texts(self.script, "path"))
        is_usual = any(page.path.is_relative_to(self.folder(name)) for name in usual)
        return None if is_usual or self._is_translation(page) else "it lies outside the folders of docs, blog and pages"

    def _is_translation(self, page: Page) -> bool:
        """Docusaurus builds a translated file only if the original exists."""
        return any(
            page.name.is_relative_to(folder := f"i18n/{locale}/docusaurus-plugin-content-{translated}")
            and (self.root / original / page.name.relative_to(folder)).is_file()
            for locale in script_texts(self.script, "locales")
            for translated, original in (("docs/current", "docs"), ("blog", "blog"), ("pages", "src/pages"))
        )

    def rules_against(self, page: Page) -> Iterator[str]:
        globs = script_texts(self.script, "exclude")
        if not globs:  # A list of the project's own replaces this default.
            yield from underscored(page.name.parts)
        for section in page.sections[-2:-1]:
            yield from self.listed_in("exclude", page.path.relative_to(section), globs)
        if page.name.parts[0] == "static":
            yield "it copies static/ as it is"
        if page.name.parts[0] in ("docs", "blog") and self._is_turned_off(page.name.parts[0]):
            yield f"{self.file.name} says `{page.name.parts[0]}: false`"

    def _is_turned_off(self, plugin: str) -> bool:
        is_added_apart = re.search(rf"content-{plugin}|plugins/|blog-?plugin", self.script, re.IGNORECASE)
        return bool(re.search(rf"\b{plugin}\s*:\s*false", self.script)) and not is_added_apart


class RoutedByCode(Project):
    """The site's own code decides which files become pages, and that code is never run."""

    builds_readmes = False
    has_schedule = True  # Most themes add one.

    def may_leave_out(self, page: Page) -> str | None:
        header = page.front_matter
        marks = [key for key in _HIDING_KEYS if is_on(header.get(key))]
        marks += [key for key in _SHOWING_KEYS if is_off(header.get(key))]
        return f"it says `{marks[0]}: {header[marks[0]]}`" if marks else next(underscored([page.path.name]), None)


class NextJs(RoutedByCode):
    generator = "Next.js"
    files = ("next.config.*",)


class Gatsby(RoutedByCode):
    generator = "Gatsby"
    files = ("gatsby-config.*",)


class Nuxt(RoutedByCode):
    generator = "Nuxt"
    files = ("nuxt.config.*",)


class Astro(RoutedByCode):
    generator = "Astro"
    files = ("astro.config.*",)

    @cached_property
    def _globs(self) -> list[str]:
        file = first_file(self.root, "src/content.config.*", "src/content/config.*")
        return script_texts(read_script(file), "pattern")

    def may_leave_out(self, page: Page) -> str | None:
        """A collection's loader decides about a name with an underscore."""
        return next(underscored(page.name.parts), None) or super().may_leave_out(page)

    def rules_against(self, page: Page) -> Iterator[str]:
        if page.name.parts[0] == "public":
            yield "it copies public/ as it is"
        if page.name.is_relative_to("src/pages"):
            yield from underscored(page.name.parts)
        elif all("[^_]" in glob or "[!_]" in glob for glob in self._globs):
            yield from underscored([page.path.name])


class VitePress(Project):
    generator = "VitePress"
    files = (".vitepress/config.*", ".vitepress/config/index.*")

    @cached_property
    def content(self) -> list[Path]:
        return [self.folder(next(iter(script_texts(self.script, "srcDir")), "."))]

    def rules_against(self, page: Page) -> Iterator[str]:
        yield from self.listed_in("srcExclude", page.name, script_texts(self.script, "srcExclude"))
        if re.search(r"\[\w+\]", page.name.as_posix()):
            yield "it is the template of a dynamic route"


class Quartz(Project):
    generator = "Quartz"
    files = ("quartz.config.ts",)

    def may_leave_out(self, page: Page) -> str | None:
        """Another folder than content/ may be named on the command line."""
        return None if page.name.parts[0] == "content" else "it lies outside content/"

    def publishes_drafts(self) -> bool:
        return bool(re.search(r"filters\s*:\s*\[\s*\]", self.script))

    def rules_against(self, page: Page) -> Iterator[str]:
        if page.name.parts[0] != "content":
            if (self.root / "content/index.md").exists():
                yield "it lies outside the content folder"
            return
        name = page.name.relative_to("content")
        if name.suffix != ".md":
            yield "it copies such a file as it is"
        yield from self.listed_in("ignorePatterns", name, script_texts(self.script, "ignorePatterns"))
        if "ExplicitPublish(" in self.script and not is_on(page.front_matter.get("publish")):
            yield "`ExplicitPublish` is on, and it lacks `publish: true`"


class Docsify(Project):
    generator = "Docsify"
    files = ("index.html",)

    def is_recognised(self) -> bool:
        return "$docsify" in text_of(self.file)

    def rules_against(self, page: Page) -> Iterator[str]:
        if page.path.stem in ("_sidebar", "_navbar", "_coverpage", "_404") or page.path == self.file:
            yield "it is a part of every page's frame"
