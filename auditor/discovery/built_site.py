"""Serves a folder of built pages on loopback, as a static host would."""

import mimetypes
import os
import re
import sys
import threading
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from auditor.listing.lister import Entry, Lister, NotWholeError
from auditor.listing.site import Site

_PAGE_SUFFIXES = (".html", ".htm")
_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm", ".webp": "image/webp"}
_ASSET = re.compile(rb"""\b(?:src|href)=["']?((?:https?:)?/[^"'\s<>?#]*\.(?:css|js))\b""")
_OWN_ADDRESS = re.compile(
    rb"""(?:<loc>\s*|rel=["']?canonical["']? href=["']?)(https?://[^"'\s<>]+)"""
    rb"""|href=["']?(https?://[^"'\s<>]+)["']? rel=["']?canonical"""
)
_SAMPLED_PAGES = 50  # Of a sitemap's addresses.
_LOADING_TAG = re.compile(rb"<(?:img|source|script|video|audio|iframe|link(?![^<>]*(?:canonical|alternate)))\b[^<>]*>")
_POLL_SECONDS = 0.05


class BuiltSite:
    """A folder of built pages. It was built for an address, such as https://example.org/blog/, which pages use."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        sample = b"".join(file.read_bytes() for name in ("index.html", "sitemap.xml") if (file := self.file_at(name)))
        assets = [urlsplit(each.decode(errors="replace")) for each in _ASSET.findall(sample)]
        pages = [urlsplit((one or other).decode(errors="replace")) for one, other in _OWN_ADDRESS.findall(sample)]
        # Styles and scripts may be linked relatively, and then only the pages' own addresses show the base. A copy of a
        # library on a CDN may have the same name as one of the site's files, but seldom do most.
        bases = {address: self._base_of(address.path) for address in (*assets, *pages[:_SAMPLED_PAGES])}
        votes = Counter(base for base in bases.values() if base is not None)
        self.base = max(votes, key=votes.__getitem__, default="")
        own = (*pages, *(asset for asset in assets if bases[asset] == self.base))
        self.hosts = sorted({address.netloc for address in own if address.netloc})

    def served_at(self, path: str) -> Path | None:
        names = [f"{path}index.html"] if path.endswith("/") else [path, f"{path}.html"]
        return next(filter(None, map(self.file_at, names)), None)

    def file_at(self, path: str) -> Path | None:
        """Returns the file at a path, if it is inside the folder. A link that leads out of it is not followed."""
        try:
            file = (self.folder / path.lstrip("/")).resolve()
            return file if file.is_relative_to(self.folder) and file.is_file() else None
        except (OSError, ValueError, RuntimeError):
            return None

    def page_paths(self) -> Iterator[str]:
        for parent, folders, names in os.walk(self.folder):
            folders.sort()
            for name in sorted(names):
                if name.lower().endswith(_PAGE_SUFFIXES) and name != "404.html":
                    path = Path(parent, "" if name == "index.html" else name).relative_to(self.folder).as_posix()
                    tail = "/" if name == "index.html" else ""
                    yield quote(f"{self.base}/{'' if path == '.' else path + tail}", errors="surrogateescape")

    def with_own_files(self, html: bytes) -> bytes:
        """Makes a page load its pictures, styles and scripts from this build, and not from the live site."""
        if not self.hosts:
            return html
        hosts = re.compile(rb"(?:https?:)?//(?:%b)(?=/)" % b"|".join(re.escape(each.encode()) for each in self.hosts))
        return _LOADING_TAG.sub(lambda tag: hosts.sub(b"", tag[0]), html)

    def _base_of(self, path: str) -> str | None:
        """Returns what stands in a path before its file's place in the folder."""
        parts = unquote(path).split("/")
        # Only a page's address may be the base itself, with no slash at its end.
        for at in range(1, len(parts) + ("." not in parts[-1])):
            rest = "/".join(("", *parts[at:]))
            if self.served_at(rest) or self.served_at(f"{rest}/"):
                return "/".join(parts[:at])
        return None

    async def entries(self, site: Site) -> AsyncIterator[Entry]:
        if not (paths := list(self.page_paths())):
            raise NotWholeError("The folder holds no .html file. Build the site first.")
        for path in paths:
            yield Entry(site.origin + path, is_post=False)

    @property
    def lister(self) -> Lister:
        return Lister(self.entries, is_exclusive=True)


@contextmanager
def serve(site: BuiltSite) -> Iterator[str]:
    """Yields the address of the site's home page."""
    with _Server(site) as server:
        threading.Thread(target=server.serve_forever, args=(_POLL_SECONDS,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{quote(site.base)}/"
        finally:
            server.shutdown()


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, site: BuiltSite) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.site = site

    def handle_error(self, request: object, client_address: object) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # A browser drops the requests of a page that it leaves.
            raise


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        site, written = self.server.site, self.path.partition("?")[0]
        path = unquote(written, errors="surrogateescape")
        path = path.removeprefix(site.base) if f"{path}/".startswith(f"{site.base}/") else path
        if file := site.served_at(path):
            self._send(HTTPStatus.OK, file)
        elif site.file_at(f"{path}/index.html"):
            self._send(HTTPStatus.MOVED_PERMANENTLY, None, Location=f"/{written.lstrip('/')}/")
        elif site.file_at(f"{path.removesuffix('/')}.html"):  # As Netlify and Cloudflare Pages do.
            self._send(HTTPStatus.MOVED_PERMANENTLY, None, Location=f"/{written.strip('/')}")
        else:
            self._send(HTTPStatus.NOT_FOUND, site.file_at("404.html"))

    def do_HEAD(self) -> None:
        self.do_GET()

    def _send(self, status: HTTPStatus, file: Path | None, **headers: str) -> None:
        try:
            body = file.read_bytes() if file else b""
        except OSError:
            status, file, body = HTTPStatus.FORBIDDEN, None, b""
        kind = (_TYPES.get(file.suffix) or mimetypes.guess_type(file.name)[0]) if file else "text/plain"
        if kind == "text/html":
            body = self.server.site.with_own_files(body)
            # Static hosts say UTF-8, which would overrule a page that names its own encoding.
            kind += "" if b"charset" in body[:1024].lower() else "; charset=utf-8"
        self.send_response(status)
        for name, value in {"Content-Type": kind or "application/octet-stream", **headers}.items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """Logs nothing, since standard error is the user's."""
