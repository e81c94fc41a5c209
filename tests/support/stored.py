"""Posts that are read through an API, with no browser. They serve tests of what happens before or after the reading."""

from tests.support.blog import NO_BROWSER, Blog, text_of, title_of
from tests.support.posts import page, render
from tests.support.site import Reply, json_reply

BY_API = ("--via", "api", "--browser", NO_BROWSER)
_WORDPRESS = "<link rel=https://api.w.org/ href=/wp-json/>"


def article(html):
    return json_reply({"body_html": html})


def store(site, name, shown):
    """Serves the post's HTML, or a `Reply` in its place, as dev.to does. Returns the post's keys for a calendar."""
    site.serve(f"/api/articles/me/{name}", article(shown) if isinstance(shown, str) else shown)
    return {"url": f"{site.base}/me/{name}", "platform": "devto", "via": "api"}


class StoredBlog(Blog):
    """A blog whose posts are in WordPress's API too, so that it can be audited `BY_API`."""

    def __init__(self, site):
        super().__init__(site)
        self._posts = {}
        site.serve("/wp-json/wp/v2/posts", lambda _: json_reply(list(self._posts.values())))

    def show(self, name, path=None, text=None, **parts):
        url = super().show(name, path, text, head=_WORDPRESS, **parts)
        html = render(text_of(name) if text is None else text)
        self._posts[url] = {"link": url, "title": {"rendered": title_of(name)}, "content": {"rendered": html}}
        return url

    def take_down(self, path):
        del self._posts[self.urls.pop(path)]
        self.site.serve(path, Reply(page("", head=_WORDPRESS, title="Not found"), 404))
