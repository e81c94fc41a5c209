"""Obsidian's notes, as Quartz and Obsidian Publish show them."""

import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from auditor.generators.project import Page, Project
from auditor.generators.settings import is_off, is_on, script_texts, setting, tables, texts
from auditor.generators.syntax.rules import Context, Dialect, Enclosure, Fence, Inline, LineMarker, Rewrite, Shown, When
from auditor.model.document import SpanKind
from auditor.model.syntax import Syntax


class Obsidian(Project):
    generator = "Obsidian"
    hints = (".obsidian/app.json",)
    dialect = "obsidian"
    builds_readmes = False
    has_schedule = True  # A vault does not say what publishes it.


class Quartz(Project):
    generator = "Quartz"
    files = ("quartz.config.{yaml,ts,default.yaml}",)  # Quartz 4 has the script, and Quartz 5 the others.
    dialect = "obsidian"
    address_key = "**/baseurl"

    def configuration(self) -> list[Path]:
        return [self.file] if self.file.suffix == ".ts" else [self.root / "quartz.config.default.yaml", self.file]

    def _plugin_is_enabled(self, name: str) -> bool | None:
        """Returns None if the YAML does not list the plugin."""
        entries = (each for each in tables(self.settings.get("plugins")) if name in str(each.get("source")))
        return next((not is_off(each.get("enabled")) for each in entries), None)

    def possible_rule_against(self, page: Page) -> str | None:
        """Names a page outside content/, which is built only if its folder is given on the command line."""
        return None if page.name.parts[0] == "content" else "it lies outside content/"

    def publishes_drafts(self) -> bool:
        if self.file.suffix == ".ts":
            return bool(re.search(r"filters\s*:\s*\[\s*\]", self.script))
        drafts = setting(self.settings, "configuration", "drafts")
        is_filter_off = is_off(setting(drafts, "enabled")) or self._plugin_is_enabled("remove-draft") is False
        return is_filter_off or is_on(setting(drafts, "publish"))

    def rules_against(self, page: Page) -> Iterator[str]:
        if page.name.parts[0] != "content":
            if (self.root / "content/index.md").exists():
                yield "it lies outside the content folder"
            return
        name = page.name.relative_to("content")
        if name.suffix != ".md":
            yield "it copies such a file as it is"
        patterns = texts(setting(self.settings, "configuration", "ignorepatterns"))
        yield from self.listed_in("ignorePatterns", name, patterns or script_texts(self.script, "ignorePatterns"))
        is_explicit = "ExplicitPublish(" in self.script or self._plugin_is_enabled("explicit-publish")
        if is_explicit and not is_on(page.front_matter.get("publish")):
            yield "`ExplicitPublish` is on, and it lacks `publish: true`"


# "%%" is also R's remainder, a notebook's magic, Hashnode's embed and a merge tag.
_NOTE = r"%%(?<![\w%]%%)(?<!\b\w %%)(?!\[|\w{1,30}%%)((?:[^%]|%(?!%)){1,2000}+)(?<!\b\w )%%"
_PAGE = r"[^\W\d][^\[\]|,\"$\n]{0,200}+"
_PICTURE = r"!\[\[([^\[\]|#\n]{1,300}\.(?i:png|jpe?g|gif|webp|avif|svg))(?:\\?[|#][^\[\]\n]{0,300})?\]\]"


def _as_image(found: re.Match[str], context: Context) -> str:
    return f'<img src="{quote(found[1].strip())}">'


def _as_comment(found: re.Match[str], context: Context) -> str:
    return f"<!-- {found[1].replace('>', ' ').replace('--', ' ')} -->"


RULES = (
    Enclosure("private_lines", r"%%(?= |$)(?!.*%%)", r"%%$", Shown.COMMENT, when=When.UNLESS_ANOTHER),
    Rewrite("private_note", _NOTE, _as_comment, when=When.KNOWN),
    Rewrite("private_last_words", rf"(?m){_NOTE}(?=[ \t]*$)", _as_comment, when=When.UNLESS_ANOTHER),
    Fence("admonition_plugin", r"ad-\w+", Shown.MARKDOWN),
    Fence("query_fence", r"(?:dataview|dataviewjs|query|tasks)$", Shown.GENERATED, when=When.KNOWN),
    Rewrite("embedded_picture", _PICTURE, _as_image, raw=Syntax.INCLUDE),
    Inline("embedded_note", SpanKind.EMBED, r"!\[\[[^\]]{1,300}+\]\]", verbatim=True, raw=Syntax.INCLUDE),
    # Of "[[folder/Page|its alias]]" only the alias is shown, and of "[[folder/Page#Part]]" perhaps only the end.
    Inline(
        "aliased_wiki_link",
        SpanKind.SYNTAX,
        rf"(?<!\w)\[\[(?:{_PAGE}|[#\d][^\[\]|\n]{{1,200}}+)\|(?=[^\[\]]{{1,200}}+\]\])",
        raw=Syntax.LINK,
    ),
    Inline("wiki_link_to_heading", SpanKind.SYNTAX, rf"(?<!\w)\[\[(?={_PAGE}\]\])[^\[\]]{{1,200}}#", raw=Syntax.LINK),
    Inline("wiki_link_folder", SpanKind.SYNTAX, rf"(?<!\w)\[\[(?={_PAGE}\]\])[^\[\]]{{1,200}}/", raw=Syntax.LINK),
    # Elsewhere, double brackets around a comma or a quotation mark are an array.
    Inline("any_wiki_link", SpanKind.SYNTAX, r"\[\[[^\[\]\n]{1,400}[|#/](?=[^\[\]]{1,200}+\]\])", when=When.KNOWN),
    LineMarker("block_id", r"\^[a-z0-9-]{4,20}", when=When.UNLESS_ANOTHER),
    Rewrite("trailing_block_id", r" \^[a-z0-9-]{4,20}$", "", raw=Syntax.ATTRIBUTES, when=When.KNOWN),
)


DIALECT = Dialect("obsidian", RULES, builds_on=("pandoc",), generator="quartz")
