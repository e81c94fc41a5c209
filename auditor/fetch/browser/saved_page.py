"""Shows a saved copy in a tab, with no script, no request to anybody, and nothing that tells who received it."""

import asyncio
import mimetypes
import re
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from html import escape, unescape
from urllib.parse import quote, unquote, urljoin, urlsplit

from playwright.async_api import Error, Page, Route
from selectolax.lexbor import LexborHTMLParser

from auditor.errors import InputError
from auditor.fetch.http import Reply
from auditor.fetch.pseudonyms import Pseudonyms
from auditor.inputs.files import read_bytes
from auditor.inputs.saved_copy import SavedCopy
from auditor.model.snapshot import SavedAs, Snapshot
from auditor.urls import origin_of

_NOWHERE = "http://saved-copy.invalid/"  # RFC 2606 keeps this name from ever having an address.
_ATTACHED = f"{_NOWHERE}cid/"
_POLICY = "default-src 'none'; base-uri 'none'; style-src 'self' 'unsafe-inline'; font-src data:; img-src data: {}"
# Chromium connects ahead for these elements, whatever the policy says. Of two like attributes, it takes the first.
_DISARMED = {"iframe": 'iframe srcdoc=""', "frame": 'frame src=""', "meta": 'meta http-equiv=""', "link": 'link rel=""'}
_CONNECTING = re.compile(rf'<({"|".join(_DISARMED)})(?=\s)(?! rel="stylesheet" href="{re.escape(_NOWHERE)})')
_PERSONAL = re.compile(
    r"""(?ix) (?<=href=")[^"#][^"]* | https?://[^\s"'<>()\]]+ | (?<![\w.+/-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+"""
)
_PLAIN_TEXT = "The message is plain text, so pictures, formulas and formatting were not looked for."
_WITHOUT_STYLES = "The copy was read without its style sheets on the web, which may hide text."


class SavedPage:
    """`known` is what the author wrote. All other tokens and mail addresses may be a subscriber's, and are replaced."""

    url = _NOWHERE

    def __init__(self, copy: SavedCopy, known: str) -> None:
        self.copy, self.pseudonyms = copy, Pseudonyms(known)
        self.load_picture: Callable[[str], Awaitable[Reply | None]] | None = None  # Without it, none is loaded.
        self._notes = [_PLAIN_TEXT] if copy.saved_as is SavedAs.PLAIN_TEXT else []
        self._is_received = copy.path.suffix.lower() == ".eml"
        tree = LexborHTMLParser(copy.html)
        home = self._home_of(tree)
        self.home = self.pseudonyms.hide(home)
        self._rewrite(tree, home)
        html = _CONNECTING.sub(lambda tag: f"<{_DISARMED[tag[1]]}", tree.html or "")
        if copy.subject:
            html = re.sub(
                r"<head\b[^>]*>", lambda head: f"{head[0]}<title>{escape(copy.subject)}</title>", html, count=1
            )
        self._html = _PERSONAL.sub(self._hidden, html)

    def describe(self, snapshot: Snapshot) -> Snapshot:
        """Adds what only the file can tell to a snapshot of the tab."""
        return replace(
            snapshot,
            final_url=self.home,
            notes=(*snapshot.notes, *self._notes),
            saved_as=self.copy.saved_as,
            saved_bytes=self.copy.size,
            counter_hosts=frozenset(self.pseudonyms.counter_hosts),
        )

    def _home_of(self, tree: LexborHTMLParser) -> str:
        """Returns the address that the copy stands for: its canonical one, or one on the host that it links to most."""
        if canonical := tree.css_first("link[rel=canonical][href^=http]"):
            return _joined(_NOWHERE, canonical.attrs["href"])
        links = [_joined(_NOWHERE, link.attrs["href"]) for link in tree.css("a[href^=http]")]
        senders = [link for link in links if not self.pseudonyms.is_known(link.partition("?")[0])]
        origins = Counter(map(origin_of, senders or links))
        return f"{origins.most_common(1)[0][0]}/saved-copy" if origins else _NOWHERE

    def _rewrite(self, tree: LexborHTMLParser, home: str) -> None:
        tree.strip_tags(["script"])
        tree.unwrap_tags(["noscript"])
        for sheet in tree.css("link[rel~=stylesheet i][href]"):
            address, media = _joined(_NOWHERE, sheet.attrs["href"]), sheet.attrs.get("media")
            for name in sheet.attributes:
                del sheet.attrs[name]
            for name, value in (("rel", "stylesheet"), ("href", address), ("media", media or "all")):
                sheet.attrs[name] = value
            if self.copy.saved_as is SavedAs.PAGE and not address.startswith(_NOWHERE):
                self._notes = [_WITHOUT_STYLES]
        for link in tree.css("a[href]:not([href^='#'], [href=''])"):
            written = (link.attrs["href"] or "").strip()
            if self._is_received and not re.match(r"[\w+.-]+:", written):  # It leads nowhere in a mail program.
                del link.attrs["href"]
            else:
                link.attrs["href"] = self.pseudonyms.unwrapped(written if ":" in written else _joined(home, written))
        for picture in tree.css("img[src^='cid:' i]"):
            picture.attrs["src"] = _ATTACHED + quote(unquote((picture.attrs["src"] or "")[4:]))

    def _hidden(self, found: re.Match[str]) -> str:
        written = unescape(found[0])
        hidden = self.pseudonyms.hide(written)
        return found[0] if hidden == written else escape(hidden)

    async def serve_in(self, page: Page) -> None:
        """Answers all of a new tab's requests from now on, so that the browser itself sends none."""
        await page.route("**/*", self._answer)

    async def _answer(self, route: Route) -> None:
        request = route.request
        address = self.pseudonyms.restore(request.url)
        with suppress(Error):  # The tab has been closed.
            if address == _NOWHERE and request.is_navigation_request():
                policy = _POLICY.format("http: https:" if self.load_picture else "'self'")
                headers = {"Content-Security-Policy": policy, "X-DNS-Prefetch-Control": "off"}
                await route.fulfill(body=self._html, content_type="text/html; charset=utf-8", headers=headers)
            elif address.startswith(_ATTACHED):
                picture = self.copy.pictures.get(unquote(address.removeprefix(_ATTACHED)))
                await route.fulfill(status=200 if picture else 404, body=picture)
            elif address.startswith(_NOWHERE):
                path = unquote(urlsplit(address).path).lstrip("/")
                data, kind = await asyncio.to_thread(self._file_beside, path), mimetypes.guess_type(path)[0]
                await (route.fulfill(body=data, content_type=kind) if data else route.abort("blockedbyclient"))
            elif self.load_picture and request.resource_type == "image" and (reply := await self.load_picture(address)):
                kind = reply.response.headers.get("content-type")
                await route.fulfill(status=reply.status, body=reply.body, content_type=kind)
            else:
                await route.abort("blockedbyclient")

    def _file_beside(self, name: str) -> bytes | None:
        """Returns a picture or a style sheet that was saved with a page. A received message gets no file."""
        folder = self.copy.path.resolve().parent
        with suppress(InputError, OSError, ValueError):
            path = (folder / name).resolve()
            if not self._is_received and path.is_relative_to(folder) and path.is_file():
                return read_bytes(path)
        return None


def _joined(base: str, written: str | None) -> str:
    try:
        return urljoin(base, (written or "").strip())
    except ValueError:
        return base
