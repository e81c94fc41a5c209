"""The process from which each run of the command is forked. It has done what would take every run a second."""

import gc
from functools import cache
from importlib import import_module
from pkgutil import walk_packages

import typer.main

import auditor
from auditor.calendar.opening import open_mapping
from auditor.cli.main import app
from auditor.fetch.http import tls_context
from auditor.platform_files import load_platforms
from tests.support.comparing import compared
from tests.support.posts import HEAD, POST

LIBRARIES = ("anyio._backends._asyncio", "apprise", "bs4", "httpcore", "numpy", "PIL.Image")
FOR_MULTIPROCESSING = ("pytest", "tests.support.command")  # Each child would import these again.
OURS = (each.name for each in walk_packages(auditor.__path__, "auditor."))

for name in (*LIBRARIES, *FOR_MULTIPROCESSING, *OURS):
    if not name.startswith(("auditor.__main__", "auditor.mcp")):
        import_module(name)
load_platforms()
tls_context()
open_mapping({"defaults": {"via": "browser"}, "posts": [{"url": "http://127.0.0.1/", "body": POST}]})
typer.main.get_command = cache(typer.main.get_command)  # Typer would build all the commands again in each run.
typer.main.get_command(app)
compared(POST, HEAD)
gc.freeze()
