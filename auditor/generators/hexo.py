"""Hexo, whose tag plugins are written as Liquid's tags are."""

import re
from collections.abc import Iterator
from functools import partial

from markdown_it.rules_block import StateBlock

from auditor.generators.project import Page, Project, underscored
from auditor.generators.settings import Settings, first_text, is_off, is_on, read_settings, texts
from auditor.generators.syntax.lines import find_line, line_range
from auditor.generators.syntax.rules import Dialect, Include, IncludedFile, Rewrite, Structure, When
from auditor.generators.syntax.tags import statement
from auditor.inputs.globs import matching_glob
from auditor.model.syntax import Syntax


class Hexo(Project):
    generator = "Hexo"
    files = ("_config.{yml,yaml}",)
    rank = 1
    dialect = "hexo"
    content_key, content_folder = "source_dir", "source"
    address_key, path_key = "url", "root"

    def is_recognised(self) -> bool:
        own_keys = {"source_dir", "public_dir", "skip_render", "new_post_name", "post_asset_folder"}
        has_layout = (self.root / "source/_posts").is_dir() and "source" not in self.settings
        return (
            bool(own_keys & self.settings.keys()) or has_layout or "hexo" in read_settings(self.root / "package.json")
        )

    def publishes_drafts(self) -> bool:
        return is_on(self.settings.get("render_drafts"))

    def publishes_future(self) -> bool:
        return not is_off(self.settings.get("future"))

    def rules_against(self, page: Page) -> Iterator[str]:
        first, *rest = page.name.parts
        is_post = first in ("_posts", "_drafts")
        if is_post or not matching_glob(page.name, texts(self.settings.get("include"))):
            yield from underscored(rest if is_post else page.name.parts)
        for key in ("skip_render",) if is_post else ("skip_render", "exclude"):
            yield from self.listed_in(key, page.name, texts(self.settings.get(key)))
        yield from self.listed_in("ignore", page.path, texts(self.settings.get("ignore")))


def _code_file(found: re.Match[str], settings: Settings) -> list[IncludedFile]:
    """Returns the file of an `include_code`. Its name comes last, after a caption and the options."""
    options = dict(re.findall(r"\b(from|to):(\d{1,9})", found["arguments"]))
    name = re.sub(r"\b(?:from|to|lang):\S+", "", f"- {found['arguments']}").split()[-1]
    folder = first_text(settings, "code_dir", "downloads/code")
    select = partial(line_range, first=options.get("from", ""), last=options.get("to", ""))
    return [IncludedFile(name, [f"source/{folder}"], select, as_code=True)]


def _keep_fence_in_its_item(state: StateBlock, found: re.Match[str], start: int, end: int) -> bool:
    """Indents a fence's lines as far as their list item, since Hexo takes fences out before it reads lists."""
    if state.blkIndent and (stop := find_line(state, r"^(?P<name>`{3,}|~{3,})$", start + 1, end, found["fence"])):
        for line in range(start + 1, stop):
            state.sCount[line] = max(state.sCount[line], state.blkIndent)
        state.sCount[stop] = state.sCount[start]
    return False


RULES = (
    Structure("ragged_fence", r"(?P<fence>`{3,}+|~{3,}+)[^`\n]*$", _keep_fence_in_its_item, when=When.KNOWN),
    Include(
        "include_code",
        r"^[ \t]*" + statement(r"include[_-]code (?P<arguments>[^{}\n]{1,500})"),
        _code_file,
        works_in_code=False,
    ),
    # Class names may stand before the address. Hexo prints nothing at all for an asset that it cannot find.
    Rewrite(
        "image_tag",
        statement(r"""(?:asset_)?img (?:[\w-]++ ){0,9}?([^\s"'{}<>]{1,500}\.[a-zA-Z]{3,4})(?= |%)[^{}\n]{0,500}"""),
        r"![](<\1>)",
        raw=Syntax.TEMPLATE,
    ),
)

DIALECT = Dialect("hexo", RULES, builds_on=("liquid",), generator="hexo")
