"""Serve the example site on loopback, audit it, and exit 0 only if each verdict is the expected one."""

import json
import subprocess
import sys
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import yaml

ROOT = Path(__file__).resolve().parents[2]
FILES = {f"/{path.name.removesuffix('.html')}": path for path in (Path(__file__).parent / "site").iterdir()}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        file = FILES.get(self.path)
        self.send_response(200 if file else 410)
        self.send_header("Content-Type", "text/css" if self.path.endswith(".css") else "text/html")
        self.end_headers()
        self.wfile.write(file.read_bytes() if file else b"<h1>This post has been removed</h1>")

    def log_message(self, *_: object) -> None:
        pass


def main() -> int:
    posts = [post for post in yaml.safe_load((ROOT / "calendar.yaml").read_text("utf-8"))["posts"] if "url" in post]
    port = urlsplit(posts[0]["url"]).port
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), Handler)
    except OSError:
        sys.exit(f"Port {port} is in use. Free it, or change the addresses in calendar.yaml.")
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with server, tempfile.TemporaryDirectory() as scratch:
        report = Path(scratch, "report.json")
        command = [sys.executable, "-m", "auditor", "audit", "--no-history", "--report", report, *sys.argv[1:]]
        subprocess.run(command, cwd=ROOT, check=False)
        server.shutdown()
        results = json.loads(report.read_text("utf-8"))["results"] if report.exists() else []
    verdicts = {result["url"]: result["verdict"] for result in results}
    if wrong := [post for post in posts if verdicts.get(post["url"]) != post["expect"]]:
        sys.exit("\n".join(f"Expected {post['url']} to be {post['expect']}." for post in wrong))
    print("\nThe demo's site is broken on purpose, and each verdict is the expected one.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
