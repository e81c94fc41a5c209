"""Declares the options that several commands share. Each dataclass is one group of them."""

import dataclasses
import functools
import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from auditor.calendar.options import ReadingOptions
from auditor.errors import InputError
from auditor.inputs.dates import DateOrder
from auditor.model.publication import KEYS, DeclaredKey, Views
from auditor.model.settings import Settings
from auditor.reports.formats import Format


class PlainFormat(StrEnum):
    TEXT = auto()
    JSON = auto()


def _option(text: str, *names: str, panel: str | None = None, **details: Any) -> Any:
    return Option(*names, help=text, rich_help_panel=panel, **details)


# Each of these makes an option in one panel of --help.
_looking, _output, _post, _sheet = (
    functools.partial(_option, panel=panel)
    for panel in ("Reading the pages", "Output", "The post", "Reading the calendar")
)

DEFAULT_CALENDAR = Path("calendar.yaml")
CalendarArgument = Annotated[
    Path, Argument(metavar="[CALENDAR]", help="The publishing calendar: YAML, .xlsx, .ods, .csv or .tsv.")
]
SITE_HELP = "A home page, a sitemap, a feed, an author's page, or a folder of built pages."
Sites = Annotated[list[str] | None, _option(f"Look for posts here. {SITE_HELP} Repeatable.", "--site", metavar="SITE")]
UrlArgument = Annotated[str, Argument(metavar="URL", help="The page's address.")]
SourceArgument = Annotated[str, Argument(metavar="SOURCE", help="The file that holds the post as it was sent.")]
Only = Annotated[list[str] | None, _option("Only the post with this id. Repeatable.", "--only", metavar="ID")]
TextOrJson = Annotated[PlainFormat, _option("text or json.", "--format", case_sensitive=False)]
Jobs = Annotated[int, _looking("Pages open at once.", metavar="N")]
PerHost = Annotated[int, _looking("Pages loading at once from one host.", metavar="N")]
Timeout = Annotated[float, _looking("Hard limit for reading one page once.", metavar="SECONDS")]
Profiles = Annotated[
    Path | None, _looking("The folder of sign-ins. Default: profiles/ beside the calendar.", metavar="DIR")
]
Cdp = Annotated[str | None, _looking("Use the running browser that listens here, and its sign-in.", metavar="URL")]
Auth = Annotated[
    list[str] | None,
    _looking("A preview's basic authentication. Repeatable. Safer in AUDITOR_AUTH.", metavar="ORIGIN=USER:PASSWORD"),
]
Header = Annotated[
    list[str] | None,
    _looking("A header that opens a preview. Repeatable. Safer in AUDITOR_HEADER.", metavar="ORIGIN=NAME:VALUE"),
]
Browser = Annotated[str | None, _looking("The Chromium or Chrome to run.", metavar="PATH", envvar="AUDITOR_BROWSER")]


@dataclass(frozen=True)
class BrowserOptions:
    anon: Annotated[bool, _looking("Read only as a stranger, who is not signed in.", "--anon")] = False
    signed_in: Annotated[bool, _looking("Read only as the signed-in user.", "--signed-in")] = False
    jobs: Jobs = Settings.jobs
    per_host: PerHost = Settings.per_host
    timeout: Timeout = Settings.timeout
    wait: Annotated[float, _looking("Retry failing posts for this long, as after a deploy.", metavar="SECONDS")] = (
        Settings.wait
    )
    strict: Annotated[bool, _looking("Fail on warnings too.", "--strict")] = False
    links: Annotated[bool, _looking("Also check the links that lead to other sites.", "--links")] = False
    profiles: Profiles = None
    cdp: Cdp = None
    auth: Auth = None
    header: Header = None
    headed: Annotated[
        bool, _looking("Open pages in windows, for sites that refuse a headless browser.", "--headed")
    ] = False
    browser: Browser = None

    def settings(self) -> Settings:
        given = dataclasses.asdict(self)
        given.update(auth=tuple(self.auth or ()), header=tuple(self.header or ()))
        if given.pop("anon") & given.pop("signed_in"):
            raise InputError("--anon and --signed-in exclude each other. Leave both out to get both views.")
        return Settings(**given, views=Views.ANONYMOUS if self.anon else Views.SIGNED_IN if self.signed_in else None)


