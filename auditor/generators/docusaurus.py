"""Docusaurus, which reads its .md files as MDX too."""

import re
from collections.abc import Iterator
from dataclasses import replace

from auditor.generators.project import Page, Project, underscored
from auditor.generators.settings import SCRIPT, script_texts
from auditor.generators.syntax.rules import CodeDirective, Dialect, Fence, Shown
from auditor.markup.stand_ins import LABEL_HTML
from auditor.model.syntax import Syntax


class Docusaurus(Project):
    generator = "Docusaurus"
    files = (f"docusaurus.config.{SCRIPT}",)
    dialect = "docusaurus"
    address_key, path_key = "url", "baseurl"

    def possible_rule_against(self, page: Page) -> str | None:
        """Names a page outside the usual folders, which is built only if a plugin is given its folder."""
        usual = ("docs", "blog", "src/pages", "versioned_docs", *script_texts(self.script, "path"))
        is_usual = any(page.path.is_relative_to(self.folder(name)) for name in usual)
        return None if is_usual or self._is_translation(page) else "it lies outside the folders of docs, blog and pages"

    def _is_translation(self, page: Page) -> bool:
        """Whether it translates a file that exists, without which Docusaurus does not build it."""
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


RULES = (
    Fence("mdx_code_block", "mdx-code-block", Shown.MARKDOWN),
    # A plugin adds tabs that say the same for other package managers.
    Fence("npm_to_yarn", r"\w+ +npm2yarn\b", lambda fenced, _: replace(fenced, title=LABEL_HTML, has_output=True)),
    CodeDirective(
        "magic_comment",
        r"(?://|#|<!--|\{?/\*) *(?:highlight-(?:next-line|line|start|end)|This will error).*",
        raw=Syntax.DIRECTIVE,
    ),
)

DIALECT = Dialect("docusaurus", RULES, builds_on=("mdx",), generator="docusaurus")
