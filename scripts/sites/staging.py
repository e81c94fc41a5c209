"""Serves a repository's built site on loopback, and writes its project to a folder. Nothing of it is ever run."""

import contextlib
import http.server
import mimetypes
import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import urllib.parse
from pathlib import Path
from typing import NamedTuple

import yaml

REWRITTEN = {".html", ".htm", ".css", ".js", ".mjs", ".json", ".xml", ".txt", ".rss", ".atom"}
SOURCES = {".md", ".markdown", ".mdx", ".qmd", ".rmd", ".rst", ".adoc", ".org", ".ipynb", ".html", ".txt"}
CONFIGURATION = {".yml", ".yaml", ".toml", ".py", ".js", ".mjs", ".ts"}
TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}
STAND_IN = b"<svg xmlns='http://www.w3.org/2000/svg' width='320' height='200'><rect width='320' height='200'/></svg>"


def git_dir(mirrors, repo):
    folder = mirrors / repo.replace("/", "+")
    candidates = (folder / name for name in ("repo", "repo/.git", ".git", "."))
    return next((each for each in candidates if (each / "HEAD").is_file()), None)


def export(git, commit, folder, target):
    """Writes one folder of a commit. A partial clone may lack its largest files, on which `git archive` stops."""
    if target.is_dir():
        return target
    command = ["git", "--git-dir", str(git)]
    tree = f"{commit}:{'' if folder == '.' else folder}"
    listing = subprocess.run([*command, "ls-tree", "-r", "-z", tree], capture_output=True, check=True).stdout
    target.parent.mkdir(parents=True, exist_ok=True)
    partial, aliases = Path(tempfile.mkdtemp(dir=target.parent)), {}
    with subprocess.Popen([*command, "cat-file", "--batch"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as cat:
        for entry in filter(None, listing.split(b"\0")):
            meta, name = entry.split(b"\t", 1)
            mode, _, blob = meta.split()
            path = Path(name.decode("utf-8", "replace"))
            if not mode.startswith((b"100", b"120")) or ".." in path.parts:
                continue
            cat.stdin.write(blob + b"\n")
            cat.stdin.flush()
            head = cat.stdout.readline().split()
            if head[-1] != b"missing":
                (partial / path).parent.mkdir(parents=True, exist_ok=True)
                data = cat.stdout.read(int(head[-1]) + 1)[:-1]
                if mode.startswith(b"100"):
                    (partial / path).write_bytes(data)
                elif beside := re.fullmatch(rb"(?:\./)?(\w[\w.-]*)/?", data):
                    aliases[partial / path] = beside[1].decode()
    for alias, name in aliases.items():  # A versioned site's `latest` is a link to a folder beside it, or to a link.
        alias.symlink_to(name)
    for alias in [alias for alias in aliases if not alias.is_dir()]:
        alias.unlink()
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
            for old, new in site.get("replace", {}).items() if file.suffix == ".html" else ():
                data = data.replace(old.encode(), new.encode())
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


class Stage(NamedTuple):
    folder: Path  # Where to run the auditor.
    arguments: list[str]  # What to give `auditor audit` there.


@contextlib.contextmanager
def staged(site, mirror, cache):
    """A whole project is audited as its owner would audit it. Chosen posts get a calendar with their addresses."""
    project, built = (
        export(mirror, commit, ".", cache / f"{site['name']}-{commit[:12]}")
        for commit in (site["commit"], site.get("site_commit", site["commit"]))
    )
    with serve(built / site["site_dir"], site) as (local, rewrite), tempfile.TemporaryDirectory(dir=cache) as scratch:
        folder, home = (
            shutil.copytree(project, Path(scratch, "project"), copy_function=os.link),
            local + site["base_path"],
        )
        (folder / ".git").mkdir()  # The auditor takes the repository for the project.
        for file in folder.rglob("*") if site["origins"] else ():
            if file.suffix.lower() in SOURCES | CONFIGURATION and file.is_file():
                rewrite_copy(file, rewrite)
        if "posts" in site:
            posts = [
                {"source": post["source"], "url": home + urllib.parse.quote(post["path"])} for post in site["posts"]
            ]
            yield Stage(folder, [write_calendar(folder, posts)])
        else:
            yield Stage(folder, [site["content_dir"], "--site", home])


def rewrite_copy(file, rewrite):
    data = file.read_bytes()
    if (rewritten := rewrite(data)) != data:
        file.unlink()  # It is a link into the cache.
        file.write_bytes(rewritten)


def write_calendar(folder, posts):
    numbered = [{"id": f"p{number}"} | post for number, post in enumerate(posts)]
    (folder / "chosen-posts.yaml").write_text(yaml.safe_dump({"posts": numbered}, allow_unicode=True), "utf-8")
    return "chosen-posts.yaml"
