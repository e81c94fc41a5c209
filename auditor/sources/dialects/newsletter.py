"""The merge tags that Mailchimp, Ghost and other senders fill in for each reader."""

from functools import partial

from auditor.model.document import SpanKind
from auditor.model.syntax import Syntax
from auditor.sources.dialects.rules import Dialect, Inline, Scope

_FIELD = r"(?i:(?:(?:first|last|full)[_ ]?name|[fl]name|unsubscribe\w{0,20}))"
_OWNER = r"(?i:subscriber|contact|customer|member|recipient|person)"
_merge_tag = partial(Inline, kind=SpanKind.SYNTAX, verbatim=True, raw=Syntax.MERGE_TAG, scope=Scope.ALL)

RULES = (
    _merge_tag("mailchimp_tag", pattern=r"\*\|[A-Z][^|\n]{1,80}+\|\*"),
    _merge_tag(
        "braced_field",
        pattern=rf"\{{\{{ ?(?:{_FIELD}|{_OWNER}\.\w+)\b[^{{}}]{{0,100}}+\}}\}}|\{{\$?{_FIELD}(?:,[^{{}}]{{1,60}})?\}}",
    ),
    _merge_tag("percent_field", pattern=rf"%%?{_FIELD}%%?"),
)

DIALECT = Dialect("newsletter", RULES)
