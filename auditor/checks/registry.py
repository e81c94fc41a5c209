"""Every check, and so every kind of finding. The table in docs/findings.md is generated from here."""

from importlib import import_module

from auditor.checks.check import Check

# Each is a module of this package that has a `CHECK`.
_MODULES = (
    "text",
    "code",
    "links",
    "images",
    "broken_images",
    "embeds",
    "formulas",
    "duplicates",
    "parts",
    "raw_markup",
    "meaning",
    "garbled",
    "spacing",
    "structure_lost",
    "structure_changed",
    "leaks",
    "extra_text",
    "title",
    "unpublished",
    "standing",
    "paywall",
    "paid_text",
    "broken_links",
    "noindex",
    "canonical",
    "generated",
    "not_checked",
)  # fmt: skip

CHECKS: tuple[Check, ...] = tuple(import_module(f"auditor.checks.{name}").CHECK for name in _MODULES)
KINDS = {str(kind): kind for check in CHECKS for kind in check.kinds}
