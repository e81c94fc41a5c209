"""The Python API. It prints nothing, never exits and writes no history.

The pipeline is imported on use, because every import of the package comes through here, `--help` included.
"""

import asyncio
from collections.abc import Callable, Coroutine, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from inspect import signature
from os import PathLike, fspath
from pathlib import Path
from typing import Any, Literal, ParamSpec, TypedDict, TypeVar, Unpack

from auditor.calendar.options import ReadingOptions
from auditor.errors import InputError
from auditor.model.discovery import Discovery
from auditor.model.publication import KEYS, Views, takes_keys
from auditor.model.results import Report, Result
from auditor.model.settings import Settings

_Path = str | PathLike[str]
_Arguments = ParamSpec("_Arguments")
_Returned = TypeVar("_Returned")


class _Options(TypedDict, total=False):
    """The command's options of the same names."""

    views: Literal["both", "signed_in", "anonymous"] | None
    jobs: int
    per_host: int
    timeout: float
    wait: float
    strict: bool
    links: bool
    profiles: _Path | None
    cdp: str | None
    auth: Sequence[str]
    header: Sequence[str]
    headed: bool
    browser: _Path | None


@takes_keys({key.name: key.type for key in KEYS}, and_others=True)
async def check_async(url: _Path, source: _Path | None = None, **keywords: Any) -> Result:
    """Compare the page at `url` with the file `source`, or with the Markdown text `body`.

    `url` may also name a newsletter's .eml file, or a saved .html file.
    The keywords are a publication's keys, as in a calendar, and the options that `audit` takes.
    A post that is cut, gone or out of reach is a normal result. Bad arguments raise `InputError`.
    """
    from auditor.auditing.run import Audit
    from auditor.calendar.one_post import open_to_check

    names = {key.name for key in KEYS} - _Options.__annotations__.keys()
    settings = _settings({name: value for name, value in keywords.items() if name not in names})
    keys = {name: value for name, value in keywords.items() if name in names}
    calendar = open_to_check(
        Path(), fspath(url) if isinstance(url, PathLike) else url, source=source and fspath(source), **keys
    )
    return (await Audit(calendar, settings).run()).results[0]


async def audit_async(
    calendar: _Path | Mapping[str, Any] = "calendar.yaml",
    *,
    sites: Sequence[_Path] | _Path = (),
    only: Sequence[str] = (),
    against: _Path | None = None,
    columns: Sequence[str] = (),
    sheet: str | None = None,
    dates: Literal["dmy", "mdy"] | None = None,
    **options: Unpack[_Options],
) -> Report:
    """Audit a calendar, or `only` the posts with these ids. A bad calendar raises `InputError`.

    `calendar` is a file, a dict with the keys of such a file, or with `sites` a folder of posts.
    `against` is another site or built folder, with which each page is compared too.
    """
    from auditor.auditing.run import Audit
    from auditor.calendar import opening, select

    reading, named = ReadingOptions.of(columns, sheet, dates), _named(sites)
    if isinstance(calendar, Mapping):
        whole = opening.open_mapping(calendar, named, reading)
    else:
        whole = opening.open_posts(Path(calendar), named, reading)
    chosen = select.only(whole, [only] if isinstance(only, str) else only) if only else whole
    other_site = None if against is None else opening.checked_site(fspath(against), option="`against`")
    return await Audit(whole, replace(_settings(options), against=other_site)).run(chosen)


async def discover_async(
    sources: _Path | None = None,
    sites: Sequence[_Path] | _Path = (),
    *,
    body: str | None = None,
    title: str | None = None,
    jobs: int | None = None,
    per_host: int | None = None,
    timeout: float | None = None,
    browser: _Path | None = None,
) -> Discovery:
    """Find where posts are published: those of a folder or a calendar, one file, or the Markdown text `body`.

    A site that is out of reach is a normal result. Bad arguments raise `InputError`.
    """
    from auditor.calendar.opening import open_for_search
    from auditor.discovery.search import Search

    settings = _settings({"jobs": jobs, "per_host": per_host, "timeout": timeout, "browser": browser})
    calendar = open_for_search(None if sources is None else Path(sources), _named(sites), body=body, title=title)
    return (await Search(calendar, settings).on_its_sites()).discovery()


def to_json(outcome: Report | Result | Discovery) -> str:
    """The JSON that the command prints with `--format json`. For a `Result`, it is that result's part of it."""
    from auditor.reports import json

    if isinstance(outcome, Report):
        return json.render(outcome)
    return json.dumps(json.result_data(outcome) if isinstance(outcome, Result) else json.discovery_data(outcome))


def _named(sites: Sequence[_Path] | _Path) -> list[str]:
    return [fspath(sites)] if isinstance(sites, str | PathLike) else [fspath(each) for each in sites]


def _settings(options: Mapping[str, Any]) -> Settings:
    if unknown := options.keys() - _Options.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    if given.get("views", Views.BOTH) not in list(Views):
        raise InputError(f"`views` cannot be {given['views']!r}. Use one of {', '.join(Views)}.")
    conversions: dict[str, Callable[[Any], object]] = {"views": Views, "profiles": Path, "browser": fspath}
    given |= {name: tuple(_named(given[name])) for name in ("auth", "header") if name in given}
    given |= {name: convert(given[name]) for name, convert in conversions.items() if name in given}
    return Settings(**given)


def _blocking(twin: Callable[_Arguments, Coroutine[Any, Any, _Returned]]) -> Callable[_Arguments, _Returned]:
    def call(*arguments: _Arguments.args, **keywords: _Arguments.kwargs) -> _Returned:
        try:
            asyncio.get_running_loop()
        except RuntimeError:
            pass
        else:  # As in a notebook, where this thread cannot run a second loop.
            with ThreadPoolExecutor(1) as thread:
                return thread.submit(asyncio.run, twin(*arguments, **keywords)).result()
        return asyncio.run(twin(*arguments, **keywords))

    call.__name__ = call.__qualname__ = twin.__name__.removesuffix("_async")
    call.__doc__, call.__dict__["__signature__"] = twin.__doc__, signature(twin)
    return call


check = _blocking(check_async)
audit = _blocking(audit_async)
discover = _blocking(discover_async)
