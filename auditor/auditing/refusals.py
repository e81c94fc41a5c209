"""Tells the user what to try next when a site refuses us. The auditor never tries it unasked."""

import os
import shlex
import sys
from dataclasses import replace

from auditor.model.publication import API_PLATFORMS, Publication, Via
from auditor.model.results import View
from auditor.model.settings import Settings
from auditor.model.snapshot import TRY_ANOTHER_BROWSER
from auditor.urls import host_key

_ENDPOINT = "http://127.0.0.1:9222"


def with_remedy(view: View, post: Publication, platform: str | None, settings: Settings, *, is_stranger: bool) -> View:
    """Replace a refusal's general advice with the next way of reading this post."""
    if not view.detail or TRY_ANOTHER_BROWSER not in view.detail:
        return view
    remedy = _remedy(post, platform, settings, is_stranger=is_stranger)
    return replace(view, detail=view.detail.replace(TRY_ANOTHER_BROWSER, remedy))


def _remedy(post: Publication, platform: str | None, settings: Settings, *, is_stranger: bool) -> str:
    def how(*flags: str) -> str:
        if not settings.command:
            return f"use `{shlex.join(flags)}`"
        prefix = ("xvfb-run", "-a") if "--headed" in flags and _lacks_display() else ()
        return f"run `{shlex.join((*prefix, *settings.command, *flags))}`"

    def to_keep(browser: str) -> str:
        return f"For this site alone, put `browsers: {{{host_key(post.url)}: {browser}}}` in the calendar."

    browser = settings.browser_for(post.url)
    if is_stranger and post.via is Via.API:
        return f"To read the page in a window instead, {how('--via', 'browser', '--headed')}."
    if is_stranger and platform in API_PLATFORMS and not post.part_urls:
        return f"To read its API instead, {how('--via', 'api')}. For this post alone, give it `via: api`."
    if browser.cdp:
        remedy = "It refuses your own browser too. Open the page there yourself to see why"
        return f"{remedy}. If it opens, --signed-in reads it with your cookies." if is_stranger else f"{remedy}."
    if browser.headed:
        start = "Start your own Chrome with --remote-debugging-port=9222 and a --user-data-dir of its own"
        return f"{start}, and {how('--cdp', _ENDPOINT)}. {to_keep(_ENDPOINT)}"
    return f"Such sites often let in a browser that has a window, so {how('--headed')}. {to_keep('headed')}"


def _lacks_display() -> bool:
    return sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
