"""The feeds and public APIs of the real WordPress and Ghost, through the installed command."""

import os
from pathlib import Path

import pytest

from tests.real.publishing import TITLE
from tests.real.test_members import MARKED
from tests.support.command import audit_json, write_calendar
from tests.support.posts import render

pytestmark = pytest.mark.platforms

# A paywall that cuts a post at its marker wherever the condition holds.
PAYWALL = """<?php add_filter('the_content', function ($html) {
    $parts = explode('<!--members-only-->', $html);
    return count($parts) > 1 && (CONDITION) ? $parts[0] . '<div class="paywall">Join to read on.</div>' : $html;
}, 1);"""


def audited(folder, url):
    path = write_calendar(folder, {"post": {"url": url, "body": f"---\ntitle: {TITLE}\n---\n\n{MARKED}"}})
    [result] = audit_json("audit", path, "--anon", "--no-history")[1]["results"]
    views = result["views"]
    leaks = {name: any(each["kind"] == "paid_text_leaked" for each in views[name]["findings"]) for name in views}
    return result["verdict"], leaks


def test_a_wordpress_paywall_that_guards_only_the_page(wordpress, folder):
    plugin = Path(os.environ["AUDITOR_STANDS"], "wordpress/www/wp-content/mu-plugins/paywall.php")
    url = wordpress.publish(render(MARKED))
    try:
        plugin.write_text(PAYWALL.replace("CONDITION", "is_singular()"))
        assert audited(folder, url) == ("exposed", {"anonymous": False, "feed": True, "api": True})
        plugin.unlink()
        plugin = plugin.with_name("whole-paywall.php")  # PHP caches a file by its name.
        plugin.write_text(PAYWALL.replace("CONDITION", "true"))
        assert audited(folder, url) == ("withheld", {"anonymous": False, "feed": False, "api": False})
    finally:
        plugin.unlink(missing_ok=True)


def test_ghost_keeps_the_paid_part_out_of_its_feed(ghost, folder):
    url = ghost.publish(html=render(MARKED), visibility="members")
    assert audited(folder, url) == ("withheld", {"anonymous": False, "feed": False})  # Its pages have no API key.
