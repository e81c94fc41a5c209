"""`auditor import`, and the import that `audit --update` runs first."""

import asyncio
import re
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from auditor.cli import options, terminal
from auditor.errors import InputError
from auditor.model.results import ExitCode, SearchedSite
from auditor.model.settings import Settings
from auditor.reports.wording import counted

if TYPE_CHECKING:
    from auditor.importing.folder import Imported
    from auditor.platforms.export import Export

# An address with no scheme. A name such as blog.xml is a mistyped file, and not a host.
_HOST = re.compile(
    r"(?i)(?:(?P<local>localhost|127(?:\.\d+){3})|(?:[\w-]+\.)+(?!(?:xml|json|zip|wxr|rss|gz)\b)[^\W\d_]{2,})"
    r"(?::\d+)?(?:[/?]|$)"
)


def import_(
    origin: Annotated[
        str,
        typer.Argument(
            metavar="URL | EXPORT", help="A site on WordPress, Ghost or Forem, a full-text feed, or an export."
        ),
    ],
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="Where to write posts/ and calendar.yaml.")],
    update: Annotated[
        bool, typer.Option("--update", help="Add new posts to an imported folder, and take the author's edits.")
    ] = False,
    take: Annotated[
        list[str] | None,
        typer.Option(
            "--take",
            metavar="SOURCE",
            help="Update, and take the platform's version of this source even if it looks damaged.",
        ),
    ] = None,
    url: Annotated[
        str | None, typer.Option("--url", metavar="URL", help="The Ghost site's address, which its export lacks.")
    ] = None,
    no_urls: Annotated[
        bool, typer.Option("--no-urls", help="Leave the addresses out, so that `audit --site` looks for every post.")
    ] = False,
    timeout: options.Timeout = Settings.timeout,
    quiet: Annotated[bool, typer.Option("--quiet", help="Print only warnings and errors.")] = False,
) -> None:
    """Make sources and a calendar from what a platform stores, or from a feed.

    Credentials come from AUDITOR_WORDPRESS_USER and AUDITOR_WORDPRESS_PASSWORD, or from AUDITOR_GHOST_KEY.
    """
    from auditor.importing.folder import refuse_second_import, write_export

    if not update and not take:
        refuse_second_import(folder)
    imported = write_export(_read(origin, folder, url, timeout), folder, no_urls=no_urls, take=take or ())
    terminal.warn(*imported.warnings)
    if not quiet:
        terminal.show(*(_summary(imported) if imported.is_new else _changes(imported)))


def update_before_audit(folder: Path, timeout: float, *, quiet: bool) -> tuple[SearchedSite, list[str]]:
    """Updates a folder from the site that it was imported from. Returns how that went, and the warnings."""
    from auditor.fetch.secrets import REDACTED
    from auditor.importing.folder import write_export
    from auditor.importing.ledger import read_ledger
    from auditor.importing.reading import UnreadSiteError, read_site
    from auditor.inputs.validation import checked

    ledger = read_ledger(folder)
    if not ledger.platform:
        raise InputError(
            f"--update is for an imported folder, and there is no {ledger.path}. Run `auditor import` first."
        )
    if not ledger.site or REDACTED in ledger.site:
        remedy = f"Leave --update out, and first run `auditor import ADDRESS {shlex.quote(str(folder))} --update`."
        raise InputError(
            f"{ledger.path}: has no address to update from, since an address with a token is never saved. {remedy}"
        )
    site = checked(f"`site` in {ledger.path}", ledger.site)
    try:
        imported = write_export(asyncio.run(read_site(site, ledger, timeout)), folder)
    except (UnreadSiteError, InputError) as error:
        problem = f"The import failed, so new and edited posts are not known. {error}"
        return SearchedSite(site, observed=False, whole=False, problem=problem), []
    for line in () if quiet else _changes(imported):
        terminal.say(line)
    return SearchedSite(site, observed=True, whole=True), imported.warnings


def _read(origin: str, folder: Path, url: str | None, timeout: float) -> "Export":
    from auditor.importing.ledger import read_ledger
    from auditor.importing.reading import UnreadSiteError, read_export, read_site
    from auditor.inputs.validation import checked

    ledger = read_ledger(folder)
    if "://" not in origin and not Path(origin).is_file() and (host := _HOST.match(origin)):
        origin = f"{'http' if host['local'] else 'https'}://{origin}"
    if "://" not in origin:
        if not Path(origin).exists():
            raise InputError(f"{origin}: there is no such file. Name an export, or a site's or a feed's address.")
        return read_export(Path(origin), checked("--url", url) if url else ledger.site)
    if url:
        raise InputError("--url is for Ghost's export. Leave it out when you import from an address.")
    try:
        return asyncio.run(read_site(checked("The site", origin), ledger, timeout))
    except UnreadSiteError as error:
        terminal.complain(f"The site's posts could not be read, so nothing was written. {error}")
        raise typer.Exit(ExitCode.UNOBSERVED) from None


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
