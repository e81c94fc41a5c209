"""Pelican. Its header has no fences, and `inputs/front_matter.py` reads that too."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path
from urllib.parse import urlsplit

from auditor.generators.project import Page, Project
from auditor.generators.settings import as_key, is_off, setting, tables, text_of, texts
from auditor.generators.syntax.rules import CodeDirective, Dialect
from auditor.model.syntax import Syntax

# A status as reStructuredText, AsciiDoc and HTML give it.
_STATUS_FIELD = re.compile(r"""(?im)(?:^:status: *|<meta name=.status. content=.)(\w+)""")


class Pelican(Project):
    generator = "Pelican"
    files = ("pelicanconf.py", "publishconf.py")
    dialect = "pelican"
    content_key = "path"
    address_key = "siteurl"
    builds_readmes = False  # It makes no page of a file that has no title.

    def configuration(self) -> list[Path]:
        return [self.root / name for name in self.files]

    @cached_property
    def content(self) -> list[Path]:
        """Without a `PATH`, the folder may be named on the command line, as in `pelican content`."""
        return super().content if self.settings.get(self.content_key) else [self.root, self.folder("content")]

    def publishes_future(self) -> bool:
        return not is_off(self.settings.get("with_future_dates"))

    def previews_draft_at(self, url: str) -> bool:
        saved_as = next(iter(texts(self.settings.get("draft_save_as", "drafts/"))), "")
        folder = saved_as.partition("{")[0]
        return bool(folder) and f"/{folder}" in urlsplit(url).path

    def rules_against(self, page: Page) -> Iterator[str]:
        own = page.front_matter.get("status") or "".join(_STATUS_FIELD.findall(text_of(page.path))[:1])
        if own.lower() == "skip":
            yield "it says `Status: skip`"
        if not own and (status := self._default_status(page).lower()) in ("skip", "draft"):
            yield f"its status is `{status}` by default"
        for pattern in texts(self.settings.get("ignore_files")):
            if any(fnmatchcase(part, pattern) for part in page.name.parts):
                yield f"`IGNORE_FILES` has `{pattern}`"
        if not (self._reads(page, "article", "") or self._reads(page, "page", "pages")):
            yield "it is not among the paths of articles and pages, or is in their excludes"

    def _default_status(self, page: Page) -> str:
        """Returns the status that the settings give to the nearest path, or else to all files."""
        by_path = next(iter(tables(self.settings.get("extra_path_metadata"))), {})
        nearest = (setting(by_path, as_key(each.as_posix()), "status") for each in (page.name, *page.name.parents))
        return str(next(filter(None, nearest), None) or setting(self.settings, "default_metadata", "status") or "")

    def _reads(self, page: Page, kind: str, default: str) -> bool:
        paths = self.settings.get(f"{kind}_paths", [default])
        is_in_paths = not isinstance(paths, list) or any(page.name.is_relative_to(str(each)) for each in paths)
        return is_in_paths and not any(map(page.name.is_relative_to, texts(self.settings.get(f"{kind}_excludes"))))


RULES = (
    # Python-Markdown takes the language from the first line of indented code.
    CodeDirective("language_line", r"\A\n?(?::::|#!)[\w+#-]+(?: +hl_lines=.*)?$", raw=Syntax.DIRECTIVE),
)

DIALECT = Dialect("pelican", RULES, builds_on=("mkdocs",), generator="pelican")
