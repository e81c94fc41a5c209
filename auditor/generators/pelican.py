"""Pelican. Its header has no fences, and `front_matter.py` reads that too."""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path
from urllib.parse import urlsplit

from auditor.generators.project import Page, Project
from auditor.generators.settings import is_off, setting, texts
from auditor.generators.syntax.rules import CodeDirective, Dialect
from auditor.model.syntax import Syntax


class Pelican(Project):
    generator = "Pelican"
    files = ("pelicanconf.py", "publishconf.py")
    dialect = "pelican"
    address_key = "siteurl"
    builds_readmes = False  # It makes no page of a file that has no title.

    def configuration(self) -> list[Path]:
        return [self.root / name for name in self.files]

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


RULES = (
    # Python-Markdown takes the language from the first line of indented code.
    CodeDirective("language_line", r"\A\n?(?::::|#!)[\w+#-]+(?: +hl_lines=.*)?$", raw=Syntax.DIRECTIVE),
)

DIALECT = Dialect("pelican", RULES, builds_on=("mkdocs",), generator="pelican")
