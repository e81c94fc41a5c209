"""The process from which each run of the command is forked. It has done what would take every run a second."""

import gc
from importlib import import_module
from pkgutil import walk_packages

import auditor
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
compared(POST, HEAD)
gc.freeze()
