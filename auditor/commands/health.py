"""Checks quickly that each address answers. It reads no text, so it says nothing of completeness."""

import asyncio
import time
from dataclasses import dataclass

import httpx

from auditor.calendar.loader import Calendar
from auditor.fetch.credentials import read_credentials
from auditor.fetch.failures import refuse_by_status
from auditor.fetch.http import fetch, new_client
from auditor.fetch.pacing import HostLimiter
from auditor.fetch.secrets import scrub_address
from auditor.model.publication import Access, Publication
from auditor.model.results import ExitCode
from auditor.model.settings import Settings
from auditor.model.snapshot import FetchError

_KEPT_FROM_STRANGERS = (401, 402, 403, 404)


@dataclass(frozen=True, kw_only=True)
class Health:
    id: str
    url: str
    reachable: bool
    seconds: float
    status: int | None = None
    redirects: tuple[str, ...] = ()
    detail: str | None = None


async def check_health(calendar: Calendar, settings: Settings) -> list[Health]:
    limiter = HostLimiter(settings.jobs, settings.per_host)

    async def check(client: httpx.AsyncClient, publication: Publication) -> Health:
        async with limiter.take(publication.host):
            return await _check(client, publication, settings.timeout)

    async with new_client(read_credentials()) as client:
        return await asyncio.gather(*(check(client, each) for each in calendar.publications))


def exit_code_of(checks: list[Health]) -> ExitCode:
    if any(check.status in (404, 410) and not check.reachable for check in checks):
        return ExitCode.FAILED
    return ExitCode.OK if all(check.reachable for check in checks) else ExitCode.UNOBSERVED


async def _check(client: httpx.AsyncClient, publication: Publication, timeout: float) -> Health:
    began, response, detail = time.monotonic(), None, None
    try:
        response = (await fetch(client, publication.url, timeout, first_bytes=0)).response
        refuse_by_status(response.status_code, response.headers)
    except FetchError as error:
        detail = error.failure.detail
    status = response.status_code if response else None
    is_expected = publication.access is Access.RESTRICTED and status in _KEPT_FROM_STRANGERS
    hops = [*response.history, response][1:] if response else []
    return Health(
        id=publication.id,
        url=publication.url,
        reachable=bool(status and not detail and (status < 400 or is_expected)),
        seconds=round(time.monotonic() - began, 3),
        status=status,
        redirects=tuple(scrub_address(str(hop.url), publication.url) for hop in hops),
        detail=detail,
    )
