"""Zola's shortcodes, which are written as calls."""

import re
from dataclasses import replace
from functools import partial

from auditor.model.document import SpanKind
from auditor.model.syntax import Syntax
from auditor.sources.dialects.liquid import DRAWINGS, tag_line
from auditor.sources.dialects.rules import CodeDirective, Context, Dialect, Enclosure, Fence, Fenced, Inline, Shown

_ARGUMENTS = r"""\((?:[^{}"]|"[^"]{0,1000}+"){0,500}\)"""
_shortcode = partial(Inline, verbatim=True, raw=Syntax.SHORTCODE)


def _without_hidden_lines(fenced: Fenced, context: Context) -> Fenced:
    """`hide_lines=1-2 5` hides those lines. They are blanked here, so that the others keep their numbers."""
    listed = re.findall(r"(\d{1,6})(?:-(\d{1,6}))?", fenced.info.partition("hide_lines=")[2].partition(",")[0][:200])
    hidden = [range(int(first), int(last or first) + 1) for first, last in listed]
    lines = enumerate(fenced.text.split("\n"), 1)
    return replace(fenced, text="\n".join("" if any(n in each for each in hidden) else line for n, line in lines))


RULES = (
    Enclosure("zola_drawing", tag_line(rf"(?:{DRAWINGS})(?=\()"), tag_line("end"), Shown.EMBED, raw=Syntax.SHORTCODE),
    Fence("zola_hidden_lines", r".*\bhide_lines=", _without_hidden_lines),
    _shortcode("zola_shortcode", SpanKind.EMBED, rf"\{{\{{\s*\w+{_ARGUMENTS}\s*\}}\}}"),
    _shortcode("zola_frame", SpanKind.SYNTAX, rf"\{{%-?\s*(?:\w+{_ARGUMENTS}|end)\s*-?%\}}"),
    CodeDirective("zola_escape", r"(?<=\{[{%])/\*|\*/(?=[}%]\})"),
)

DIALECT = Dialect(
    "zola", RULES, builds_on=("pandoc",), config_files={"zola.toml": "", "config.toml": "base_url"}, generator="zola"
)
