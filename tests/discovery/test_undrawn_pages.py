"""A page that its script could not draw proves nothing about the posts that a site has."""

import pytest

from auditor.discovery.reader import refuse_undrawn
from auditor.markup.parser import parse_html
from auditor.model.snapshot import FetchError, Snapshot
from tests.support.comparing import unloaded_script

FAILED = (unloaded_script("https://cdn.example/app.js?key=secret"),)


def snapshot(body, unloaded):
    document = parse_html(f"<title>App</title><div id=app>{body}</div>")
    return Snapshot(document, 200, "http://127.0.0.1/", "generic", unloaded=unloaded)


def test_a_blank_page_whose_script_failed_was_not_seen():
    with pytest.raises(FetchError, match=r"It is blank, and a script from cdn\.example did not load"):
        refuse_undrawn(snapshot("", FAILED))


@pytest.mark.parametrize(("body", "unloaded"), [("<p>No posts yet.</p>", FAILED), ("", ())])
def test_a_page_with_text_or_with_all_its_scripts_was_seen(body, unloaded):
    assert refuse_undrawn(snapshot(body, unloaded)) is None
