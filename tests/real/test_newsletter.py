"""Newsletters as a real Ghost renders them. The stand discards mail, so they come from its previews."""

from email.message import EmailMessage

import httpx
import pytest

import auditor
from tests.real.publishing import PICTURE, TITLE, VIDEO, rich_post
from tests.support.command import kinds
from tests.support.posts import render

pytestmark = pytest.mark.platforms


def test_a_newsletter_passes_whole_and_fails_cut(ghost, folder):
    files = {"file": (PICTURE.name, PICTURE.read_bytes(), "image/png")}
    picture = ghost.ask("POST", "images/upload/", files=files)["images"][0]["url"]
    whole = f"{VIDEO}\n\nSee [who we are](/about/) and https://example.org/bare too.\n\n{rich_post(picture)}"
    (folder / "post.md").write_text(whole)
    with httpx.Client(
        base_url=f"{ghost['URL']}/ghost/api/admin", headers={"Origin": ghost["URL"]}, timeout=60
    ) as staff:
        staff.post("/session/", json={"username": ghost["OWNER_EMAIL"], "password": ghost["OWNER_PASSWORD"]})
        for name, text in {"whole": whole, "cut": whole.partition("```python")[0]}.items():
            posts = {"posts": [{"title": TITLE, "html": render(text)}]}
            [post] = ghost.ask("POST", "posts/", params={"source": "html"}, json=posts)["posts"]
            [preview] = staff.get(f"/email_previews/posts/{post['id']}/").raise_for_status().json()["email_previews"]
            message = EmailMessage()
            message["Subject"] = preview["subject"]
            message.set_content(preview["plaintext"])
            (folder / f"{name}-text.eml").write_bytes(bytes(message))
            message.add_alternative(preview["html"], subtype="html")
            (folder / f"{name}.eml").write_bytes(bytes(message))

    def outcome(name):
        result = auditor.check(folder / name, folder / "post.md", title=TITLE)
        return result.verdict, kinds(result.views["anonymous"])

    assert outcome("whole.eml") == ("complete", [])
    assert outcome("whole-text.eml") == ("complete", [])
    assert outcome("cut.eml") == ("incomplete", ["truncated"])
