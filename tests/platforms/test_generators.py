"""Hugo, Jekyll and MkDocs, none of which has a platform file."""

import os
import subprocess
from pathlib import Path

import pytest

from tests.platforms.publishing import RICH, TITLE, between, outcome
from tests.support.site import Reply

pytestmark = pytest.mark.platforms

FOOTNOTES = "\nTwo notes[^b] follow it[^a].\n\n[^a]: The second one.\n[^b]: The first of them.\n"
HUGO_LAYOUT = (
    "<!doctype html><meta charset=utf-8><title>{{ .Title }}</title><nav>Home</nav><h1>{{ .Title }}</h1>{{ .Content }}"
)
# name: (files, where the post goes, the command)
GENERATORS = {
    "hugo": (
        {"config.toml": "baseURL = '/'", "layouts/_default/single.html": HUGO_LAYOUT},
        "content/post.md",
        ["hugo", "--destination", "out"],
    ),
    "jekyll": (
        {"_config.yml": "theme: minima\npermalink: /:title/"},
        "_posts/2020-01-01-post.md",
        ["jekyll", "build", "--destination", "out"],
    ),
    "mkdocs": (
        {"mkdocs.yml": "site_name: Notes\ntheme: {name: material, font: false}\nmarkdown_extensions: [admonition]"},
        "docs/post.md",
        [str(Path(os.environ.get("AUDITOR_STANDS", ""), "mkdocs/bin/mkdocs")), "build", "--site-dir", "out"],
    ),
}
TYPES = {".html": "text/html; charset=utf-8", ".css": "text/css", ".js": "text/javascript"}


@pytest.mark.parametrize(
    ("generator", "body", "date", "expected"),
    [
        (
            "hugo",
            RICH + FOOTNOTES + "\n{{< highlight sh >}}\nmill --stop\n{{< /highlight >}}\n",
            2020,
            ("complete", []),
        ),
        ("hugo", between("<div>Raw HTML goes, and its text with it.</div>"), 2020, ("incomplete", ["missing_text"])),
        ("hugo", RICH, 2999, ("gone", [])),
        (
            "jekyll",
            RICH + FOOTNOTES + "\n{% highlight sh %}\nmill --stop\n{% endhighlight %}\n",
            2020,
            ("complete", []),
        ),
        ("jekyll", between("Greet them with {{ user.name }} in the template."), 2020, ("complete", ["text_changed"])),
        ("jekyll", between("```\nHello {{ user.name }}!\n```"), 2020, ("incomplete", ["code_altered"])),
        ("jekyll", RICH, 2999, ("gone", [])),
        ("mkdocs", RICH + '\n!!! note "Take care"\n\n    Mind the **gear** wheel.\n', 2020, ("complete", [])),
        ("mkdocs", between("It was ~~never~~ always going to work."), 2020, ("incomplete", ["raw_markup"])),
        ("mkdocs", between(FOOTNOTES), 2020, ("incomplete", ["raw_markup"])),
    ],
    ids=lambda value: value if value in list(GENERATORS) else "",
)
def test_a_built_site(site, folder, generator, body, date, expected):
    files, post, command = GENERATORS[generator]
    source = f"---\ntitle: {TITLE}\nlayout: post\ndate: {date}-01-01\n---\n\n{body}"
    for name, text in (files | {post: source}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    subprocess.run(command, check=True)
    for path in Path("out").rglob("*.*"):
        reply = Reply(path.read_bytes(), headers={"Content-Type": TYPES.get(path.suffix, "")})
        site.serve(f"/{path.relative_to('out')}".removesuffix("index.html"), reply)
    assert outcome(f"{site.base}/post/", source) == expected
