"""A writer with no files gives the site's address, and runs `import --update` and `audit` each night for a week."""

import os
import time
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

import httpx
import pytest

from auditor.calendar.loader import load_calendar
from tests.real.publishing import between
from tests.support.command import audit_json, auditor
from tests.support.posts import render

pytestmark = [pytest.mark.platforms, pytest.mark.usefixtures("folder")]

CODE = "```\nlevel = read(gauge)\nstore(level)\n```"


class WordPress:
    def __init__(self, stand):
        self.stand, self.url, self.ids = stand, stand["URL"], {}
        self.credentials = {
            "AUDITOR_WORDPRESS_USER": "admin",
            "AUDITOR_WORDPRESS_PASSWORD": stand["ADMIN_APP_PASSWORD"],
        }
        for kind in ("posts", "pages"):
            for old in stand.ask("GET", kind, params={"status": "any"}):
                stand.ask("DELETE", f"{kind}/{old['id']}", params={"force": True})

    def save(self, slug, text, for_members=False):
        post = {"slug": slug, "title": slug.title(), "content": render(between(text)), "status": "publish"}
        post["password"] = "sesame" if for_members else ""
        self.ids[slug] = self.stand.ask("POST", f"posts/{self.ids.get(slug, '')}", json=post)["id"]

    def delete(self, slug):
        self.stand.ask("DELETE", f"posts/{self.ids[slug]}")

    @contextmanager
    def stripping_code(self):
        plugin = Path(os.environ["AUDITOR_STANDS"], "wordpress/www/wp-content/mu-plugins/strip-code.php")
        plugin.write_text("<?php add_filter('the_content', fn($html) => preg_replace('~<pre.*?</pre>~s', '', $html));")
        try:
            yield
        finally:
            plugin.unlink()


class Ghost:
    def __init__(self, stand):
        self.stand, self.url, self.posts = stand, stand["URL"], {}
        self.credentials = {"AUDITOR_GHOST_KEY": stand["ADMIN_API_KEY"]}
        self.owner = httpx.Client(base_url=f"{self.url}/ghost/api/admin", headers={"Origin": self.url}, timeout=60)
        owner = {"username": stand["OWNER_EMAIL"], "password": stand["OWNER_PASSWORD"]}
        self.owner.post("/session/", json=owner).raise_for_status()
        for kind in ("posts", "pages"):
            for old in self.owner.get(f"/{kind}/").json()[kind]:
                self.owner.delete(f"/{kind}/{old['id']}/").raise_for_status()

    def save(self, slug, text, for_members=False):
        post = {"slug": slug, "title": slug.title(), "html": render(between(text)), "status": "published"}
        post["visibility"] = "members" if for_members else "public"
        method, path = "POST", "posts/"
        if old := self.posts.get(slug):
            method, path, post["updated_at"] = "PUT", f"posts/{old['id']}/", old["updated_at"]
        [self.posts[slug]] = self.stand.ask(method, path, params={"source": "html"}, json={"posts": [post]})["posts"]

    def delete(self, slug):
        self.owner.delete(f"/posts/{self.posts[slug]['id']}/").raise_for_status()

    @contextmanager
    def stripping_code(self):
        """Ghost has no plugins. Its sites add scripts under Code injection."""
        self._inject("<script>document.querySelectorAll('pre').forEach(block => block.remove())</script>")
        try:
            yield
        finally:
            self._inject("")

    def _inject(self, html):
        self.owner.put(
            "/settings/", json={"settings": [{"key": "codeinjection_foot", "value": html}]}
        ).raise_for_status()


