"""Says when something that a script draws cannot be judged, because the script has not run for the auditor."""

import re

from auditor.model.snapshot import Purpose, ResourceType, Snapshot


def why_not_drawn(snapshot: Snapshot, renderer: re.Pattern[str]) -> str | None:
    """`renderer` matches the address of a script that could draw it. The site's own scripts may hold any renderer."""
    if snapshot.is_from_api:
        return "the API gives the post as it is before its scripts run"
    if not snapshot.can_run_scripts:
        return "the page's security policy lets no script run"
    return why_not_loaded(snapshot, renderer)


def why_not_loaded(snapshot: Snapshot, renderer: re.Pattern[str]) -> str | None:
    for unloaded in snapshot.unloaded:
        resource = unloaded.resource
        is_own_script = resource.is_own and resource.type is ResourceType.SCRIPT and not unloaded.frame
        is_named = resource.type is not ResourceType.STYLE and renderer.search(resource.address)
        if is_named or (is_own_script and resource.purpose is not Purpose.REPORTS):
            return "a script that may draw it did not load"
    return None
