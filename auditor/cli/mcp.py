"""`auditor mcp`."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from auditor.cli import options
from auditor.errors import InputError
from auditor.model.settings import Settings


def mcp(
    folder: Annotated[
        Path, typer.Argument(metavar="[FOLDER]", help="The only folder whose files may be read.")
    ] = Path(),
    timeout: options.Timeout = Settings.timeout,
    profiles: options.Profiles = None,
    browser: options.Browser = None,
) -> None:
    """Serve check_publication, audit_calendar and find_publication to an agent, over stdio."""
    if not find_spec("mcp"):
        raise InputError("`auditor mcp` needs the MCP SDK. Install the auditor with its `[mcp]` extra.")
    if not folder.is_dir():
        raise InputError(f"{folder}: there is no such folder. Name the one that holds your posts.")
    from auditor.mcp.server import build_server

    build_server(folder, Settings(timeout=timeout, profiles=profiles, browser=browser)).run("stdio")
