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


VIDEO = '<iframe src="https://www.youtube.com/embed/aaaaaaaaaaa" width="560" height="315"></iframe>'
# The edit changes a price and deletes a paragraph.
FIRST_DRAFT = between(
    "A day's course costs $49 for each pupil.\n\n"
    "Lunch is cooked by the miller's family, and everybody takes a sack of flour home in the evening."
)
EDITED = between("A day's course costs $79 for each pupil.")


class Ghost(dict):
    """A running Ghost, with its stand's address and credentials as keys."""

    def ask(self, method, path, **options):
        """The answer to a request to the Admin API, which must succeed."""
        key, secret = self["ADMIN_API_KEY"].split(":")
        claims = {"aud": "/admin/", "iat": int(time.time()), "exp": int(time.time()) + 300}
        headers = {"Authorization": f"Ghost {jwt.encode(claims, bytes.fromhex(secret), headers={'kid': key})}"}
        reply = httpx.request(method, f"{self['URL']}/ghost/api/admin/{path}", headers=headers, timeout=60, **options)
        return reply.raise_for_status().json() if method != "DELETE" else reply.raise_for_status()

    def publish(self, source="html", **fields):
        posts = [{"title": TITLE, "status": "published", **fields}]
        answer = self.ask("POST", "posts/", params={"source": source} if source else {}, json={"posts": posts})
        return answer["posts"][0]["url"]


class WordPress(dict):
    """A running WordPress, with its stand's address and credentials as keys."""

    def ask(self, method, path, role="admin", **options):
        """The answer to a request to the REST API, which must succeed."""
        auth = (role, self[f"{role.upper()}_APP_PASSWORD"])
        reply = httpx.request(method, f"{self['URL']}/wp-json/wp/v2/{path}", auth=auth, timeout=60, **options)
        return reply.raise_for_status().json()

    def publish(self, content, role="admin", **fields):
        post = {"title": TITLE, "content": content, "status": "publish", **fields}
        return self.ask("POST", "posts", role, json=post)["link"]
