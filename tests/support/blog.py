"""A blog on loopback with its folder of sources, and the listings that a site may offer."""

import json
from html import escape
from pathlib import Path
from zlib import crc32

import auditor
from tests.support.posts import page, paragraphs, render
from tests.support.site import Reply

NO_BROWSER = "/no/browser/is/needed"


def text_of(name, count=5):
    return "\n\n".join(paragraphs(count, seed=crc32(name.encode())))


def title_of(name):
    return name.replace("-", " ").title()


def xml(text):
    return Reply(f'<?xml version="1.0" encoding="UTF-8"?>\n{text}', headers={"Content-Type": "application/xml"})


def sitemap(urls, lastmod=""):
    changed = f"<lastmod>{lastmod}</lastmod>" if lastmod else ""
    entries = "".join(f"<url><loc>{escape(url)}</loc>{changed}</url>" for url in urls)
    return xml(f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</urlset>')


def sitemap_index(urls):
    entries = "".join(f"<sitemap><loc>{url}</loc></sitemap>" for url in urls)
    return xml(f'<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</sitemapindex>')


def rss(urls, head="", item=lambda url: ""):
    items = "".join(f"<item><link>{escape(url)}</link>{item(url)}</item>" for url in urls)
    spaces = 'xmlns:atom="http://www.w3.org/2005/Atom" xmlns:content="http://purl.org/rss/1.0/modules/content/"'
    return xml(f"<rss {spaces}><channel>{head}{items}</channel></rss>")


def atom(urls, head=""):
    entries = "".join(f'<entry><link rel="replies" href="/x"/><link href="{url}"/></entry>' for url in urls)
    return xml(
        f'<feed xmlns="http://www.w3.org/2005/Atom" xmlns:fh="http://purl.org/syndication/history/1.0">{head}{entries}</feed>'
    )


def json_feed(urls, **fields):
    data = {"version": "https://jsonfeed.org/version/1.1", "items": [{"url": url} for url in urls], **fields}
    return Reply(json.dumps(data), headers={"Content-Type": "application/feed+json"})


def index_page(urls, head="", after=""):
    links = "".join(f"<li><a href='{url}'>Read on</a>" for url in urls)
    return page(f"<ul>{links}</ul>", title="The mill", head=head, after=after)


class Blog:
    """Its sources are in posts/, under the current folder."""

    def __init__(self, site):
        self.site, self.base, self.urls = site, site.base, {}

    def write(self, name, text=None, header=""):
        path = Path("posts", f"{name}.md")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"---\ntitle: {title_of(name)}\n{header}---\n{text_of(name) if text is None else text}\n")
        return path

    def show(self, name, path=None, text=None, **parts):
        html = page(render(text_of(name) if text is None else text), **{"title": title_of(name)} | parts)
        path = path or f"/{name}/"
        self.urls[path] = self.site.serve(path, html)
        return self.urls[path]

    def publish(self, *names):
        for name in names:
            self.write(name)
        return [self.show(name) for name in names]

    def take_down(self, path):
        del self.urls[path], self.site.pages[path]

    def list_in_sitemap(self):
        self.site.serve("/sitemap.xml", lambda _: sitemap(self.urls.values()))

    def discover(self, path="", **options):
        return auditor.discover("posts", self.base + path, **{"browser": NO_BROWSER} | options)

    def states(self, path="", **options):
        return states_of(self.discover(path, **options))


def states_of(discovery):
    return {Path(post.source).stem: post.state for post in discovery.posts}
