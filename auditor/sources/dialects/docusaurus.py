"""Docusaurus, which reads its .md files as MDX too."""

from auditor.model.syntax import Syntax
from auditor.sources.dialects.rules import CodeDirective, Dialect, Fence, Shown

_CONFIG_FILES = [f"docusaurus.config.{suffix}" for suffix in ("js", "ts", "mjs")]

RULES = (
    Fence("mdx_code_block", "mdx-code-block", Shown.MARKDOWN),
    CodeDirective(
        "magic_comment",
        r"(?://|#|<!--|\{?/\*) *(?:highlight-(?:next-line|line|start|end)|This will error).*",
        raw=Syntax.DIRECTIVE,
    ),
)

DIALECT = Dialect(
    "docusaurus", RULES, builds_on=("mdx",), config_files=dict.fromkeys(_CONFIG_FILES, ""), generator="docusaurus"
)
