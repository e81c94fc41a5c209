"""Serves a repository's built site on loopback, and writes its sources to a folder. Nothing of it is ever run."""

import contextlib
import http.server
import mimetypes
import re
import subprocess
import sys
import tempfile
import threading
import urllib.parse
from pathlib import Path

REWRITTEN = {".html", ".htm", ".css", ".js", ".mjs", ".json", ".xml"}
TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}
STAND_IN = b"<svg xmlns='http://www.w3.org/2000/svg' width='320' height='200'><rect width='320' height='200'/></svg>"


def git_dir(mirrors, repo):
    folder = mirrors / repo.replace("/", "+")
    return next((d for d in (folder / "repo", folder / ".git", folder) if (d / "HEAD").is_file()), None)


def export(git, commit, folder, target):
    """Writes one folder of a commit. A partial clone may lack its largest files, on which `git archive` stops."""
    if target.is_dir():
        return target
    command = ["git", "--git-dir", str(git)]
    tree = f"{commit}:{'' if folder == '.' else folder}"
    listing = subprocess.run([*command, "ls-tree", "-r", "-z", tree], capture_output=True, check=True).stdout
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = Path(tempfile.mkdtemp(dir=target.parent))
    with subprocess.Popen([*command, "cat-file", "--batch"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as cat:
        for entry in filter(None, listing.split(b"\0")):
            meta, name = entry.split(b"\t", 1)
            mode, _, blob = meta.split()
            path = Path(name.decode("utf-8", "replace"))
            if not mode.startswith(b"100") or ".." in path.parts:
                continue
            cat.stdin.write(blob + b"\n")
            cat.stdin.flush()
            head = cat.stdout.readline().split()
            if head[-1] != b"missing":
                (partial / path).parent.mkdir(parents=True, exist_ok=True)
                (partial / path).write_bytes(cat.stdout.read(int(head[-1]) + 1)[:-1])
    return partial.rename(target)


def rewriter(origins, local):
    hosts = "|".join(re.escape(urllib.parse.urlsplit(origin).netloc) for origin in origins)
    pattern = re.compile(rf"(?:https?:)?//(?:{hosts})(?![\w-]|\.\w)".encode(), re.IGNORECASE)
    return (lambda data: pattern.sub(local.encode(), data)) if origins else (lambda data: data)


@contextlib.contextmanager
def serve(root, site):
    """Serves a folder as a static host does. It yields the origin and the function that rewrites to it."""
    base = site["base_path"]

    class Handler(http.server.BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_GET(self):
            address = urllib.parse.urlsplit(self.path).path
            path = urllib.parse.unquote(address)
            if not (path + "/").startswith(base) or ".." in path.split("/"):
                return self.answer(404, b"Not found")
            file = root / path[len(base) :].lstrip("/")
            try:
                if not path.endswith("/") and Path(f"{file}.html").is_file():
                    file = Path(f"{file}.html")
                elif file.is_dir():
                    if not path.endswith("/"):
                        return self.answer(301, b"", Location=address + "/")
                    file /= "index.html"
                data = file.read_bytes()
            except (OSError, ValueError):
                if (mimetypes.guess_type(path)[0] or "").startswith("image/"):
                    return self.answer(200, STAND_IN, "image/svg+xml")
                return self.answer(404, b"Not found")
            kind = TYPES.get(file.suffix) or mimetypes.guess_type(file.name)[0] or "application/octet-stream"
            if file.suffix in REWRITTEN:
                data, kind = rewrite(data), kind + "; charset=utf-8"
                if site["origins"] and file.suffix == ".html":  # A rewritten file no longer has its hash.
                    data = re.sub(rb"""(<(?:script|link)\b[^<>]*?) integrity=("[^"]*"|[^\s>]+)""", rb"\1", data)
            return self.answer(200, data, kind)

        def answer(self, status, data, kind="text/plain", **headers):
            self.send_response(status)
            for name, value in {"Content-Type": kind, "Content-Length": len(data), **headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(data)

        def log_message(self, *_):
            pass

    class Server(http.server.ThreadingHTTPServer):
        request_queue_size = 128

        def handle_error(self, *args):
            if not isinstance(sys.exc_info()[1], ConnectionError):
                super().handle_error(*args)

    with Server(("127.0.0.1", 0), Handler) as server:
        local = f"http://127.0.0.1:{server.server_port}"
        rewrite = rewriter(site["origins"], local)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield local, rewrite
        finally:
            server.shutdown()


@contextlib.contextmanager
def staged(site, mirror, cache):
    """Serves a site and writes its sources. It yields their folder, the site's address and each post's address."""
    commit = site.get("site_commit", site["commit"])
    root = export(mirror, commit, site["site_dir"], cache / f"{site['name']}-{commit[:12]}")
    with serve(root, site) as (local, rewrite), tempfile.TemporaryDirectory() as work:
        for post in site["posts"]:
            show = ["git", "--git-dir", str(mirror), "show", f"{site['commit']}:{post['source']}"]
            file = Path(work, post["source"])
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(rewrite(subprocess.run(show, capture_output=True, check=True).stdout))
        home = local + site["base_path"]
        yield Path(work), home, [home + urllib.parse.quote(post["path"]) for post in site["posts"]]
