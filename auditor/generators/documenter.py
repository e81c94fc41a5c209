"""Documenter, for Julia. Its links and fences start with "@" and mean nothing else, so no project need be known."""

from dataclasses import replace

from auditor.generators.syntax.rules import CodeDirective, Context, Dialect, Fence, Fenced, Rewrite, Shown
from auditor.model.syntax import ANYWHERE

_NAME = r"(?: (?:[^()\n]|\([^()\n]{0,200}+\)){1,300}+)?"  # A method's name has its arguments in brackets.


def _with_output(fenced: Fenced, context: Context) -> Fenced:
    return replace(fenced, has_output=True)


RULES = (
    Rewrite("documenter_reference", rf"\]\(@(?:ext)?ref{_NAME}\)", f"]({ANYWHERE})"),
    Rewrite("documenter_anchor", rf"\]\(@id{_NAME}\)", "](#)"),
    Fence("documenter_settings", r"@(?:meta|setup)\b.*", Shown.COMMENT),
    Fence("documenter_output", r"@(?:docs|autodocs|index|contents|eval|raw)\b.*", Shown.GENERATED),
    Fence("documenter_example", r"@(?:example|repl)\b.*", _with_output),
    CodeDirective("documenter_hidden_line", r"^.{0,500}# ?hide$", info="@"),
)

DIALECT = Dialect("documenter", RULES, builds_on=("gfm",))
