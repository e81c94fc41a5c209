"""Finds and reads stored sign-ins, and saves back the cookies that a site renews."""

import json
import os
import re
import time
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, NotRequired
from urllib.parse import urlsplit

from pydantic import TypeAdapter, ValidationError
from typing_extensions import TypedDict

from auditor.errors import InputError
from auditor.inputs.files import locked, read_text, write_file
from auditor.model.snapshot import FetchError, Reason

_EXPIRY_NOTICE = 7 * 24 * 3600
_SIGN_IN_COOKIE = re.compile(r"sess|sid|auth|token|log(ged)?_?in|member|remember|user|li_at|^_t$", re.IGNORECASE)

State = dict[str, Any]  # Playwright's storage state.


@dataclass(frozen=True)
class StateProfile:
    """`NAME.json`, or the same JSON in an environment variable, which has no `path`."""

    name: str
    path: Path | None


@dataclass(frozen=True)
class FolderProfile:
    name: str
    path: Path


@dataclass(frozen=True)
class RunningBrowser:
    endpoint: str
    name: str = "cdp"


Profile = StateProfile | FolderProfile | RunningBrowser


class _Cookie(TypedDict):
    name: str
    value: str
    domain: NotRequired[str]
    expires: NotRequired[float]


class _Item(TypedDict):
    value: str


class _Database(TypedDict):
    stores: NotRequired[list[dict[str, Any]]]


class _Origin(TypedDict):
    origin: str
    localStorage: NotRequired[list[_Item]]
    indexedDB: NotRequired[list[_Database]]


class _State(TypedDict):
    cookies: list[_Cookie]
    origins: NotRequired[list[_Origin]]


def variable_of(name: str) -> str:
    return "AUDITOR_PROFILE_" + re.sub(r"\W", "_", name).upper()


def find_profile(name: str, folder: Path) -> StateProfile | FolderProfile | None:
    if os.environ.get(variable_of(name), "").strip():
        return StateProfile(name, None)
    entries = {path.name.lower(): path for path in folder.glob("*")}
    if (file := entries.get(f"{name.lower()}.json")) and not file.is_dir():
        return StateProfile(name, file)
    if (data := entries.get(name.lower())) and data.is_dir():
        return FolderProfile(name, data)
    return None


def read_state(profile: StateProfile) -> State:
    """Reads a profile. No error quotes its content, which is secret."""
    try:
        text = read_text(profile.path) if profile.path else os.environ[variable_of(profile.name)]
        TypeAdapter(_State).validate_json(text, strict=True)
    except InputError as error:
        raise FetchError(Reason.PROFILE_UNUSABLE, str(error)) from None
    except ValidationError:
        where = profile.path or variable_of(profile.name)
        detail = f"{where} is not a Playwright storage state. Make it again with `auditor login {profile.name} URL`."
        raise FetchError(Reason.PROFILE_UNUSABLE, detail) from None
    state: State = json.loads(text)
    return state


def stored_values(state: State) -> list[str]:
    origins = state.get("origins", [])
    items = [item for origin in origins for item in origin.get("localStorage", [])]
    databases = [database for origin in origins for database in origin.get("indexedDB", [])]
    records = [store.get("records") for database in databases for store in database.get("stores", [])]
    return [*(each["value"] for each in (*state["cookies"], *items)), *_texts_in(records)]


def _texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(each)


def is_sent_to(cookie: Any, url: str) -> bool:
    return f".{urlsplit(url).hostname}".endswith("." + cookie.get("domain", "").lstrip("."))


def sign_in_cookies(cookies: list[Any]) -> list[Any]:
    """Returns the cookies whose names suggest a sign-in."""
    return [cookie for cookie in cookies if _SIGN_IN_COOKIE.search(cookie["name"])]


def would_lose_sign_in(profile: StateProfile, new: State, url: str) -> bool:
    """Whether the profile has a sign-in to this site, and the new state has nothing like one."""
    old = _cookies_of(profile)
    return any(is_sent_to(cookie, url) for cookie in sign_in_cookies(old)) and not sign_in_cookies(new["cookies"])


def has_cookies_for(profile: Profile, url: str) -> bool:
    """Whether the profile is known to have cookies for this address. A folder's cookies cannot be read."""
    return any(is_sent_to(cookie, url) for cookie in _cookies_of(profile))


def _cookies_of(profile: Profile) -> list[Any]:
    try:
        return list(read_state(profile)["cookies"]) if isinstance(profile, StateProfile) else []
    except FetchError:
        return []


def expiry_of(state: State, url: str) -> datetime | None:
    """Returns when the sign-in at this address ends, if that is past or within a week.

    Sites also set cookies that last for minutes, so the longest-lived of the likely ones decides.
    """
    cookies = [cookie for cookie in state["cookies"] if is_sent_to(cookie, url)]
    likely = sign_in_cookies(cookies) or cookies
    ends = [cookie.get("expires", -1) for cookie in likely]
    if not ends or min(ends) < 0 or max(ends) > time.time() + _EXPIRY_NOTICE:
        return None
    return datetime.fromtimestamp(max(ends)).astimezone()


def save_renewed(profile: StateProfile, before: State, cookies: list[Any], url: str) -> None:
    """Saves the cookies that this visit renewed, and no others, so that overlapping runs lose nothing."""
    known = {_identity(cookie): cookie for cookie in before["cookies"]}
    # A meter's or a tracker's cookie is not a renewal, but a new name on the site itself may be.
    renewed = {
        _identity(cookie): cookie
        for cookie in cookies
        if (_identity(cookie) in known or (is_sent_to(cookie, url) and _SIGN_IN_COOKIE.search(cookie["name"])))
        and cookie["value"]
        and any(cookie[key] != known.get(_identity(cookie), {}).get(key) for key in ("value", "expires"))
    }
    if not renewed or not profile.path:
        return
    path = profile.path.resolve()
    with locked(path.parent):
        state = read_state(profile)
        current = {_identity(cookie): cookie for cookie in state["cookies"]}
        for key, cookie in renewed.items():
            if current.get(key) == known.get(key):  # Else someone has signed in again meanwhile.
                current[key] = cookie
        write_file(path, json.dumps(state | {"cookies": list(current.values())}, indent=2), private=True)


def _identity(cookie: Any) -> tuple[str, str, str]:
    return cookie["name"], cookie.get("domain", ""), cookie.get("path", "/")
