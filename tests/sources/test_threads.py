"""A run reads its sources in several threads at once, and each must get what it would get alone."""

import subprocess
import sys

import pytest

# A new process, since the libraries fill their tables only once. The first reader pauses in the middle of that.
TWO_READERS = """
import sys, threading
from concurrent.futures import ThreadPoolExecutor

from auditor.model.publication import Publication
from auditor.sources.source import read_source

paused, second_is_done, lines = threading.Event(), threading.Event(), []


def read():
    body = "# Tides\\n\\nRead *the* [tables](https://example.org/a?b=c) at <https://example.org/x%20y>."
    return read_source(Publication(id="post", url="http://127.0.0.1/post", body=body)).document()


def pause(frame, event, argument):
    if frame.f_code.co_name != sys.argv[1]:
        return None
    lines.append(frame.f_lineno)
    if len(lines) == int(sys.argv[2]):
        paused.set()
        second_is_done.wait(0.5)
    return pause


def read_first():
    sys.settrace(pause)
    return read()


with ThreadPoolExecutor() as threads:
    first = threads.submit(read_first)
    assert paused.wait(30), "The library no longer has that function."
    try:
        second = read()
    finally:
        second_is_done.set()
    assert first.result() == second == read()
"""


@pytest.mark.parametrize(
    ("function", "line"), [("get_encode_cache", 20), ("get_decode_cache", 20), ("__compile__", 35)]
)
def test_a_source_reads_the_same_while_another_thread_fills_a_librarys_table(function, line):
    command = [sys.executable, "-c", TWO_READERS, function, str(line)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert (done.returncode, done.stderr) == (0, "")
