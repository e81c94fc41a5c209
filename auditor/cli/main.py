"""The `auditor` command."""

import gc
import sys
from collections.abc import Callable
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup, TyperOption

from auditor.cli import audit, drafting, earlier_runs, importing, repair, setup, terminal
from auditor.cli.options import with_groups
from auditor.errors import InputError, internal_error
from auditor.fetch.credentials import refuse_unquoted_secrets
from auditor.model.results import ExitCode

_TASKS: dict[str, tuple[Callable[..., None], ...]] = {
    "Audit your posts": (audit.audit, audit.check),
    "Set up": (drafting.init, importing.import_, drafting.discover, setup.login, setup.doctor),
    "Deal with faults": (earlier_runs.accept, repair.repair, earlier_runs.history),
    "Automate": (audit.health, earlier_runs.merge, earlier_runs.replay, drafting.schema, setup.mcp),
}
_EXAMPLES: dict[Callable[..., None], tuple[str, ...]] = {
    audit.audit: (
        "audit posts --site https://example.org",
        "audit --anon --report report.html",
        "audit --changed-since origin/main --wait 120",
    ),
    drafting.discover: ("discover posts https://example.org", "discover posts https://dev.to/me --write calendar.yaml"),
    audit.check: ("check https://example.org/post posts/post.md",),
    earlier_runs.accept: ("accept --all --reason 'Known before the gate'", "accept 3f2a9c1b7d40", "accept --prune"),
    repair.repair: ("repair https://example.org/post posts/post.md -- ./publish --replace",),
    setup.login: ("login medium https://medium.com/", "login medium https://medium.com/ --cdp http://127.0.0.1:9222"),
    earlier_runs.history: ("history", "history my-post --format json"),
    audit.health: ("health",),
    drafting.init: ("init posts", "init posts --site https://example.org"),
    importing.import_: (
        "import https://example.org blog --update",
        "import wordpress.xml blog",
        "import ghost.json blog --url https://example.org",
    ),
    setup.doctor: ("doctor",),
    drafting.schema: ("schema > calendar.schema.json",),
    earlier_runs.replay: ("replay incident --report report.html",),
    earlier_runs.merge: ("merge shard-*.json --report report.html",),
    setup.mcp: ("mcp ~/blog",),
}


def _epilog(*examples: str) -> str:
    return "\n\n".join(["Examples:" if len(examples) > 1 else "Example:", *(f"auditor {each}" for each in examples)])


class _BareFlags:
    """Keeps Typer's help from printing `<bool>` after each flag, as if it took a value."""

    def get_params(self, ctx: Any) -> list[Any]:
        parameters: list[Any] = super().get_params(ctx)  # type: ignore[misc]
        for flag in (each for each in parameters if isinstance(each, TyperOption) and each.is_flag):
            flag.metavar = ""
        return parameters


class _Group(_BareFlags, TyperGroup): ...


class _Command(_BareFlags, TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        refuse_unquoted_secrets(args, {name for parameter in self.get_params(ctx) for name in parameter.opts})
        return super().parse_args(ctx, args)


app = typer.Typer(
    cls=_Group,
    name="auditor",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    epilog=_epilog(
        "audit posts --site https://example.org", "init posts", "check https://example.org/post posts/post.md"
    ),
    context_settings={"help_option_names": ["-h", "--help"]},
)
for _task, _commands in _TASKS.items():
    for _command in _commands:
        _name, _examples = _command.__name__.rstrip("_"), _epilog(*_EXAMPLES[_command])
        app.command(_name, cls=_Command, epilog=_examples, rich_help_panel=_task)(with_groups(_command))


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        typer.echo(f"auditor {version('publication-auditor')}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Compare published posts with their sources, and name everything that they lost.

    Exit codes: 0 all is well, 1 a post has a fault, 2 bad input, 3 something could not be seen.
    """


def main() -> None:
    gc.set_threshold(50_000)  # Comparing makes many small objects and no cycles.
    output = terminal.guard_streams()
    exit_code = _run()
    sys.stdout.flush()
    if output.fault:
        terminal.complain(f"Standard output cannot be written ({output.fault}). Send it to another place.")
        exit_code = exit_code or ExitCode.BAD_INPUT
    gc.freeze()  # Otherwise Python spends a fifth of a second on freeing its modules.
    sys.exit(exit_code)


def _run() -> int | str | None:
    try:
        app(prog_name="auditor")
    except SystemExit as end:
        return end.code
    except InputError as error:
        for problem in error.problems:
            terminal.complain(problem)
        return ExitCode.BAD_INPUT
    except Exception as error:
        terminal.complain(internal_error(error))
        return ExitCode.UNOBSERVED
    return ExitCode.OK
