import time
from pathlib import Path

import httpx
import jwt

import auditor
from tests.support.command import kinds

RICH = Path(__file__).with_name("rich_post.md").read_text("utf-8")
PICTURE = Path(__file__).with_name("wheel.png")
TITLE = 'The mill\'s "second" life -- part 1'


def rich_post(picture):
    """A post in the Markdown that every platform knows, with its picture at this address."""
    return RICH.replace("https://example.org/wheel.png", picture)


def between(middle):
    return f"An opening paragraph that comes through unharmed.\n\n{middle}\n\nA closing paragraph that does so too.\n"


def outcome(url, body, **options):
    """The verdict, and the kind of every finding in the stranger's view."""
    result = auditor.check(url, body=body, **options)
    return result.verdict, kinds(result.views["anonymous"], ("error", "warning", "info"))


def post_to_ghost(ghost, source="html", **fields):
    key, secret = ghost["ADMIN_API_KEY"].split(":")
    claims = {"aud": "/admin/", "iat": int(time.time()), "exp": int(time.time()) + 300}
    reply = httpx.post(
        f"{ghost['URL']}/ghost/api/admin/posts/",
        params={"source": source} if source else {},
        headers={"Authorization": f"Ghost {jwt.encode(claims, bytes.fromhex(secret), headers={'kid': key})}"},
        json={"posts": [{"title": TITLE, "status": "published", **fields}]},
        timeout=60,
    )
    assert reply.status_code == 201
    return reply.json()["posts"][0]["url"]


def post_to_wordpress(wordpress, content, role="admin", **fields):
    reply = httpx.post(
        f"{wordpress['URL']}/wp-json/wp/v2/posts",
        auth=(role, wordpress[f"{role.upper()}_APP_PASSWORD"]),
        json={"title": TITLE, "content": content, "status": "publish", **fields},
        timeout=60,
    )
    assert reply.status_code == 201
    return reply.json()["link"]
