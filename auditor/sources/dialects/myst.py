"""MyST, the Markdown of Sphinx and Jupyter Book."""

import re
from dataclasses import replace
from functools import partial

from auditor.model.syntax import Syntax
from auditor.sources.dialects.rules import Context, Dialect, Fence, Fenced, Marker, Rewrite, Shown, When
from auditor.sources.markdown.lines import generated

_PROSE = (
    "note|tip|hint|warning|caution|important|admonition|attention|danger|error|seealso"
    "|dropdown|margin|sidebar|epigraph|tab-set|tab-item|grid|grid-item-card|card"
)
_OPTIONS = re.compile(r"\A(?:(?::[\w-]+:.*\n)++|---\n(?:.*\n){0,50}?---\n)")


def _without_options(shown: Shown, fenced: Fenced, context: Context) -> Fenced:
    options = "".join(_OPTIONS.findall(fenced.text))
    is_cell = fenced.info.startswith("{code-cell}")
    text = "\n" * options.count("\n") + fenced.text[len(options) :]
    return replace(fenced, text=text, shown=shown, has_output=is_cell, is_optional=is_cell and "remove-" in options)


def _role(found: re.Match[str], context: Context) -> str:
    return generated(found[0].replace("`", " "))


RULES = (
    Fence("prose_directive", rf"\{{(?:{_PROSE})\}}", partial(_without_options, Shown.MARKDOWN)),
    Fence("code_directive", r"\{(?:code|code-block|code-cell|sourcecode)\}", partial(_without_options, Shown.CODE)),
    Fence(
        "other_directive",
        r"\{(?:toctree|tableofcontents|contents|bibliography|eval-rst|figure|image|include|literalinclude|list-table|csv-table|raw|index|glue:\w+)\}",
        Shown.GENERATED,
    ),
    Marker("myst_target", r"\([\w:.-]{1,100}\)=", raw=Syntax.DIRECTIVE),
    Marker("myst_comment", r"%(?!%).*", when=When.KNOWN),
    Rewrite(
        "myst_role",
        r"\{(?:ref|doc|numref|eq|term|math|cite|abbr|download|sub|sup|func|class|meth|mod|py)(?::\w+)?\}`[^`]+`",
        _role,
        of_code=True,
    ),
)

DIALECT = Dialect(
    "myst",
    RULES,
    builds_on=("pandoc",),
    config_files={"myst.yml": "", "_toc.yml": "", "conf.py": "myst"},
    generator="docutils|mystmd",
)
