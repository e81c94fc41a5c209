"""Standard output and error that never raise, so that their faults cannot change what an audit found."""

import io
import os
import sys

from typing_extensions import Buffer

_STDOUT, _STDERR = 1, 2


class GuardedStream(io.FileIO):
    """It drops what cannot be written, and remembers why."""

    fault: str | None = None

    def write(self, data: Buffer, /) -> int:
        try:
            return super().write(data)
        except BrokenPipeError:
            pass  # The reader has had enough, as `head` does. That is no fault.
        except OSError as error:
            self.fault = error.strerror
        return memoryview(data).nbytes


def guard_streams() -> GuardedStream:
    """Replaces both streams, and returns the one under standard output."""
    output = _open(_STDOUT, is_closed=sys.stdout is None)
    sys.stdout = _as_text(output, flushes_lines=output.isatty())
    sys.stderr = _as_text(_open(_STDERR, is_closed=sys.stderr is None), flushes_lines=True)
    return output


def _open(descriptor: int, *, is_closed: bool) -> GuardedStream:
    if is_closed:  # The next file to be opened would take the number. This stand-in holds it, and refuses to write.
        os.dup2(os.open(os.devnull, os.O_RDONLY), descriptor)
    return GuardedStream(descriptor, "w", closefd=False)


def _as_text(stream: GuardedStream, *, flushes_lines: bool) -> io.TextIOWrapper:
    """Reports are UTF-8, whatever cron's locale is."""
    return io.TextIOWrapper(io.BufferedWriter(stream), "utf-8", "replace", line_buffering=flushes_lines)
