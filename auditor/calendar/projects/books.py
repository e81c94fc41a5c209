"""MkDocs, mdBook, Quarto, Sphinx and Jupyter Book."""

import os
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path, PurePath
from urllib.parse import unquote

from auditor.calendar.patterns import is_ignored, matching_glob
from auditor.calendar.projects.project import Page, Project, underscored
from auditor.calendar.projects.settings import (
    Settings,
    all_texts,
    first_file,
    is_off,
    read_settings,
    setting,
    tables,
    text_of,
    texts,
)

_SPHINX_READERS = {".md": r"myst|m2r|commonmark|mdinclude|source_parsers|\.md\b", ".ipynb": r"nbsphinx|myst_nb"}


class MkDocs(Project):
    generator = "MkDocs"
    files = ("mkdocs.y*ml",)

    @cached_property
    def settings(self) -> Settings:
        own = read_settings(self.file)
        parent = next(iter(texts(own.get("inherit"))), None)
        return (read_settings(self.root / parent) if parent else {}) | own

    @cached_property
    def content(self) -> list[Path]:
        return [self.folder_in("docs_dir", default="docs")]

    def publishes_future(self) -> bool:
        return "draft_if_future_date" not in text_of(self.file)  # A setting of Material's blog.

    def rules_against(self, page: Page) -> Iterator[str]:
        if page.path.suffix.lower() in (".txt", ".html", ".htm"):
            yield "it copies such a file as it is"
        excluded = self._lines("exclude_docs")
        if is_ignored(page.name, excluded):
            yield f"`exclude_docs` in {self.file.name} names it"
        if is_ignored(page.name, ["/templates/", *excluded]):
            yield "it leaves out templates/"
        if is_ignored(page.name, self._lines("draft_docs")):
            yield f"`draft_docs` in {self.file.name} names it"
        if page.path.name == "README.md" and page.path.with_name("index.md").exists():
            yield "index.md takes its place"

    def _lines(self, key: str) -> list[str]:
        return [line for text in texts(self.settings.get(key)) for line in text.splitlines()]


class MdBook(Project):
    generator = "mdBook"
    files = ("book.toml",)

    @cached_property
    def content(self) -> list[Path]:
        return [self.folder_in("book", "src", default="src")]

    @cached_property
    def _chapters(self) -> set[PurePath]:
        summary = re.sub(r"<!--(?s:.*?)-->", "", text_of(self.content[0] / "SUMMARY.md"))
        targets = re.findall(r"\]\(\s*(?:<([^>\n]+)>|((?:[^()\s]|\([^()\s]*\))+))|^ *\[.+\]: *(\S+)", summary, re.M)
        return {PurePath(os.path.normpath(unquote("".join(target)))) for target in targets}

    def rules_against(self, page: Page) -> Iterator[str]:
        if page.name == PurePath("SUMMARY.md"):
            yield "it is the table of contents"
        if self._chapters and page.name not in self._chapters:
            yield "SUMMARY.md does not list it"


class Quarto(Project):
    generator = "Quarto"
    files = ("_quarto.y*ml",)
    builds_readmes = False

    def publishes_drafts(self) -> bool:
        return setting(self.settings, "website", "draft_mode") in ("visible", "unlinked")

    @cached_property
    def _variants(self) -> list[Settings]:
        """A profile may add chapters or targets, and any one of them may be what was built."""
        return [self.settings, *map(read_settings, sorted(self.root.glob("_quarto-*.y*ml")))]

    def rules_against(self, page: Page) -> Iterator[str]:
        books = [each["book"] for each in self._variants if setting(each, "book", "chapters")]
        if books:
            if page.name not in map(PurePath, all_texts(books)) and page.path.stem != "404":
                yield f"the book's `chapters` in {self.file.name} do not list it"
            return
        targets = [glob for each in self._variants for glob in texts(setting(each, "project", "render"))]
        if page.name in map(PurePath, targets):
            return
        yield from underscored(page.name.parts)
        if page.path.stem.lower() == "readme":
            yield "it renders no README"
        wanted = [glob for glob in targets if not glob.startswith("!")]
        unwanted = [glob[1:] for glob in targets if glob.startswith("!")]
        if matching_glob(page.name, map(_at_any_depth, unwanted)):
            yield f"`render` in {self.file.name} leaves it out"
        if wanted and not matching_glob(page.name, map(_at_any_depth, wanted)):
            yield f"`render` in {self.file.name} does not list it"
        drafts = texts(setting(self.settings, "website", "drafts"))
        if not self.publishes_drafts():
            yield from self.listed_in("drafts", page.name, drafts)


def _at_any_depth(glob: str) -> str:
    return glob if glob.startswith(("/", "./")) else f"**/{glob}"


class Sphinx(Project):
    generator = "Sphinx"
    files = ("conf.py",)
    builds_readmes = False  # Which suffixes it reads depends on its extensions.

    def is_recognised(self) -> bool:
        return not self.settings.keys().isdisjoint(("project", "extensions", "exclude_patterns", "html_theme"))

    def rules_against(self, page: Page) -> Iterator[str]:
        for key in ("exclude_patterns", "templates_path", "html_static_path", "html_extra_path"):
            # Its `**` passes slashes even inside a name, as in `**.ipynb`.
            globs = [re.sub(r"\*\*(?=[^/])", "**/*", glob) for glob in texts(self.settings.get(key))]
            yield from self.listed_in(key, page.name, globs)
        readers = _SPHINX_READERS.get(page.path.suffix)
        if readers and isinstance(self.settings.get("extensions"), list) and not re.search(readers, self._code):
            yield f"no extension in conf.py reads {page.path.suffix} files"

    def reads_as_source(self, page: Page) -> bool:
        suffixes = self.settings.get("source_suffix")
        return page.path.suffix in (suffixes if isinstance(suffixes, dict) else texts(suffixes))

    @cached_property
    def _code(self) -> str:
        return re.sub(r"(?m)^\s*#.*", "", text_of(self.file))


class JupyterBook(Project):
    generator = "Jupyter Book"
    files = ("_toc.yml", "myst.yml")

    def may_leave_out(self, page: Page) -> str | None:
        return None if self._lists(page) else f"{self.file.name} does not list it"

    def rules_against(self, page: Page) -> Iterator[str]:
        options = read_settings(first_file(self.root, "_config.yml"))
        if glob := matching_glob(page.name, texts(options.get("exclude_patterns"))):
            yield f"`exclude_patterns` in _config.yml has `{glob}`"
        yield from self.listed_in("exclude", page.name, texts(setting(self.settings, "project", "exclude")))
        # The first version builds every file unless it is told otherwise, and the second only those of its contents.
        only_listed = options.get("only_build_toc_files") or tables(setting(self.settings, "project", "toc"))
        if only_listed and not is_off(only_listed) and not self._lists(page):
            yield f"{self.file.name} does not list it"

    def _lists(self, page: Page) -> bool:
        entries = list(all_texts(self.settings))
        return any(matching_glob(name, entries) for name in (page.name, page.name.with_suffix("")))
