"""Measure `auditor discover` on 5,000 sources and 5,000 pages. It needs no browser."""

import json
import os
import random
import subprocess
import sys
from pathlib import Path

from tests.support.blog import sitemap
from tests.support.posts import page, render
from tests.support.site import Site

POSTS = 5000
PARAGRAPHS, WORDS = 25, 60  # 1,500 words a post.
VOCABULARY = 20_000


def discovery(site: Site, folder: Path, _: object) -> None:
    """No title or slug agrees with its source's, a tenth of the posts share a template, and a tenth are cut."""
    generator = random.Random(1)
    words = ["".join(generator.choices("etaoinshrdlucmfw", k=2 + rank % 8)) for rank in range(VOCABULARY)]
    pool = generator.choices(words, [1 / rank for rank in range(1, VOCABULARY + 1)], k=1_000_000)  # Zipf's law.

    def text(count: int) -> list[str]:
        return [" ".join(generator.choices(pool, k=WORDS)) + "." for _ in range(count)]

    template, urls = text(PARAGRAPHS - 1), []
    (folder / "sources").mkdir()
    for number in range(POSTS):
        body = [*text(1), *template] if number % 10 == 0 else text(PARAGRAPHS)
        (folder / "sources" / f"{number}.md").write_text("\n\n".join(body))
        shown = body[: PARAGRAPHS // 5] if number % 10 == 1 else body
        urls.append(site.serve(f"/p/x{generator.getrandbits(40):x}/", page(render("\n\n".join(shown)))))
    site.serve("/sitemap.xml", sitemap(urls))
    expected = {f"sources/{number}.md": [url] for number, url in enumerate(urls)}
    for run in ("first", "second"):
        site.requests.clear()
        command = [sys.executable, "-m", "auditor", "discover", "sources", site.base, "--format", "json"]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE) as process:
            posts = json.load(process.stdout)["posts"]
            usage = os.wait4(process.pid, 0)[2]
        right = sum(post["urls"] == expected[post["source"]] for post in posts)
        print(
            f"Discovery, {run} run: {right} of {POSTS} paired rightly with {len(site.requests)} requests, in "
            f"{usage.ru_utime + usage.ru_stime:.0f} s of processor time and {usage.ru_maxrss // 1024} MB"
        )
