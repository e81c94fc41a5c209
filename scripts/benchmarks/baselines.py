"""What the auditor is measured against: baselines.py checker|bare CALENDAR

checker  one page at a time: wait for a quiet network, scroll down, count code blocks, look for the last link
bare     no check at all: Chromium loads each page and reads its text once, in eight tabs
"""

import asyncio
import os
import sys
from contextlib import suppress
from pathlib import Path

import yaml
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from playwright.async_api import BrowserContext, Error, async_playwright

TABS = 8


async def checker(context: BrowserContext, posts: list[tuple[str, Path]]) -> None:
    whole = 0
    for url, path in posts:
        source = BeautifulSoup(MarkdownIt().render(path.read_text("utf-8")), "html.parser")
        async with await context.new_page() as page:
            await page.goto(url, wait_until="load")
            with suppress(Error):
                await page.wait_for_load_state("networkidle", timeout=5000)
            await page.evaluate("scrollTo(0, document.body.scrollHeight)")
            await page.wait_for_timeout(250)
            text = await page.inner_text("body")
            has_code = await page.locator("pre").count() >= len(source.select("pre"))
            whole += has_code and all(link.get_text() in text for link in source.select("a[href]")[-1:])
    print(f"{whole} of {len(posts)} pass")


async def bare(context: BrowserContext, posts: list[tuple[str, Path]]) -> None:
    queue = iter(posts)

    async def tab() -> None:
        page = await context.new_page()
        for url, _ in queue:
            await page.goto(url, wait_until="domcontentloaded")
            await page.evaluate("document.body.innerText")

    await asyncio.gather(*(tab() for _ in range(TABS)))


async def main(method: str, calendar: Path) -> None:
    posts = [(post["url"], calendar.parent / post["source"]) for post in yaml.safe_load(calendar.read_text())["posts"]]
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=os.environ["AUDITOR_BROWSER"])
        await {"checker": checker, "bare": bare}[method](await browser.new_context(), posts)
        await browser.close()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], Path(sys.argv[2])))
