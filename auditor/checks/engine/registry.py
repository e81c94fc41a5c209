"""Every check, and so every kind of finding and every excuse. docs/findings.md is generated from here."""

from importlib import import_module

from auditor.checks.engine.check import Check

# Each is a module of `checks` that has a `CHECK`. Findings at one place keep this order.
_MODULES = (
    "text.words",
    "code.listings",
    "code.inline",
    "code.in_use",
    "links.targets",
    "media.images",
    "media.broken_images",
    "media.wrong_images",
    "media.embeds",
    "media.stale",
    "media.formulas",
    "text.tags",
    "text.arguments",
    "text.duplicates",
    "structure.order",
    "structure.raw_markup",
    "text.meaning",
    "text.formatting",
    "text.garbled",
    "structure.run_together",
    "structure.changed",
    "appearance",
    "text.leaks",
    "text.extra_text",
    "text.left_out",
    "metadata.title",
    "access.audience",
    "access.paywall",
    "access.paid_text",
    "copies",
    "links.broken_links",
    "metadata.search",
    "metadata.sharing",
    "code.generated",
    "newsletter",
    "earlier.outputs",
    "earlier.details",
    "earlier.additions",
)

CHECKS: tuple[Check, ...] = tuple(import_module(f"auditor.checks.{name}").CHECK for name in _MODULES)
KINDS = {str(kind): kind for check in CHECKS for kind in check.kinds}
EXCUSES = {excuse.name: excuse for check in CHECKS for excuse in check.excuses}
