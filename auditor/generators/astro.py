"""Astro, its theme Starlight, and Expressive Code, which draws that theme's code blocks."""

from collections.abc import Iterator
from functools import cached_property

from auditor.generators.frameworks import RoutedByCode
from auditor.generators.project import Page, underscored
from auditor.generators.settings import SCRIPT, first_file, read_script, script_texts
from auditor.generators.syntax.rules import CodeDirective, Dialect


class Astro(RoutedByCode):
    generator = "Astro"
    files = (f"astro.config.{SCRIPT}",)
    dialect = "starlight"
    address_key, path_key = "site", "base"

    @cached_property
    def _globs(self) -> list[str]:
        file = first_file(self.root, "src/content.config.*", "src/content/config.*")
        return script_texts(read_script(file), "pattern")

    def possible_rule_against(self, page: Page) -> str | None:
        """Adds a name with an underscore, which a collection's loader may or may not leave out."""
        return next(underscored(page.name.parts), None) or super().possible_rule_against(page)

    def rules_against(self, page: Page) -> Iterator[str]:
        if page.name.parts[0] == "public":
            yield "it copies public/ as it is"
        if page.name.is_relative_to("src/pages"):
            yield from underscored(page.name.parts)
        elif all("[^_]" in glob or "[!_]" in glob for glob in self._globs):
            yield from underscored([page.path.name])


_FILE_NAME = r"(?P<caption>(?=\S*[./])[\w@~$./\\\[\]()+:-]{2,200}+)"

RULES = (
    # A comment that is only a file's name becomes the block's caption.
    CodeDirective(
        "file_name_comment", rf"^[ \t]*+(?://|#(?!!)|<!--|/\*) *(?:[^\W\d][\w ]{{0,20}}: +)?{_FILE_NAME} *(?:-->|\*/)?$"
    ),
    CodeDirective("diff_sign", r"^[+-](?![+-])", info="diff.*lang="),
)

DIALECT = Dialect("starlight", RULES, builds_on=("pandoc", "jsx"), generator="starlight|astro")
