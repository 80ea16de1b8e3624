"""The group of commands. Exit status: 0 done; 1 errors in the input, or differences; 2 could not run."""

from pkgutil import resolve_name
from typing import Any

import click

from tdfkit import Diagnostic, InputError, UsageError, __version__

from .console import print_diagnostics, progress_bar

# Named and not imported, so that a run loads only the command that it needs.
COMMANDS = {
    "apply": "tdfkit_cli.commands.apply:command",
    "build": "tdfkit_cli.commands.build:command",
    "catalog": "tdfkit_cli.commands.catalog:command",
    "clone": "tdfkit_cli.commands.clone:command",
    "comment": "tdfkit_cli.commands.comment:command",
    "completion": "tdfkit_cli.commands.completion:command",
    "convert": "tdfkit_cli.commands.convert:command",
    "diff": "tdfkit_cli.commands.diff:command",
    "explain": "tdfkit_cli.commands.explain:command",
    "git-diff": "tdfkit_cli.commands.git_diff:command",
    "git-merge": "tdfkit_cli.commands.git_merge:command",
    "git-setup": "tdfkit_cli.commands.git_setup:command",
    "import": "tdfkit_cli.commands.import_:command",
    "init": "tdfkit_cli.commands.init:command",
    "lint": "tdfkit_cli.commands.lint:command",
    "log": "tdfkit_cli.commands.log:command",
    "merge": "tdfkit_cli.commands.merge:command",
    "pack": "tdfkit_cli.commands.pack:command",
    "rename": "tdfkit_cli.commands.rename:command",
    "serve": "tdfkit_cli.commands.serve:command",
    "set": "tdfkit_cli.commands.set:command",
    "table": "tdfkit_cli.commands.table:command",
    "unpack": "tdfkit_cli.commands.unpack:command",
    "uses": "tdfkit_cli.commands.uses:command",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return resolve_name(COMMANDS[cmd_name]) if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with progress_bar():
                return super().invoke(ctx)
        except (InputError, UsageError) as error:
            print_diagnostics(error.diagnostics)
            ctx.exit(1 if isinstance(error, InputError) else 2)
        except BrokenPipeError:
            raise  # click ends quietly, as `| head` expects
        except OSError as error:
            print_diagnostics(
                [Diagnostic("io-error", "error", error.strerror or str(error), str(error.filename or ""))]
            )
            ctx.exit(2)


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(__version__, prog_name="tdfkit")
def cli() -> None:
    """Convert, compare, check and build the data files of Total Annihilation, TA: Kingdoms, Spring and Trainz.

    A MOD is a file, a folder, an archive, a YAML project, or git:REV[:SUBDIR].
    """