@pytest.mark.parametrize("is_signed_in", [False, True], ids=["stranger", "credentials"])
@pytest.mark.parametrize("platform", [WordPress, Ghost])
def test_only_damage_fails_in_a_week_of_writing(platform, is_signed_in, request):
    blog = platform(request.getfixturevalue(platform.__name__.lower()))
    env = blog.credentials if is_signed_in else {}

    def night(*flags):
        """The posts that fail, with their verdicts."""
        updated = auditor("import", blog.url, "blog", "--update", *flags, env=env)
        assert updated.returncode == 0, updated.stderr
        code, report = audit_json("audit", "blog/calendar.yaml", "--anon")
        failed = {result["id"]: result["verdict"] for result in report["results"] if not result["ok"]}
        assert code == (1 if failed else 0)
        return failed

    blog.save("gauge", f"We read the gauge at dawn.\n\n{CODE}")
    blog.save("prices", "A day's course costs $49 for each pupil.")
    blog.save("accounts", "We owe the bank more than we had feared.", for_members=True)
    first = auditor("import", blog.url, "blog", env=env)
    assert first.returncode == 0, first.stderr
    assert ("“Accounts”" in first.stderr, Path("blog/posts/accounts.html").exists()) == (not is_signed_in, is_signed_in)
    assert night() == {}

    blog.save("flood", "The river came over the weir on Monday.")
    assert night() == {}
    assert "over the weir" in Path("blog/posts/flood.html").read_text()

    time.sleep(1)  # Both platforms date an edit in whole seconds.
    blog.save("prices", "A day's course costs $79 for each pupil.")
    assert night() == {}
    assert "$79" in Path("blog/posts/prices.html").read_text()

    with blog.stripping_code():
        assert night() == {"gauge": "incomplete"}

    blog.save("gauge", "We read the gauge at dawn.")
    assert night() == {"gauge": "incomplete"}
    assert night("--take", "gauge") == {}
    assert "store(level)" in Path("blog/earlier/gauge.html.1").read_text()

    blog.save("accounts", "We owe the bank more than we had feared.")
    assert night() == {"accounts": "exposed"}

    blog.delete("flood")
    assert night() == {"accounts": "exposed", "flood": "gone"}
    assert not any(
        secret in path.read_text()
        for path in Path("blog").glob("*.*")
        if path.is_file()
        for secret in env.values()
        if secret != "admin"
    )


def test_an_author_gets_other_peoples_posts_as_a_stranger_does(wordpress):
    blog = WordPress(wordpress)
    blog.save("theirs", "The admin wrote this.")
    name = f"author{time.time_ns()}"
    user = {"username": name, "email": f"{name}@example.org", "password": name, "roles": ["author"]}
    id_ = wordpress.ask("POST", "users", json=user)["id"]
    wordpress.ask("POST", "posts", json={"slug": "own", "content": "Mine.", "status": "private", "author": id_})
    password = wordpress.ask("POST", f"users/{id_}/application-passwords", json={"name": name})["password"]
    done = auditor(
        "import", blog.url, "blog", env={"AUDITOR_WORDPRESS_USER": name, "AUDITOR_WORDPRESS_PASSWORD": password}
    )
    assert (done.returncode, {path.stem for path in Path("blog/posts").iterdir()}) == (0, {"own", "theirs"})


def test_a_scheduled_newsletter_that_is_only_mailed_loses_its_address(ghost):
    blog = Ghost(ghost)
    blog.save("open", "Everyone may read this.")

    def save(path, method="PUT", params=None, **post):
        query = {"source": "html"} | (params or {})
        return ghost.ask(method, path, params=query, json={"posts": [post]})["posts"][0]

    def expected():
        done = auditor("import", blog.url, "blog", "--update", env=blog.credentials)
        assert done.returncode == 0, done.stderr
        return {each.id for each in load_calendar(Path("blog/calendar.yaml")).publications}

    later = (datetime.now(UTC) + timedelta(days=1)).strftime("%Y-%m-%dT%H:%M:%S.000Z")
    letter = save("posts/", "POST", title="Letter", html="<p>Dear reader.</p>", status="scheduled", published_at=later)
    expected()
    assert "/letter/" in Path("blog/calendar.yaml").read_text()
    path = f"posts/{letter['id']}/"
    letter = save(path, status="draft", updated_at=letter["updated_at"])
    mailing = {"newsletter": "default-newsletter"}
    save(path, params=mailing, status="scheduled", published_at=later, email_only=True, updated_at=letter["updated_at"])
    assert (expected(), "/letter/" in Path("blog/calendar.yaml").read_text()) == ({"open"}, False)
