"""The process from which each run of the command is forked. It has done what would take every run a second."""

import gc

import httpcore  # noqa: F401
import pytest  # noqa: F401 - multiprocessing runs pytest's own script again in each child.

import auditor.auditing.copies.reading
import auditor.cli.running
import auditor.discovery.search  # noqa: F401
import tests.support.command  # noqa: F401
from auditor.markers import load_platforms
from tests.support.comparing import compared
from tests.support.posts import HEAD, POST

load_platforms()
compared(POST, HEAD)
gc.freeze()
