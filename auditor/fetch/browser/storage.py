"""Reads what a signed-in browser keeps for a site, since the site's pages could print any of it."""

import asyncio
from contextlib import suppress

from playwright.async_api import Error, Frame, Page

_SECONDS = 10
# A page may print a token and then replace it, so the values are noted before its scripts run.
_NOTE_FIRST_VALUES = """try {
  window[Symbol.for("auditor.stored")] = [localStorage, sessionStorage].flatMap(Object.values);
} catch {}"""
_STORED_VALUES = """async () => {
  const texts = [...(window[Symbol.for("auditor.stored")] ?? [])], seen = new Set();
  const collect = (value) => {
    if (typeof value === "string") texts.push(value);
    if (!value || typeof value !== "object" || seen.has(value) || ArrayBuffer.isView(value)) return;
    seen.add(value);
    (value instanceof Map || value instanceof Set ? [...value.values()] : Object.values(value)).forEach(collect);
  };
  const answer = (request) => new Promise((resolve) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => resolve(null);
  });
  try {
    collect([localStorage, sessionStorage]);
    for (const { name } of await indexedDB.databases()) {
      const database = await answer(indexedDB.open(name));
      for (const store of database?.objectStoreNames ?? []) {
        collect(await answer(database.transaction(store).objectStore(store).getAll()));
      }
      database?.close();
    }
  } catch {}  // A sandboxed document has no storage.
  return texts;
}"""


async def values_before_visit(page: Page, url: str) -> list[str]:
    await page.add_init_script(_NOTE_FIRST_VALUES)
    return [cookie["value"] for cookie in await page.context.cookies([url])]


async def values_after_visit(page: Page, url: str) -> list[str]:
    """Returns the cookies, local and session storage and IndexedDB of the page and its frames."""
    frames = [frame for frame in page.frames if frame.url.startswith("http")]
    cookies = await page.context.cookies([url, *(frame.url for frame in frames)])
    stored = await asyncio.gather(*map(_stored_in, frames))
    return [*(cookie["value"] for cookie in cookies), *(value for values in stored for value in values)]


async def _stored_in(frame: Frame) -> list[str]:
    with suppress(Error, TimeoutError):  # The frame is gone, or is frozen and so has shown nothing.
        async with asyncio.timeout(_SECONDS):
            values: list[str] = await frame.evaluate(_STORED_VALUES)
            return values
    return []
