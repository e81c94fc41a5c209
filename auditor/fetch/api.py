"""Asks an API at the pace that it wants, and reads its JSON into shapes that name the documented fields."""

import json
import time
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Any, TypeVar
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, TypeAdapter, model_validator

from auditor.fetch.credentials import Credential
from auditor.fetch.failures import refuse_by_status
from auditor.fetch.http import Reply, fetch, new_client
from auditor.fetch.pacing import Limit, Pace
from auditor.model.snapshot import FetchError, Reason

_Shape = TypeVar("_Shape")
_adapter_of = cache(TypeAdapter)


class ApiClient:
    def __init__(self, timeout: float, credentials: Sequence[Credential]) -> None:
        self._http = new_client(credentials)
        self._timeout = timeout
        self._paces: defaultdict[str, Pace] = defaultdict(Pace)
        self._recent: dict[str, tuple[float, Reply]] = {}

    async def get_once_in(self, seconds: float, url: str, *, limits: Sequence[Limit]) -> Reply:
        """Repeats the last answer for so many seconds, as an API that caches its answers would."""
        self._recent = {address: each for address, each in self._recent.items() if each[0] > time.monotonic()}
        if url in self._recent:
            return self._recent[url][1]
        reply = await self.get(url, limits=limits)
        if reply.status == 200:
            self._recent[url] = (time.monotonic() + seconds, reply)
        return reply

    async def close(self) -> None:
        await self._http.aclose()

    async def get(self, url: str, *, accept: str = "application/json", limits: Sequence[Limit] = ()) -> Reply:
        if not limits:
            return await fetch(self._http, url, self._timeout, accept=accept)
        async with self.pace_of(url).turn(limits):
            return await fetch(self._http, url, self._timeout, accept=accept)

    def pace_of(self, url: str) -> Pace:
        return self._paces[urlsplit(url).netloc]


def not_a_post_address(example: str) -> FetchError:
    return FetchError(Reason.POST_NOT_LOCATED, f"The address names no post. Use one such as {example}.")


class Shape(BaseModel):
    """A JSON object. A null counts as an absent field, and a number may stand for a text, as an id does."""

    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, data: Any) -> Any:
        return {key: value for key, value in data.items() if value is not None} if isinstance(data, dict) else data


class Refusal(Shape):
    error: str


def parsed_or_none(reply: Reply, shape: type[_Shape], *statuses: int) -> _Shape | None:
    """Returns the reply's JSON if it has that shape and one of `statuses`, which is 200 by default."""
    if reply.status not in (statuses or (200,)):
        return None
    try:
        value: _Shape = _adapter_of(shape).validate_python(json.loads(reply.body))  # type: ignore[arg-type]
    except (ValueError, RecursionError):
        return None
    return value


def parsed(reply: Reply, shape: type[_Shape]) -> _Shape:
    """Returns the reply's JSON, or raises `FetchError` if it has another shape or status."""
    refuse_by_status(reply.status, reply.response.headers)
    if (value := parsed_or_none(reply, shape)) is None:
        raise unexpected_reply(reply)
    return value


def unexpected_reply(reply: Reply) -> FetchError:
    detail = f"The API answered {reply.status} with something other than a post. Check `platform`, or use the browser."
    return FetchError(Reason.API_ERROR, detail)
