"""Build a generator's site and serve it. generators/README.md describes a generator's folder."""

import fcntl
import hashlib
import os
import shutil
import subprocess
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import yaml

from tests.real.publishing import PICTURE, TITLE, rich_post

FOLDER = Path(__file__).with_name("generators")
POST_SUFFIXES = (".md", ".mdx", ".qmd")
QUIET = {"ASTRO_TELEMETRY_DISABLED": "1", "NO_UPDATE_NOTIFIER": "1", "DENO_NO_UPDATE_CHECK": "1"}


@dataclass(frozen=True)
class Generator:
    """A generator's site.yaml."""

    name: str
    build: str
    posts: str
    address: str
    header: str = "---\ntitle: {}\n---"
    losses: dict = field(default_factory=dict)
    pitfalls: dict = field(default_factory=dict)
    extensions_off: dict = field(default_factory=dict)
    unpublished: list = field(default_factory=list)

    def files(self, *, extensions_off=False):
        """The project's text files by their paths, with the post that all share and the damaged copies."""
        files = read_tree(FOLDER / self.name / "project")
        files[f"{self.posts}/common.md"] = f"{self.header.format(TITLE)}\n\n{rich_post('/wheel.png')}"
        if extensions_off:
            return files | read_tree(FOLDER / self.name / "extensions_off")
        for post, losses in self.losses.items():
            files[f"{self.posts}/{damaged_name(post)}"] = damage(files[f"{self.posts}/{post}"], losses)
        return files

    def intact_posts(self):
        files = sorted((FOLDER / self.name / "project" / self.posts).iterdir())
        posts = [path.name for path in files if path.suffix in POST_SUFFIXES and path.name[0].islower()]
        return ["common.md", *(post for post in posts if post not in (*self.pitfalls, *self.unpublished))]

    def path_of(self, post):
        return self.address.format(Path(post).stem)


GENERATORS = {
    path.parent.name: Generator(path.parent.name, **yaml.safe_load(path.read_text("utf-8")))
    for path in sorted(FOLDER.glob("*/site.yaml"))
}


def read_tree(folder):
    return {
        str(path.relative_to(folder)): path.read_text("utf-8") for path in sorted(folder.rglob("*")) if path.is_file()
    }


def damaged_name(post):
    return f"damaged-{post}"


def edits(passages_by_kind):
    """Each passage as (the kind of finding, the passage, what replaces it)."""
    for kind, passages in passages_by_kind.items():
        for passage in passages:
            yield (kind, passage, "") if isinstance(passage, str) else (kind, *passage)


def damage(text, losses):
    for _, passage, replacement in edits(losses):
        assert text.count(passage) == 1, passage
        text = text.replace(passage, replacement)
    return text


def build(generator, *, extensions_off=False):
    """The folder of the project, with its site in `out`. A build is kept until anything that went into it changes."""
    stands = Path(os.environ["AUDITOR_STANDS"])
    tools = stands / "generators" / generator.name
    files = generator.files(extensions_off=extensions_off)
    inputs = repr((files, generator.build, (tools / "installed").read_text())).encode() + PICTURE.read_bytes()
    project = stands / "sites" / f"{generator.name}-{hashlib.sha256(inputs).hexdigest()[:12]}"
    project.parent.mkdir(exist_ok=True)
    with (tools / "building").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (project / "built").exists():
            write_project(project, files, tools)
            run_build(generator.build, project, tools)
            (project / "built").touch()
    return project


def write_project(project, files, tools):
    shutil.rmtree(project, ignore_errors=True)
    for name, text in files.items():
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_text(text, "utf-8")
    # Bundlers keep caches in hidden folders of node_modules, and one project's cache breaks another's build.
    for package in tools.glob("node_modules/[!.]*"):
        (project / "node_modules").mkdir(exist_ok=True)
        (project / "node_modules" / package.name).symlink_to(package)


def run_build(script, project, tools):
    programs = [tools / "venv/bin", tools / "conda/bin", tools / "node_modules/.bin", tools.parent / "node/bin"]
    path = os.pathsep.join([*map(str, programs), os.environ["PATH"]])
    env = os.environ | QUIET | {"PATH": path, "PICTURE": str(PICTURE), "TOOLS": str(tools), "LC_ALL": "C.UTF-8"}
    subprocess.run(["bash", "-ec", script], cwd=project, env=env, check=True, stdin=subprocess.DEVNULL)


@contextmanager
def serving(folder):
    """The address at which a static host shows `folder`."""

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 128

    with Server(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
