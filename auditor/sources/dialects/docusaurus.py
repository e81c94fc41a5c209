"""Docusaurus, which reads its .md files as MDX too."""

from dataclasses import replace

from auditor.model.syntax import Syntax
from auditor.sources.dialects.rules import CodeDirective, Dialect, Fence, Shown
from auditor.sources.stand_ins import LABEL_HTML

_CONFIG_FILES = [f"docusaurus.config.{suffix}" for suffix in ("js", "ts", "mjs")]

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

DIALECT = Dialect(
    "docusaurus", RULES, builds_on=("mdx",), config_files=dict.fromkeys(_CONFIG_FILES, ""), generator="docusaurus"
)
