"""A post that is read through dev.to's API, with no browser. It serves tests of what happens after the reading."""

from tests.support.site import json_reply


def store(site, name, shown):
    """Serves the post's HTML, or a `Reply` in its place, and returns the post's keys for a calendar."""
    site.serve(f"/api/articles/me/{name}", json_reply({"body_html": shown}) if isinstance(shown, str) else shown)
    return {"url": f"{site.base}/me/{name}", "platform": "devto", "via": "api"}
