"""Zola, whose shortcodes are written as calls."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fnmatch import fnmatchcase

from auditor.generators.project import Page, Project
from auditor.generators.settings import is_off, is_on, read_header, text_of, texts
from auditor.generators.syntax.rules import CodeDirective, Context, Dialect, Fence, Fenced, Tags
from auditor.generators.syntax.tags import ESCAPE, Form
from auditor.inputs.globs import alternatives
from auditor.model.syntax import Syntax


class Zola(Project):
    generator = "Zola"
    files = ("zola.toml", "config.toml")
    dialect = "zola"
    content_folder = "content"
    address_key = "base_url"
    builds_readmes = False

    def is_recognised(self) -> bool:
        return self.file.stem == "zola" or "base_url" in (self.settings or text_of(self.file))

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


def _without_hidden_lines(fenced: Fenced, context: Context) -> Fenced:
    """Blanks the lines that `hide_lines=1-2 5` names, so that the others keep their numbers."""
    listed = re.findall(r"(\d{1,6})(?:-(\d{1,6}))?", fenced.info.partition("hide_lines=")[2].partition(",")[0][:200])
    hidden = [range(int(first), int(last or first) + 1) for first, last in listed]
    lines = enumerate(fenced.text.split("\n"), 1)
    return replace(fenced, text="\n".join("" if any(n in each for each in hidden) else line for n, line in lines))


RULES = (
    Fence("zola_hidden_lines", r".*\bhide_lines=", _without_hidden_lines),
    Tags("zola_shortcode", Form.CALL | Form.STATEMENT, sure=r"\W*(?:\w+\(|end\W*$)", raw=Syntax.SHORTCODE),
    CodeDirective("zola_escape", ESCAPE),
)

DIALECT = Dialect("zola", RULES, builds_on=("pandoc",), generator="zola")
