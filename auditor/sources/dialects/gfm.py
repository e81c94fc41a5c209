"""GitHub Flavored Markdown, and the additions that most generators have copied from GitHub and GitLab."""

from auditor.model.document import SpanKind
from auditor.model.syntax import Syntax
from auditor.sources.dialects.rules import Dialect, Fence, Inline, Shown

RULES = (
    Fence("diagram_fence", r"\{?(?:mermaid|plantuml|graphviz|goat|geojson|topojson|stl|vega-lite)\b", Shown.DIAGRAM),
    Inline("footnote_mark", SpanKind.SYNTAX, r"\[\^[^\]\s]{1,100}+\]"),
    Inline("contents_marker", SpanKind.SYNTAX, r"^\[\[?_?(?i:toc)_?\]\]?$", raw=Syntax.DIRECTIVE),
    Inline("contents_marker_in_text", SpanKind.SYNTAX, r"\[\[?_?(?i:toc)_?\]\]?"),
    Inline("alert_label", SpanKind.SYNTAX, r"^\[![^\W\d_][\w|-]{2,30}\]", raw=Syntax.ADMONITION),
    Inline("task_box", SpanKind.SYNTAX, r"^\[[xX]\]"),
)

DIALECT = Dialect("gfm", RULES, builds_on=("maths",))
