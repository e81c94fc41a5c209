"""Read published posts back, and learn what each has lost. See docs/scripts-and-agents.md."""

from auditor._library import audit, audit_async, check, check_async, discover, discover_async, to_json
from auditor.errors import InputError
from auditor.model.discovery import Discovery
from auditor.model.findings import Finding
from auditor.model.results import Report, Result, Verdict, View

__all__ = [
    "Discovery",
    "Finding",
    "InputError",
    "Report",
    "Result",
    "Verdict",
    "View",
    "audit",
    "audit_async",
    "check",
    "check_async",
    "discover",
    "discover_async",
    "to_json",
]
