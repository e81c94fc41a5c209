"""Measure `discover`, `import`, `accept`, `replay`, the Python API and MCP on a small and a large blog."""

import json
import random
import sys
from html import escape
from pathlib import Path

import yaml
from processes import measure

from tests.support.blog import sitemap, xml
from tests.support.posts import page, render
from tests.support.site import Site

POSTS_WITHOUT_BROWSER, PAGES_IN_BROWSER = (10, 500, 2000), (1, 30)
AUDITOR = [sys.executable, "-m", "auditor"]
WORDS = ["".join(random.Random(rank).choices("etaoinshrdlucmfw", k=2 + rank % 8)) for rank in range(20_000)]
POOL = random.Random(0).choices(WORDS, [1 / rank for rank in range(1, len(WORDS) + 1)], k=200_000)  # Zipf's law.


class Blog:
    """Posts of about 800 words, with a calendar, a sitemap and a feed. Every second one has lost a paragraph."""

    def __init__(self, site: Site, folder: Path, count: int) -> None:
        self.site, self.folder, self.count = site, folder, count
        self.texts = [text_of(number) for number in range(count)]
        self.urls = [f"{site.base}/blog/post-{number}/" for number in range(count)]
        site.pages.clear()
        (folder / "posts").mkdir(parents=True)
        items = []
        for number, (blocks, url) in enumerate(zip(self.texts, self.urls, strict=True)):
            title, shown = f"Post {number}", render("\n\n".join(blocks if number % 2 else blocks[:3] + blocks[4:]))
            (folder / f"posts/post-{number}.md").write_text(f"---\ntitle: {title}\n---\n" + "\n\n".join(blocks))
            site.serve(url.removeprefix(site.base), page(shown, title=title))
            items.append(item_of(number, url, shown))
        site.serve("/", page("<p>Welcome.</p>"))
        site.serve("/sitemap.xml", sitemap(self.urls))
        self.feed = xml(channel_of(items))
        posts = [{"source": f"posts/post-{number}.md", "url": url} for number, url in enumerate(self.urls)]
        (folder / "calendar.yaml").write_text(yaml.safe_dump({"sites": [site.base], "posts": posts}))
        (folder / "by-feed.yaml").write_text(yaml.safe_dump({"defaults": {"via": "feed"}, "posts": posts}))

    def write_exports(self, *, is_edited: bool) -> None:
        """Writes WordPress's and Ghost's exports. An edit adds a sentence to every tenth post."""
        items, posts = [], []
        for number, (blocks, url) in enumerate(zip(self.texts, self.urls, strict=True)):
            is_new = is_edited and number % 10 == 0
            html, edited = render("\n\n".join(blocks + ["One more thing."] * is_new)), f"202{4 + is_new}-01-01"
            keys = {"post_id": number, "post_name": f"post-{number}", "post_type": "post", "status": "publish"}
            keys |= {"post_date_gmt": "2024-01-01", "post_modified_gmt": edited}
            items.append(item_of(number, url, html, "".join(f"<wp:{k}>{v}</wp:{k}>" for k, v in keys.items())))
            posts.append({"id": number, "slug": f"post-{number}", "html": html, "updated_at": f"{edited}T00:00:00Z"})
        (self.folder / "wordpress.xml").write_text(channel_of(["<wp:wxr_version>1.2</wp:wxr_version>", *items]))
        (self.folder / "ghost.json").write_text(json.dumps({"data": {"posts": posts}}))

    def time(self, label: str, command: list[object], requests: list[dict] | None = None) -> None:
        measured = measure(command, with_memory=True, folder=self.folder, requests=requests or [])
        print(f"{label:44}{self.count:5}{measured.processor_seconds:8.1f} s{measured.peak_megabytes:6} MB", flush=True)

    def time_command(self, arguments: str) -> None:
        self.time(arguments, [*AUDITOR, *arguments.replace("SITE", self.site.base).split()])

    def time_python(self, call: str) -> None:
        names = f"SITE, URL = {self.site.base!r}, {self.urls[0]!r}"
        self.time(call, [sys.executable, "-c", f"import auditor; {names}; auditor.to_json(auditor.{call})"])

    def time_tool(self, name: str, **arguments: object) -> None:
        client = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "-", "version": "1"}}
        requests = [
            {"id": 1, "method": "initialize", "params": client},
            {"method": "notifications/initialized"},
            {"id": 2, "method": "tools/call", "params": {"name": name, "arguments": arguments | {"time_limit": 900}}},
        ]
        self.time(f"MCP {name} {arguments.get('source', '')}", [*AUDITOR, "mcp"], requests)


def text_of(number: int) -> list[str]:
    choose = random.Random(number).choices
    blocks = [" ".join(choose(POOL, k=60)).capitalize() + "." for _ in range(13)]
    code = "\n".join(f"{name} = read({line})" for line, name in enumerate(choose(POOL, k=6)))
    link = f"See [the {choose(WORDS)[0]} notes](https://example.org/{number}) for more."
    return [*blocks[:6], f"## {' '.join(choose(POOL, k=4))}", f"```\n{code}\n```", link, *blocks[6:]]


def item_of(number: int, url: str, html: str, more: str = "") -> str:
    content = f"<content:encoded>{escape(html)}</content:encoded>"
    return f"<item><title>Post {number}</title><link>{url}</link>{content}{more}</item>"


def channel_of(items: list[str]) -> str:
    names = 'xmlns:content="http://purl.org/rss/1.0/modules/content/" xmlns:wp="http://wordpress.org/export/1.2/"'
    return f"<rss {names}><channel>{''.join(items)}</channel></rss>"


def discovering(blog: Blog) -> None:
    blog.time_command("discover posts SITE")
    blog.time_command("discover posts SITE --write found.yaml")
    blog.time_python("discover('posts', SITE)")
    blog.time_tool("find_publication", source="posts/post-0.md")
    blog.time_tool("find_publication", source="posts")


def importing(blog: Blog) -> None:
    blog.site.serve("/feed", blog.feed)
    blog.time_command("import SITE/feed from-feed")
    for option in ("", " --update"):
        blog.write_exports(is_edited=bool(option))
        blog.time_command(f"import wordpress.xml from-wordpress{option}")
        blog.time_command(f"import ghost.json from-ghost --url SITE{option}")


def accepting(blog: Blog) -> None:
    """The run reads the posts from the feed, so that it needs no browser."""
    blog.site.serve("/feed", blog.feed)
    blog.time_command("audit by-feed.yaml --record run")
    blog.time_command("replay run")
    blog.time_command("accept --all")
    blog.time_command("accept --all --reason again")


def in_browser(blog: Blog) -> None:
    blog.time_command("audit --record run")
    blog.time_command("replay run")
    blog.time_python("audit()")
    blog.time_tool("audit_calendar")


def checking(blog: Blog) -> None:
    blog.time_python("check(URL, 'posts/post-0.md')")
    blog.time_tool("check_publication", url=blog.urls[0])


def commands(site: Site, folder: Path, _: object) -> None:
    print(f"{'':44}posts  processor   memory")
    for part in (discovering, importing, accepting, checking, in_browser):
        for count in PAGES_IN_BROWSER if part is in_browser else POSTS_WITHOUT_BROWSER:
            part(Blog(site, folder / f"{part.__name__}-{count}", count))
