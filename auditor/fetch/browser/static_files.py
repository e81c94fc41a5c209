"""Shares scripts, styles, fonts and pictures between the strangers of one run, as far as their cache headers allow.

Chromium's own cache cannot do that: it belongs to one context with its cookies, and it keeps documents and data too.
"""

import asyncio
import base64
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from typing import Any

from playwright.async_api import CDPSession, Error

from auditor.urls import origin_of

_STATIC = ("Script", "Stylesheet", "Font", "Image")
_LONGEST_LIFE = 60  # Seconds. A run that waits for a deploy must see its new files.
_WAIT_FOR_OTHER_TAB = 2  # Seconds, after which a tab asks for the file itself.
_MAX_FILE_BYTES = 10_000_000
_MAX_BYTES = 64_000_000
_MAX_FILES = 5_000
_SAME_FOR_ALL = {"", "accept", "accept-encoding", "accept-language", "origin", "user-agent"}
_ABOUT_THE_TRANSFER = ("content-encoding", "content-length", "transfer-encoding")

_Key = tuple[str, str, str, str]


def shared_life(headers: Mapping[str, str]) -> float:
    """Returns for how many seconds a reply may be given to other readers (RFC 9111). Names must be in lower case."""
    control = headers.get("cache-control", "").lower()
    varies_by = {name.strip() for name in headers.get("vary", "").lower().split(",")}
    if "set-cookie" in headers or re.search("no-store|no-cache|private", control) or varies_by - _SAME_FOR_ALL:
        return 0

    def moment(name: str) -> float:
        return parsedate_to_datetime(headers[name]).timestamp()

    with suppress(KeyError, ValueError):
        if stated := re.search(r'max-age="?(\d+)', control):
            life = float(stated[1])
        elif "expires" in headers:
            life = moment("expires") - moment("date")
        else:
            life = (moment("date") - moment("last-modified")) / 10  # Browsers guess so.
        return max(min(life - int(headers.get("age", 0)), _LONGEST_LIFE), 0)
    return 0


@dataclass
class _File:
    is_known: asyncio.Event = field(default_factory=asyncio.Event)  # Its first reply has come, or has failed.
    headers: list[dict[str, str]] = field(default_factory=list)
    body: str = ""  # In base 64, as DevTools takes it.
    expires: float = 0


class StaticFiles:
    def __init__(self) -> None:
        self._files: dict[_Key, _File] = {}  # The one that was used longest ago comes first.

    async def answer(self, devtools: CDPSession, event: dict[str, Any]) -> None:
        """Answers a request that DevTools has paused, or lets it go on and keeps its reply."""
        paused = {"requestId": event["requestId"]}
        if not (key := _key_of(event)):
            await devtools.send("Fetch.continueRequest", paused)
        elif "responseStatusCode" in event or "responseErrorReason" in event:
            await self._keep(devtools, event, self._files.get(key, _File()))
            await devtools.send("Fetch.continueRequest", paused)
        elif file := await self._fresh(key, is_picture=event["resourceType"] == "Image"):
            reply = {"responseCode": 200, "responseHeaders": file.headers, "body": file.body}
            await devtools.send("Fetch.fulfillRequest", paused | reply)
        else:
            is_wanted = not self._files.get(key, _File()).is_known.is_set()
            await devtools.send("Fetch.continueRequest", paused | {"interceptResponse": is_wanted})

    def forget(self, address: str) -> None:
        """Drops a file whose request failed, since DevTools hands over a reply that broke off as if it were whole."""
        for key in [key for key in self._files if key[0] == address]:
            self._files.pop(key).is_known.set()

    async def _fresh(self, key: _Key, *, is_picture: bool) -> _File | None:
        """Returns the file if it can be shared. Otherwise it notes whether this request's reply is wanted."""
        if file := self._files.get(key):
            with suppress(TimeoutError):
                await asyncio.wait_for(file.is_known.wait(), _WAIT_FOR_OTHER_TAB)
            file.is_known.set()
        self._files.pop(key, None)
        if file and file.expires > time.monotonic():
            self._files[key] = file
            return file
        self._files[key] = wanted = _File()
        if is_picture and not file:  # Most pictures are on one page only, so one is kept from its second use on.
            wanted.is_known.set()
        elif file and file.expires < 0:  # Nobody need wait for a file that could not be shared the last time.
            wanted.expires = -1
            wanted.is_known.set()
        while len(self._files) > _MAX_FILES:
            del self._files[next(iter(self._files))]
        return None

    async def _keep(self, devtools: CDPSession, event: dict[str, Any], file: _File) -> None:
        listed = event.get("responseHeaders", [])
        headers: dict[str, str] = {}
        for header in listed:
            name = header["name"].lower()
            headers[name] = f"{headers[name]},{header['value']}" if name in headers else header["value"]
        # A picture of unknown length may be a camera's endless stream.
        length = headers.get("content-length", "" if event["resourceType"] == "Image" else "0")
        is_small = length.isdecimal() and int(length) <= _MAX_FILE_BYTES
        file.expires = -1
        if event.get("responseStatusCode") == 200 and is_small and (life := shared_life(headers)):
            with suppress(Error):
                reply = await devtools.send("Fetch.getResponseBody", {"requestId": event["requestId"]})
                body = reply["body"] if reply["base64Encoded"] else base64.b64encode(reply["body"].encode()).decode()
                file.headers = [each for each in listed if each["name"].lower() not in _ABOUT_THE_TRANSFER]
                file.body, file.expires = body, time.monotonic() + life
                self._make_room()
        file.is_known.set()

    def _make_room(self) -> None:
        excess = sum(len(file.body) for file in self._files.values()) - _MAX_BYTES
        while excess > 0:
            excess -= len(self._files.pop(next(iter(self._files))).body)


def _key_of(event: dict[str, Any]) -> _Key | None:
    """Names the file that a request asks for, or returns None if it is no static file."""
    request = event["request"]
    headers = {name.lower(): value for name, value in request["headers"].items()}
    if event["resourceType"] not in _STATIC or request["method"] != "GET" or "range" in headers:
        return None
    # A server may refuse a file to other sites' pages.
    asker = origin_of(headers["referer"]) if "referer" in headers else ""
    return request["url"], event["resourceType"], asker, headers.get("origin", "")
