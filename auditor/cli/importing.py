"""`auditor import`."""

import asyncio
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.text import Text

from auditor.cli import options, terminal
from auditor.errors import InputError
from auditor.model.results import ExitCode
from auditor.model.settings import Settings
from auditor.reports.wording import counted, printable

if TYPE_CHECKING:
    from auditor.importing.export import Export
    from auditor.importing.folder import Imported


def import_(
    origin: Annotated[
        str,
        typer.Argument(
            metavar="URL | EXPORT", help="A site on WordPress, Ghost or Forem, or WordPress's or Ghost's export."
        ),
    ],
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="Where to write posts/ and calendar.yaml.")],
    update: Annotated[
        bool, typer.Option("--update", help="Add new posts to an imported folder, and take the author's edits.")
    ] = False,
    take: Annotated[
        list[str] | None,
        typer.Option("--take", metavar="SOURCE", help="Update, and take the edit that was held for this source."),
    ] = None,
    url: Annotated[
        str | None, typer.Option("--url", metavar="URL", help="The Ghost site's address, which its export lacks.")
    ] = None,
    no_urls: Annotated[
        bool, typer.Option("--no-urls", help="Leave the addresses out, so that `audit --site` looks for every post.")
    ] = False,
    timeout: options.Timeout = Settings.timeout,
) -> None:
    """Make sources and a calendar from what a platform stores.

    Credentials come from AUDITOR_WORDPRESS_USER and AUDITOR_WORDPRESS_PASSWORD, or from AUDITOR_GHOST_KEY.
    """
    from auditor.importing.folder import refuse_second_import, write_export

    if not update and not take:
        refuse_second_import(folder)
    imported = write_export(_read(origin, folder, url, timeout), folder, no_urls=no_urls, take=take or ())
    for warning in imported.warnings:
        terminal.warn(warning)
    for line in _summary(imported) if imported.is_new else _changes(imported):
        terminal.show(Text(printable(line)))


def _read(origin: str, folder: Path, url: str | None, timeout: float) -> "Export":
    from auditor.importing.ledger import read_ledger
    from auditor.importing.registry import read_export
    from auditor.importing.remote import UnreadSiteError, read_site

    ledger = read_ledger(folder)
    if "://" not in origin:
        if not Path(origin).exists():
            raise InputError(f"{origin}: there is no such file. Name an export, or an address with its https://.")
        return read_export(Path(origin), _checked(url, "--url") if url else ledger.site)
    if url:
        raise InputError("--url is for Ghost's export. Leave it out when you import from an address.")
    try:
        return asyncio.run(read_site(_checked(origin, "The site"), ledger, timeout))
    except UnreadSiteError as error:
        terminal.complain(f"The site's posts could not be read, so nothing was written. {error}")
        raise typer.Exit(ExitCode.UNOBSERVED) from None


def _checked(url: str, name: str) -> str:
    from auditor.inputs.validation import check_url

    try:
        return check_url(url)
    except ValueError as error:
        raise InputError(f"{name} {error}.") from None


def _summary(imported: "Imported") -> list[str]:
    posts = [post for post in imported.added if not post.is_draft]
    counts = f"{counted(len(posts), 'post')}, {sum(post.is_restricted for post in posts)} of them restricted"
    drafts = counted(len(imported.added) - len(posts), "draft")
    command = f"auditor audit {shlex.quote(str(imported.calendar))}"
    next_step = f"Run `{command}`."
    if any(post.is_restricted for post in posts):
        next_step = f"Run `{command} --anon`. To read the restricted posts too, run `auditor login` and drop --anon."
    if not any(post.url for post in posts):
        next_step = f"It lists no addresses. Run `{command} --site URL` to look for the posts on a site."
    return [f"Wrote {imported.calendar}: {counts}, and {drafts}.", next_step]


def _changes(imported: "Imported") -> list[str]:
    lines = [f"new     {post.name}" for post in imported.added]
    for post, source, removed in imported.replaced:
        loss = f": removed {removed}" if removed else ""
        copy = f". The earlier text is in {imported.earlier[source]}" if source in imported.earlier else ""
        lines.append(f"edited  {post.name}{loss}{copy}")
    held = f", {len(imported.held)} held" if imported.held else ""
    return [*lines, f"Updated {imported.calendar}: {len(imported.added)} new, {len(imported.replaced)} edited{held}."]
