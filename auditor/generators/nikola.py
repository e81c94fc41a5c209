"""Nikola, whose posts have their fields in comments, Python-Markdown's syntax, and shortcodes like Hugo's."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from auditor.generators.project import Page, Project
from auditor.generators.settings import is_off, is_on, text_of, texts
from auditor.generators.syntax.rules import CodeDirective, Context, Dialect, Rewrite, When
from auditor.generators.syntax.tags import shortcode
from auditor.inputs.dates import parse_date
from auditor.inputs.globs import matching_glob

_FIELD = re.compile(r"^\.\. (\w+): *(.*)", re.MULTILINE)


class Nikola(Project):
    generator = "Nikola"
    files = ("conf.py",)
    dialect = "nikola"
    address_key = "site_url"
    builds_readmes = False

    def is_recognised(self) -> bool:
        return "blog_title" in (self.settings or text_of(self.file).lower())

    def publishes_drafts(self) -> bool:
        return not is_off(self.settings.get("deploy_drafts"))

    def publishes_future(self) -> bool:
        return is_on(self.settings.get("future_is_now")) or is_on(self.settings.get("deploy_future"))

    def reads_as_source(self, page: Page) -> bool:
        return page.path.suffix == ".html" and self._is_listed(page)

    def possible_rule_against(self, page: Page) -> str | None:
        """Names a draft, a private post or a future one. Nikola builds these, but a deployment may leave them out."""
        header = text_of(page.path.with_suffix(".meta")) or text_of(page.path).lstrip().partition("\n\n")[0]
        fields = dict(_FIELD.findall(header)) | dict(page.front_matter)
        if (status := fields.get("status", "").strip()) in ("draft", "private"):
            return f"its status is `{status}`"
        with suppress(ValueError):
            if parse_date(fields.get("date", "")) > datetime.now().astimezone() and not self.publishes_future():
                return "its date is in the future"
        return None

    def rules_against(self, page: Page) -> Iterator[str]:
        if not self._is_listed(page):
            yield "neither `POSTS` nor `PAGES` names it"

    def _is_listed(self, page: Page) -> bool:
        """Says whether a pattern names the file. Each holds in the folders below its own too."""
        posts, pages = self.settings.get("posts"), self.settings.get("pages")
        if not (isinstance(posts, list) and isinstance(pages, list)):
            return True
        patterns = (pattern.rpartition("/") for entry in (*posts, *pages) for pattern in texts(entry)[:1])
        return bool(matching_glob(page.name, (f"{folder}/**/{name}" for folder, _, name in patterns)))


def _as_typed(found: re.Match[str], context: Context) -> str:
    """Keeps Markdown out of the text, and joins each brace to an invisible character so that it opens no tag."""
    return re.sub(r"([^\w\s]|_)", r"\\\1", found[1]).replace("{", "{\N{WORD JOINER}")


RULES = (
    Rewrite("nikola_raw", f"{shortcode('raw')}(.{{1,2000}}?){shortcode('/raw')}", _as_typed, when=When.KNOWN),
    CodeDirective("nikola_raw_in_code", shortcode("/?raw"), when=When.KNOWN),
)

DIALECT = Dialect("nikola", RULES, builds_on=("hugo", "mkdocs"), generator="nikola")
