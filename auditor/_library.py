"""The Python API. It prints nothing, never exits and writes no history.

The pipeline is imported on use, because every import of the package comes through here, `--help` included.
"""

import asyncio
from collections.abc import Callable, Coroutine, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from inspect import signature
from os import PathLike, fspath
from pathlib import Path
from typing import Any, Literal, ParamSpec, TypedDict, TypeVar, Unpack

from auditor.calendar.options import ReadingOptions
from auditor.errors import InputError
from auditor.model.publication import KEYS, Views
from auditor.model.results import Report, Result
from auditor.model.settings import Settings
from auditor.model.signatures import takes_keys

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
    headed: bool
    browser: _Path | None


@takes_keys({key.name: key.type for key in KEYS}, and_others=True)
async def check_async(url: str, source: _Path | None = None, **keywords: Any) -> Result:
    """Compare the page at `url` with the file `source`, or with the Markdown text `body`.

    The keywords are a publication's keys, as in a calendar, and the options that `audit` takes.
    A post that is cut, gone or out of reach is a normal result. Bad arguments raise `InputError`.
    """
    from auditor.auditing.run import run_audit
    from auditor.calendar.loader import single_post

    names = {key.name for key in KEYS} - _Options.__annotations__.keys()
    settings = _settings({name: value for name, value in keywords.items() if name not in names})
    keys = {name: value for name, value in keywords.items() if name in names}
    calendar = single_post(Path(), url=url, source=source and fspath(source), **keys)
    return (await run_audit(calendar, settings)).results[0]


async def audit_async(
    calendar: _Path = "calendar.yaml",
    *,
    only: Sequence[str] = (),
    columns: Sequence[str] = (),
    sheet: str | None = None,
    dates: Literal["dmy", "mdy"] | None = None,
    **options: Unpack[_Options],
) -> Report:
    """Audit a calendar, or `only` the posts with these ids. A bad calendar raises `InputError`."""
    from auditor.auditing.run import run_audit
    from auditor.calendar import loader, select

    loaded = loader.load_calendar(Path(calendar), ReadingOptions.of(columns, sheet, dates))
    chosen = select.only(loaded, [only] if isinstance(only, str) else only) if only else loaded
    return await run_audit(chosen, _settings(options))


def _settings(options: Mapping[str, Any]) -> Settings:
    if unknown := options.keys() - _Options.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    if given.get("views", Views.BOTH) not in list(Views):
        raise InputError(f"`views` cannot be {given['views']!r}. Use one of {', '.join(Views)}.")
    conversions: dict[str, Callable[[Any], object]] = {"views": Views, "profiles": Path, "browser": fspath}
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
