"""Defines the MCP tools, and holds each call to the server's folder and to a time limit."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field, replace
from importlib.metadata import version
from itertools import count
from pathlib import Path
from typing import Annotated, Any, Literal

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.shared.exceptions import MCPError
from mcp.types import INVALID_PARAMS, Tool, ToolAnnotations
from pydantic import Field

from auditor.auditing.run import Audit
from auditor.calendar import select
from auditor.calendar.loader import Calendar, load_calendar
from auditor.calendar.one_post import names_saved_copy, open_by_address, open_to_check
from auditor.calendar.opening import checked_site, open_posts
from auditor.calendar.options import ReadingOptions
from auditor.errors import InputError
from auditor.inputs.own_files import CONFINED_TO
from auditor.mcp.answers import calendar_answer, discovery_answer, publication_answer
from auditor.mcp.search import find_posts, posts_to_find
from auditor.model.publication import KEYS, takes_keys
from auditor.model.results import Report, Result
from auditor.model.settings import Settings

_READ_ONLY = ToolAnnotations(read_only_hint=True, destructive_hint=False, open_world_hint=True)
_MAX_PROBLEMS = 20
_TIME_LIMIT = 50.0  # Seconds. Many clients give up at 60, and closing the browser takes a few.
_PROGRESS_SECONDS = 2
# An agent that checks its own work may not excuse its own findings.
_KEYS = {key.name: Annotated[key.type, Field(description=key.help)] for key in KEYS if key.name != "accept"}
_Strict = Annotated[bool, Field(description="Warnings fail too.")]
_TimeLimit = Annotated[
    float, Field(gt=0, le=3600, description="Seconds after which the call ends. Raise it if your client waits longer.")
]
_SITES = "Each is a home page, a sitemap, a feed, an author's page, or a folder of built pages."


class _StrictServer(MCPServer):
    """A server that refuses unknown arguments. The SDK drops them, so a misspelt `strict` would go unnoticed."""

    async def list_tools(self) -> list[Tool]:
        tools = await super().list_tools()
        closed = {"additionalProperties": False}
        return [tool.model_copy(update={"input_schema": tool.input_schema | closed}) for tool in tools]

    async def call_tool(self, name: str, arguments: dict[str, Any], context: Any = None) -> Any:
        known = {tool.name: tool.input_schema["properties"] for tool in await self.list_tools()}
        if name not in known:
            raise MCPError(INVALID_PARAMS, f"There is no tool {name[:80]!r}. Use one of {', '.join(known)}.")
        if unknown := sorted(arguments.keys() - known[name].keys()):
            raise ToolError(f"{name} takes no argument {unknown[0][:80]!r}. It takes {', '.join(known[name])}.")
        return await super().call_tool(name, arguments, context)


def build_server(root: Path, settings: Settings) -> MCPServer:
    root = root.resolve()
    server = _StrictServer("publication-auditor", version=version("publication-auditor"), log_level="WARNING")

    def refuse_outside(paths: Iterable[Path | None]) -> None:
        for path in paths:
            if path and not path.resolve().is_relative_to(root):  # Resolved, so that no link leads out.
                raise InputError(f"{path} is outside the folder that this server may read. Pass the text as `body`.")

    def under_root(name: str) -> Path:
        """Returns a path, unless it or a platform file beside it is outside the root. Includes are confined too."""
        CONFINED_TO.set(root)
        path = root / name
        beside = [] if path.is_dir() else (path.parent / "platforms").glob("*")
        refuse_outside([path, *beside, *(root / "platforms").glob("*")])
        return path

    def calendar_file(name: str | None) -> Path | None:
        return under_root(name or "calendar.yaml") if name or (root / "calendar.yaml").exists() else None

    def refuse_outside_files(calendar: Calendar) -> None:
        built = (site for site in calendar.sites if isinstance(site, Path))
        refuse_outside([*calendar.sources, *built, *(each.path for each in calendar.publications)])

    async def audit(whole: Calendar, chosen: Calendar, options: Settings, context: Context, seconds: float) -> Report:
        async with _with_progress(context, seconds) as progress:
            return await Audit(whole, options, None, progress.count_page, progress.count_result, progress.stop).run(
                chosen
            )

    @server.tool(annotations=_READ_ONLY)
    @takes_keys(_KEYS)
    async def check_publication(
        context: Context,
        url: Annotated[
            str, Field(description="The published page, http or https, or a .eml or .html file under the folder.")
        ],
        source: Annotated[str | None, Field(description="The post's file, under the server's folder.")] = None,
        calendar: Annotated[
            str | None,
            Field(description="The calendar with the post's entry. Default: calendar.yaml, if there is one."),
        ] = None,
        wait: Annotated[
            float, Field(ge=0, le=300, description="Seconds to keep looking if it fails. Many clients give up at 60.")
        ] = 0,
        strict: _Strict = False,
        time_limit: _TimeLimit | None = None,
        **keys: Any,
    ) -> dict[str, Any]:
        """Read a published page back and name all that it has lost against its source. Trust `ok` alone.

        The calendar's entry for the post gives all that you leave out, such as its source, access and profile.
        """
        with _as_tool_error():
            under_root(source or ".")
            if names_saved_copy(url):
                under_root(url)
            if not names_saved_copy(url) and (path := calendar_file(calendar)):
                post = open_by_address(path, ReadingOptions(), root, url, source=source, **keys)
            else:
                post = open_to_check(root, url, source=source, **keys)
            refuse_outside_files(post)
        options = replace(settings, wait=wait, strict=strict)
        report = await audit(post, post, options, context, time_limit or wait + _TIME_LIMIT)
        return publication_answer(report.results[0])

    @server.tool(annotations=_READ_ONLY)
    async def audit_calendar(
        context: Context,
        calendar: Annotated[
            str, Field(description="A calendar, or with `sites` a folder of posts, under the server's folder.")
        ] = "calendar.yaml",
        only: Annotated[list[str] | None, Field(description="Ids of the posts to audit. Default: all.")] = None,
        sites: Annotated[list[str] | None, Field(description=f"Where to look for posts with no URL. {_SITES}")] = None,
        against: Annotated[
            str | None, Field(description="Also compare each page with this other site's or built folder's.")
        ] = None,
        strict: _Strict = False,
        columns: Annotated[list[str] | None, Field(description="A spreadsheet's columns, each as KEY=HEADER.")] = None,
        sheet: Annotated[str | None, Field(description="The sheet that holds the calendar.")] = None,
        dates: Annotated[Literal["dmy", "mdy"] | None, Field(description="How 03/04/2026 is meant.")] = None,
        time_limit: _TimeLimit = _TIME_LIMIT,
    ) -> dict[str, Any]:
        """Check every post of a publishing calendar or a folder. The worst results come first."""
        with _as_tool_error():
            path = under_root(calendar)
            whole = open_posts(path, sites or (), ReadingOptions.of(columns or (), sheet, dates), root)
            chosen = select.only(whole, only) if only else whole
            other_site = None if against is None else checked_site(against, root, "`against`")
            refuse_outside([other_site] if isinstance(other_site, Path) else ())
            refuse_outside_files(whole if whole.every_site or other_site else chosen)  # A search reads every source.
        options = replace(settings, strict=strict, against=other_site)
        return calendar_answer(await audit(whole, chosen, options, context, time_limit))

    @server.tool(annotations=_READ_ONLY)
    async def find_publication(
        context: Context,
        sites: Annotated[
            list[str] | None, Field(description=f"Where to look. Default: the calendar's. {_SITES}")
        ] = None,
        source: Annotated[
            str | None, Field(description="The post's file, or a folder of posts, under the server's folder.")
        ] = None,
        body: Annotated[str | None, Field(description="The post's Markdown, in place of `source`.")] = None,
        calendar: Annotated[
            str | None, Field(description="The calendar with the sites and profiles. Default: calendar.yaml, if any.")
        ] = None,
        title: Annotated[str | None, Field(description="The title of the post in `body`.")] = None,
        time_limit: _TimeLimit = _TIME_LIMIT,
    ) -> dict[str, Any]:
        """Learn whether a post is already published, by its content. Ask before you publish or retry.

        Each site has a state of its own. Only `not_found` means that publishing it there makes no second copy.
        """
        with _as_tool_error():
            path = under_root(source or ".")
            own = load_calendar(file, has_sites=True) if (file := calendar_file(calendar)) else None
            posts = posts_to_find(path if source else None, sites or (), own, body=body, title=title, folder=root)
            refuse_outside_files(posts)
        try:
            async with _with_progress(context, time_limit) as progress, asyncio.timeout(time_limit):
                discovery = await find_posts(posts, settings, root, progress.count_page)
        except TimeoutError:
            advice = "Nothing is known, so do not publish. Raise `time_limit`, or name a part of the site."
            raise ToolError(f"The search did not end within {time_limit:g} s. {advice}") from None
        return discovery_answer(discovery)

    return server


@contextmanager
def _as_tool_error() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        more = [f"… and {len(error.problems) - _MAX_PROBLEMS} more."] if len(error.problems) > _MAX_PROBLEMS else []
        raise ToolError("\n".join([*error.problems[:_MAX_PROBLEMS], *more])) from None
    except (ValueError, OSError, RuntimeError):
        raise ToolError("That path cannot be read. Give a plain one under the server's folder.") from None


@dataclass
class _Progress:
    stop: asyncio.Event = field(default_factory=asyncio.Event)  # It is set when the time is up.
    pages: int = 0
    results: int = 0

    def count_page(self) -> None:
        self.pages += 1

    def count_result(self, _: Result) -> None:
        self.results += 1


@asynccontextmanager
async def _with_progress(context: Context, seconds: float) -> AsyncIterator[_Progress]:
    """Times a call and reports its progress. Clients on the TypeScript SDK otherwise give up after 60 seconds."""
    progress = _Progress()

    async def report_progress() -> None:
        for tick in count(1):  # The protocol wants a number that grows, even while one slow page is read.
            await asyncio.sleep(_PROGRESS_SECONDS)
            await context.report_progress(
                tick, message=f"{progress.pages} pages searched, {progress.results} posts audited"
            )

    timer = asyncio.get_running_loop().call_later(seconds, progress.stop.set)
    reporting = asyncio.create_task(report_progress())
    try:
        yield progress
    finally:
        timer.cancel()
        reporting.cancel()
