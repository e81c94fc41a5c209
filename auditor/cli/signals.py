"""Lets a run that is told to stop report what it has, and leave nothing behind."""

import asyncio
import os
import shutil
import signal
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

_Result = TypeVar("_Result")
_REMOVAL_TRIES = 10
_REMOVAL_PAUSE = 0.3


def run_until_signalled(work: Callable[[], Awaitable[_Result]], stop: asyncio.Event) -> _Result:
    """A signal sets `stop`, and `work` is expected to return soon after.

    Further signals are ignored until the process ends, since the report has yet to be written.
    """
    is_under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    signals = (signal.SIGINT, signal.SIGTERM, *(() if is_under_nohup else [signal.SIGHUP]))
    earlier = {each: signal.getsignal(each) for each in signals}

    async def watched() -> _Result:
        loop = asyncio.get_running_loop()
        # When Playwright's driver is killed, asyncio would log its orphaned futures. The report says what matters.
        loop.set_exception_handler(lambda *_: None)

        def on_signal(*_: object) -> None:
            loop.call_soon_threadsafe(stop.set)

        for each in signals:
            signal.signal(each, on_signal)  # The loop's own handlers would be reset when it closes.
        try:
            return await work()
        finally:
            for each in signals:
                signal.signal(each, signal.SIG_IGN if stop.is_set() else earlier[each])

    with _scratch_folder(stop):
        return asyncio.run(watched())


@contextmanager
def _scratch_folder(stop: asyncio.Event) -> Iterator[None]:
    """A signal to the process group also kills Playwright's driver, which then cannot remove the browser's folders."""
    folder, earlier = Path(tempfile.mkdtemp(prefix="auditor-")), os.environ.get("TMPDIR")
    os.environ["TMPDIR"] = str(folder)
    try:
        yield
    finally:
        del os.environ["TMPDIR"]
        os.environ.update({} if earlier is None else {"TMPDIR": earlier})
        for _ in range(_REMOVAL_TRIES):
            shutil.rmtree(folder, ignore_errors=True)
            time.sleep(_REMOVAL_PAUSE if stop.is_set() else 0)  # An orphaned browser writes its profile as it ends.
            if not folder.exists():
                break
