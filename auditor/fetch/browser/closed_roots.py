"""Closed shadow roots that are declared in the markup. No script can reach those, but DevTools can."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from playwright.async_api import Error, Page, Response

_DECLARED = re.compile(rb"shadowrootmode\s*=\s*[\"']?closed", re.IGNORECASE)


async def declares_closed_roots(response: Response) -> bool:
    with suppress(Error):  # Chromium no longer has a document that the tab has left.
        return bool(_DECLARED.search(await response.body()))
    return False


async def reveal_closed_roots(page: Page) -> None:
    """Hand them to the page script."""
    devtools = await page.context.new_cdp_session(page)
    document = await devtools.send("DOM.getDocument", {"depth": -1, "pierce": True})
    for node in _closed_roots(document["root"]):
        root = await devtools.send("DOM.resolveNode", {"backendNodeId": node})
        call = {"objectId": root["object"]["objectId"], "functionDeclaration": "function () { __auditor.reveal(this) }"}
        await devtools.send("Runtime.callFunctionOn", call)
    await devtools.detach()


def _closed_roots(document: dict[str, Any]) -> Iterator[int]:
    nodes = [document]
    while nodes:
        node = nodes.pop()
        if node.get("shadowRootType") == "closed":
            yield node["backendNodeId"]
        nodes += [*node.get("children", ()), *node.get("shadowRoots", ())]
        nodes += [node["contentDocument"]] if "contentDocument" in node else []
