"""Serves a folder of saved pages on loopback, each with the source that it was made from."""

import contextlib
import importlib
import shutil
import sys
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from staging import STAND_IN, Stage, write_calendar

from auditor.platform_files import load_platforms

# A saved page has lost its scripts and styles, and must ask no other host for them.
POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src * data:"


@contextlib.contextmanager
def staged_pages(shared, name):
    sys.path.insert(0, str(shared / "tools"))
    load_pair = importlib.import_module("damage").Pair.load  # It puts an API's bare body into its platform's page.
    pairs = [load_pair(meta.parent) for meta in sorted((shared / name).glob("*/meta.json"))]
    with tempfile.TemporaryDirectory() as scratch, contextlib.ExitStack() as servers:
        posts = []
        for pair in pairs:
            shutil.copyfile(pair.source, Path(scratch, f"{pair.name}.md"))
            # A platform's rules may read the address, as to find one answer among many.
            address = urlsplit(pair.meta.get("url", "") if name == "hosted" else "/post")
            origin = servers.enter_context(serve_page(address.path, pair.html))
            post = {"source": f"{pair.name}.md", "url": origin + address._replace(scheme="", netloc="").geturl()}
            platform = pair.meta["platform"]
            posts.append(post | ({"platform": platform} if platform in load_platforms().by_name else {}))
        yield Stage(Path(scratch), [write_calendar(Path(scratch), posts)])


@contextlib.contextmanager
def serve_page(path, html):
    """Each page has a server of its own, since the pages come from different sites."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, kind, body = 404, "text/plain", b""
            if self.headers["Sec-Fetch-Dest"] == "image":
                status, kind, body = 200, "image/svg+xml", STAND_IN
            elif urlsplit(self.path).path == path:
                status, kind, body = 200, "text/html; charset=utf-8", html.encode()
            with contextlib.suppress(ConnectionError):
                self.send_response(status)
                self.send_header("Content-Type", kind)
                self.send_header("Content-Security-Policy", POLICY)
                self.end_headers()
                self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
