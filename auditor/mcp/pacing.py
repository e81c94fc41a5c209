"""Keeps a long call within a client's patience. Clients on the TypeScript SDK give up after 60 seconds by default."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from itertools import count

from mcp.server.mcpserver import Context

from auditor.model.results import Result

TIME_LIMIT = 50.0  # Seconds. Closing the browser and answering take the rest.
_PROGRESS_SECONDS = 2


@dataclass
class Pace:
    stop: asyncio.Event = field(default_factory=asyncio.Event)  # It is set when the time is up.
    pages: int = 0
    results: int = 0

    def count_page(self) -> None:
        self.pages += 1

    def count_result(self, _: Result) -> None:
        self.results += 1


@asynccontextmanager
async def paced(context: Context, seconds: float) -> AsyncIterator[Pace]:
    """Reports progress to a client that has asked for it, which lets it wait for longer."""
    pace = Pace()

    async def report_progress() -> None:
        for tick in count(1):  # The protocol wants a number that grows, even while one slow page is read.
            await asyncio.sleep(_PROGRESS_SECONDS)
            await context.report_progress(tick, message=f"{pace.pages} pages searched, {pace.results} posts audited")

    timer = asyncio.get_running_loop().call_later(seconds, pace.stop.set)
    reporting = asyncio.create_task(report_progress())
    try:
        yield pace
    finally:
        timer.cancel()
        reporting.cancel()
