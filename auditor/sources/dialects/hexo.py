"""Hexo, whose tag plugins are written as Liquid's tags are."""

import re
from functools import partial

from markdown_it.rules_block import StateBlock

from auditor.model.document import SpanKind
from auditor.model.syntax import Syntax
from auditor.sources.dialects.excerpts import line_range
from auditor.sources.dialects.rules import Dialect, Include, IncludedFile, Inline, Rewrite, Structure, When
from auditor.sources.markdown.lines import find_line
from auditor.sources.project import Project


def _code_file(found: re.Match[str], project: Project) -> list[IncludedFile]:
    """The file's name comes last, after a caption and the options."""
    options = dict(re.findall(r"\b(from|to):(\d{1,9})", found["arguments"]))
    name = re.sub(r"\b(?:from|to|lang):\S+", "", f"- {found['arguments']}").split()[-1]
    folder = re.search(r"""(?m)^code_dir: *["']?([\w./-]+)""", project.settings)
    select = partial(line_range, first=options.get("from", ""), last=options.get("to", ""))
    return [IncludedFile(name, [f"source/{folder[1] if folder else 'downloads/code'}"], select, as_code=True)]


def _keep_fence_in_its_item(state: StateBlock, found: re.Match[str], start: int, end: int) -> bool:
    """Hexo takes fences out before it reads lists, so a line that is indented less ends neither code nor item."""
    if state.blkIndent and (stop := find_line(state, r"^(?P<name>`{3,}|~{3,})$", start + 1, end, found["fence"])):
        for line in range(start + 1, stop):
            state.sCount[line] = max(state.sCount[line], state.blkIndent)
        state.sCount[stop] = state.sCount[start]
    return False


RULES = (
    Structure("ragged_fence", r"(?P<fence>`{3,}+|~{3,}+)[^`\n]*$", _keep_fence_in_its_item, when=When.KNOWN),
    Include(
        "include_code", r"^[ \t]*\{% *include[_-]code (?P<arguments>[^{}\n]{1,500})%\}", _code_file, works_in_code=False
    ),
    # Class names may stand before the address. Hexo prints nothing at all for an asset that it cannot find.
    Rewrite(
        "image_tag",
        r"""\{% *(?:asset_)?img (?:[\w-]++ ){0,9}?([^\s"'{}<>]{1,500}\.[a-zA-Z]{3,4})(?= |%)[^{}\n]{0,500}%\}""",
        r"![](<\1>)",
        raw=Syntax.TEMPLATE,
    ),
    Inline(
        "hexo_frame",
        SpanKind.SYNTAX,
        r"\{%-?\s*(?:blockquote|quote|pullquote|tabs|folding|centerquote|cq)\b[^{}]{0,500}?%\}",
        verbatim=True,
        raw=Syntax.TEMPLATE,
    ),
)

DIALECT = Dialect(
    "hexo",
    RULES,
    builds_on=("liquid",),
    config_files={"_config.yml": r"(?i)hexo|new_post_name|public_dir|post_asset_folder|source_dir"},
    generator="hexo",
)
