"""The two tools, and the folder that they may read."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from auditor.auditing.run import run_audit
from auditor.calendar import select
from auditor.calendar.loader import load_calendar, single_post
from auditor.errors import InputError
from auditor.mcp.answers import calendar_answer, publication_answer
from auditor.model.publication import KEYS
from auditor.model.settings import Settings
from auditor.model.signatures import takes_keys

_READ_ONLY = ToolAnnotations(read_only_hint=True, destructive_hint=False, open_world_hint=True)
_MAX_PROBLEMS = 20
# An agent that checks its own work may not excuse its own findings.
_KEYS = {key.name: Annotated[key.type, Field(description=key.help)] for key in KEYS if key.name != "accept"}


def build_server(root: Path, settings: Settings) -> MCPServer:
    root = root.resolve()
    server = MCPServer("publication-auditor", version=version("publication-auditor"), log_level="WARNING")

    def refuse_outside(paths: Iterable[Path | None]) -> None:
        for path in paths:
            if path and not path.resolve().is_relative_to(root):  # Resolved, so that no link leads out.
                raise InputError(f"{path} is outside the folder that this server may read. Pass the text as `body`.")

    @server.tool(annotations=_READ_ONLY)
    @takes_keys(_KEYS)
    async def check_publication(
        url: Annotated[str, Field(description="The published page, http or https.")],
        source: Annotated[str | None, Field(description="The post's file, under the server's folder.")] = None,
        wait: Annotated[float, Field(ge=0, le=300, description="Seconds to keep looking if it fails.")] = 0,
        **keys: Any,
    ) -> dict[str, Any]:
        """Read a published page back and name all that it has lost against its source. Trust `ok` alone."""
        with _as_tool_error():
            refuse_outside([root / source if source else None, *(root / "platforms").glob("*")])
            calendar = single_post(root, url=url, source=source, **keys)
            refuse_outside(each.path for each in calendar.publications)
        return publication_answer((await run_audit(calendar, replace(settings, wait=wait))).results[0])

    @server.tool(annotations=_READ_ONLY)
    async def audit_calendar(
        calendar: Annotated[str, Field(description="Under the server's folder.")] = "calendar.yaml",
        only: Annotated[list[str] | None, Field(description="Ids of the posts to audit. Default: all.")] = None,
    ) -> dict[str, Any]:
        """Check every post of a publishing calendar. The worst results come first."""
        with _as_tool_error():
            path = root / calendar
            refuse_outside([path, *(path.parent / "platforms").glob("*")])
            loaded = load_calendar(path)
            chosen = select.only(loaded, only) if only else loaded
            refuse_outside(each.path for each in chosen.publications)
        return calendar_answer(await run_audit(chosen, settings))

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
