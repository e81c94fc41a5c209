"""The Markdown of dev.to and other Forems, which expand Liquid's tags in it. `import` names it in the calendar."""

from auditor.sources.dialects.rules import Dialect

DIALECT = Dialect("devto", (), builds_on=("liquid",))