@dataclass(frozen=True)
class Output:
    format: Annotated[
        Format, _output("On standard output: text, json, markdown, junit, github, html or csv.", case_sensitive=False)
    ] = Format.TEXT
    report: Annotated[
        list[Path] | None,
        _output("Also write this file: .html, .json, .xml, .md, .csv, .txt or .github. Repeatable.", metavar="FILE"),
    ] = None
    quiet: Annotated[bool, _output("Print nothing when all is well.", "--quiet")] = False
    verbose: Annotated[bool, _output("List every post, view and finding.", "--verbose", "-v")] = False
    explain: Annotated[bool, _output("List the differences that did not count, and why.", "--explain")] = False


@dataclass(frozen=True)
class HistoryOptions:
    no_history: Annotated[bool, _output("Do not record this run.", "--no-history")] = False
    notify: Annotated[
        list[str] | None,
        _output(
            "Send changes to this Apprise address, such as ntfys://TOPIC. Repeatable.",
            metavar="URL",
            envvar="AUDITOR_NOTIFY",
        ),
    ] = None
    notify_always: Annotated[
        bool, _output("Also notify when nothing changed, so that silence means a dead job.", "--notify-always")
    ] = False

    def __post_init__(self) -> None:
        if self.notify_always and not self.notify:
            raise InputError("--notify-always needs an address to send to. Add --notify URL, or set AUDITOR_NOTIFY.")


@dataclass(frozen=True)
class CalendarOptions:
    exclude: Annotated[
        list[str] | None, _option("Skip these sources, from the current folder. Repeatable.", metavar="GLOB")
    ] = None
    column: Annotated[
        list[str] | None,
        _sheet("A spreadsheet's column for a key, such as url=Link. Repeatable.", metavar="KEY=HEADER"),
    ] = None
    sheet: Annotated[str | None, _sheet("The sheet that holds the calendar.", metavar="NAME")] = None
    dates: Annotated[DateOrder | None, _sheet("dmy or mdy: how 03/04/2026 is meant.", case_sensitive=False)] = None

    def reading(self) -> ReadingOptions:
        return ReadingOptions.of(self.column or (), self.sheet, self.dates, self.exclude or ())


def _flag(key: DeclaredKey) -> tuple[str, Any, None]:
    text = f"{key.help} Repeatable." if key.type == list[str] | None else key.help
    return key.name, Annotated[key.type, _post(text, metavar=key.flag_value, case_sensitive=False)], None


if TYPE_CHECKING:  # A type checker cannot follow a class that is made at run time.

    class PostOptions: ...

else:
    PostOptions = dataclasses.make_dataclass("PostOptions", [_flag(key) for key in KEYS if key.flag_value], frozen=True)


def as_flags(**given: Any) -> Iterator[str]:
    """Yields the options as the user would type them again, without those that were not given."""
    for name, value in given.items():
        for each in filter(None, value if isinstance(value, list) else [value]):
            yield f"--{name.replace('_', '-')}"
            yield from () if each is True else [str(each)]


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Lets a command take a dataclass of options as one parameter, while Typer sees each of its fields."""
    parameters: list[inspect.Parameter] = []
    groups = {}
    for parameter in inspect.signature(command).parameters.values():
        if isinstance(group := parameter.annotation, type) and dataclasses.is_dataclass(group):
            groups[parameter.name] = group
            parameters += inspect.signature(group).parameters.values()
        else:
            parameters.append(parameter)

    @functools.wraps(command)
    def expanded(**given: Any) -> None:
        for name, group in groups.items():
            given[name] = group(**{field.name: given.pop(field.name) for field in dataclasses.fields(group)})
        command(**given)

    expanded.__dict__["__signature__"] = inspect.Signature(
        [each.replace(kind=each.KEYWORD_ONLY) for each in parameters]
    )
    expanded.__annotations__ = {each.name: each.annotation for each in parameters}
    return expanded
