"""`auditor import`."""

import shlex
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from auditor.cli import terminal
from auditor.errors import InputError
from auditor.reports.wording import counted, printable


def import_(
    export: Annotated[Path, typer.Argument(metavar="EXPORT", help="WordPress's .xml export, or Ghost's .json one.")],
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="Where to write posts/ and calendar.yaml.")],
    url: Annotated[
        str | None, typer.Option("--url", metavar="URL", help="The Ghost site's address, which its export lacks.")
    ] = None,
    no_urls: Annotated[
        bool, typer.Option("--no-urls", help="Leave the addresses out, so that `audit --site` looks for every post.")
    ] = False,
) -> None:
    """Turn a platform's export into sources and a calendar. Nothing is overwritten."""
    from auditor.importing.registry import read_export
    from auditor.importing.writing import write_export
    from auditor.inputs.validation import check_url

    try:
        site = url and check_url(url)
    except ValueError as error:
        raise InputError(f"--url {error}.") from None
    exported = read_export(export, site)
    if no_urls:
        exported = replace(exported, posts=[replace(each, url=None) for each in exported.posts])
    imported = write_export(exported, folder)
    for warning in imported.warnings:
        terminal.warn(warning)
    posts = [each for each in imported.posts if not each.is_draft]
    counts = f"{counted(len(posts), 'post')}, {sum(each.is_restricted for each in posts)} of them restricted"
    drafts = counted(len(imported.posts) - len(posts), "draft")
    command = f"auditor audit {shlex.quote(str(imported.calendar))}"
    next_step = f"Run `{command}`."
    if not any(each.url for each in posts):
        next_step = f"It lists no addresses. Run `{command} --site URL` to look for the posts on a site."
    terminal.show(Text(printable(f"Wrote {imported.calendar}: {counts}, and {drafts}.")))
    terminal.show(Text(printable(next_step)))
