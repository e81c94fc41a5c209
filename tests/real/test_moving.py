"""A site is exported from the real WordPress, moved into the real Ghost, and audited in both."""

import json
from pathlib import Path

import httpx
import pytest

from tests.real.publishing import RICH, TITLE
from tests.support.command import audit_json, auditor, verdicts
from tests.support.posts import render

pytestmark = [pytest.mark.platforms, pytest.mark.usefixtures("folder")]

CLASSIC = """\
The classic editor stores no paragraph tags.
This line follows a break.

[caption id="attachment_1" width="300"]<img src="/wp-includes/images/w-logo-blue.png" alt="A logo" /> The sign above the door[/caption]

<ul>
 \t<li>Oak for the frame</li>
 \t<li>Elm for the paddles</li>
</ul>
The miller wrote "turned agian" [sic] -- and went home...

<pre>level = read(gauge)

store(level)</pre>
The classic post ends here."""
BLOCKS = """\
<!-- wp:paragraph -->
<p>The block editor wraps everything in comments.</p>
<!-- /wp:paragraph -->

<!-- wp:heading -->
<h2>The stones</h2>
<!-- /wp:heading -->

<!-- wp:paragraph -->
<p>They were dressed by hand over three weekends.</p>
<!-- /wp:paragraph -->

<!-- wp:paragraph -->
<p>The block post ends here.</p>
<!-- /wp:paragraph -->"""
PLANTED_LOSS = "<p>They were dressed by hand over three weekends.</p>"
POSTS = {
    "rich": {"title": TITLE, "content": render(RICH)},
    "classic": {"title": "Oak & elm", "content": CLASSIC},
    "blocks": {"title": "Dressing the stones", "content": BLOCKS},
    "accounts": {"title": "The accounts", "content": "We owe the bank more than we had feared.", "status": "private"},
    "unfinished": {"title": "Not yet", "content": "This one is still being written.", "status": "draft"},
}


def publish_and_export(wordpress):
    """Returns each post's HTML as WordPress renders it, which is what a mover hands to Ghost."""
    with httpx.Client(base_url=wordpress["URL"], timeout=60) as client:
        auth = ("admin", wordpress["ADMIN_APP_PASSWORD"])
        for kind in ("posts", "pages"):
            for sample in client.get(f"/wp-json/wp/v2/{kind}").json():
                client.delete(f"/wp-json/wp/v2/{kind}/{sample['id']}", auth=auth).raise_for_status()
        replies = {
            slug: client.post("/wp-json/wp/v2/posts", auth=auth, json={"slug": slug, "status": "publish", **fields})
            for slug, fields in POSTS.items()
        }
        client.post("/wp-login.php", data={"log": "admin", "pwd": wordpress["ADMIN_PASSWORD"]})
        export = client.get("/wp-admin/export.php", params={"download": "true", "content": "all"})
    Path("wordpress.xml").write_bytes(export.raise_for_status().content)
    return {slug: reply.raise_for_status().json()["content"]["rendered"] for slug, reply in replies.items()}


def move_and_export(ghost, rendered, old_address):
    with httpx.Client(
        base_url=f"{ghost['URL']}/ghost/api/admin", headers={"Origin": ghost["URL"]}, timeout=60
    ) as client:
        owner = {"username": ghost["OWNER_EMAIL"], "password": ghost["OWNER_PASSWORD"]}
        client.post("/session/", json=owner).raise_for_status()
        for sample in client.get("/pages/").json()["pages"]:
            client.delete(f"/pages/{sample['id']}/").raise_for_status()
        for slug in ("rich", "classic", "blocks", "accounts"):
            html = rendered[slug].replace(PLANTED_LOSS, "").replace('src="/', f'src="{old_address}/')
            post = {"slug": slug, "title": POSTS[slug]["title"], "html": html, "status": "published"}
            post["visibility"] = "members" if slug == "accounts" else "public"
            client.post("/posts/", params={"source": "html"}, json={"posts": [post]}).raise_for_status()
        Path("ghost.json").write_text(json.dumps(client.get("/db/").raise_for_status().json()))


def audited(*arguments):
    _, report = audit_json("audit", "--anon", *arguments)
    findings = [
        (result["id"], finding["kind"])
        for result in report["results"]
        for finding in result["views"]["anonymous"].get("findings", ())
        if finding["severity"] == "error" and not result["ok"]
    ]
    return verdicts(report), sorted(findings)


def test_a_move_from_wordpress_to_ghost(wordpress, ghost):
    rendered = publish_and_export(wordpress)
    assert auditor("import", "wordpress.xml", "old").returncode == 0
    whole = {"rich": "complete", "classic": "complete", "blocks": "complete", "accounts": "withheld"}
    assert audited("old/calendar.yaml") == (whole, [])

    move_and_export(ghost, rendered, wordpress["URL"])
    # Ghost makes a paragraph of a <pre> that holds no <code>.
    losses = [("blocks", "missing_text"), ("classic", "code_as_text")]
    moved = (whole | {"blocks": "incomplete", "classic": "incomplete"}, losses)
    assert audited("old/calendar.yaml", "--base-url", f"{wordpress['URL']}={ghost['URL']}") == moved
    assert auditor("import", "wordpress.xml", "sought", "--no-urls").returncode == 0
    assert audited("sought/calendar.yaml", "--site", ghost["URL"]) == moved

    assert auditor("import", "ghost.json", "new", "--url", ghost["URL"]).returncode == 0
    assert audited("new/calendar.yaml") == (whole, [])
