"""Eleventy, which runs each post through Liquid or Nunjucks."""

import re
from collections.abc import Iterator

from auditor.generators.project import Page, Project
from auditor.generators.settings import SCRIPT, is_off, is_on, script_texts, text_of
from auditor.generators.syntax.rules import Dialect, Include, IncludedFile, Scope, Tags, When
from auditor.generators.syntax.tags import Form, statement
from auditor.inputs.globs import is_ignored, matching_glob
from auditor.model.syntax import Syntax

_FOLDER_DATA = ("{}.11tydata.json", "{}.json")


class Eleventy(Project):
    generator = "Eleventy"
    files = (f"{{.eleventy,eleventy.config}}.{SCRIPT}",)
    dialect = "eleventy"
    path_key = "pathprefix"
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
        if is_off(page.inherited("permalink", *_FOLDER_DATA)):
            yield "its `permalink` is false"

    def possible_rule_against(self, page: Page) -> str | None:
        """Names a draft by its folder's data. Eleventy itself knows no drafts, but most projects add them."""
        is_draft = "draft" not in page.front_matter and is_on(page.inherited("draft", *_FOLDER_DATA))
        return "its folder's data makes it a draft" if is_draft else None


RULES = (
    # Only Markdown is part of the post. Other files in `_includes` belong to the theme.
    Include(
        "quoted_include",
        statement(r"""(?:include|render)\s+["'](?P<name>[\w./-]{1,300}\.md)["']"""),
        lambda found, _: [IncludedFile(found["name"], None if found["name"][0] == "." else ["_includes"])],
    ),
    Tags("template_variable", Form.OUTPUT | Form.COMMENT, raw=Syntax.TEMPLATE, when=When.KNOWN, scope=Scope.TEMPLATES),
)

DIALECT = Dialect("eleventy", RULES, builds_on=("liquid",), generator="eleventy", has_indented_code=False)
