"""The process from which each run of the command is forked. It has done what would take every run a second."""
# ruff: noqa: F401

import gc

import anyio._backends._asyncio
import bs4
import httpcore
import numpy
import pytest  # multiprocessing runs pytest's own script again in each child.

import auditor.auditing.copies.reading
import auditor.calendar.opening
import auditor.cli.running
import auditor.discovery.search
import auditor.reports.html
import tests.support.command
from auditor.platform_files import load_platforms
from tests.support.comparing import compared
from tests.support.posts import HEAD, POST

load_platforms()
compared(POST, HEAD)
gc.freeze()
