"""A stand-in for Medium. Anyone gets its feed, and only a browser with a window gets its pages."""

import hashlib
import re
from html import escape

from tests.support.site import Reply

FEED_LENGTH = 10
CHALLENGE = Reply("<title>Just a moment...</title>", 403, {"cf-mitigated": "challenge"})


def has_a_window(request):
    return bool(re.search(r"\bChrome/", request.headers.get("user-agent", "")))  # Not HeadlessChrome.


class Medium:
    """One author's stories on a `Site`. `home` goes in a calendar's `sites`, and `host` in its `browsers`."""

    def __init__(self, site, author="me"):
        self.site, self._author = site, author
        self.host = site.base.removeprefix("http://")
        self.stories = {}  # The title and the HTML at each address, the oldest first.
        self.home = self._serve(f"/@{author}", _page(author, ""))
        site.serve(f"/feed/@{author}", lambda _: self._feed())

    def publish(self, title, html):
        """Returns the story's address. Publishing a title twice makes a second story."""
        slug = re.sub(r"\W+", "-", title.lower()).strip("-")
        code = hashlib.sha256(f"{len(self.site.pages)} {title}".encode()).hexdigest()[:12]
        url = f"{self.home}/{slug}-{code}"
        self.stories[url] = title, html
        self.edit(url, html)
        return url

    def edit(self, url, html):
        title, _ = self.stories[url]
        self.stories[url] = title, html
        story = f'<article><section><h1 data-testid="storyTitle">{escape(title)}</h1>{html}</section></article>'
        self._serve(url.removeprefix(self.site.base), _page(title, story))

    def delete(self, url):
        del self.stories[url]
        self._serve(url.removeprefix(self.site.base), Reply(_page("Medium", "<p>The author deleted this.</p>"), 410))

    def _serve(self, path, reply):
        return self.site.serve(path, lambda request: reply if has_a_window(request) else CHALLENGE)

    def _feed(self):
        items = "".join(
            f"<item><title>{escape(title)}</title><link>{url}?source=rss-1</link>"
            f"<content:encoded>{escape(html)}</content:encoded></item>"
            for url, (title, html) in [*reversed(self.stories.items())][:FEED_LENGTH]
        )
        return Reply(
            '<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel>'
            f"<title>Stories by {self._author} on Medium</title><generator>Medium</generator>{items}</channel></rss>",
            headers={"Content-Type": "text/xml; charset=UTF-8"},
        )


def _page(title, body):
    return (
        f"<!doctype html><meta charset=utf-8><title>{escape(title)}</title>"
        f'<meta property="al:android:package" content="com.medium.reader">{body}'
    )
