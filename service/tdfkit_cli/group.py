"""The group of commands. Exit status: 0 done; 1 errors in the input, or differences; 2 could not run."""

import os
from importlib import import_module
from typing import Any

import click

from tdfkit import Diagnostic, InputError, UsageError, __version__

from .console import print_diagnostics, progress_bar

_FOLDER = os.path.join(os.path.dirname(__file__), "commands")


class _Commands(click.Group):
    """Each module in commands/ holds one `command`, named like the module."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = [file[:-3] for file in os.listdir(_FOLDER) if file.endswith(".py") and file[0] != "_"]
        return sorted(module.rstrip("_").replace("_", "-") for module in modules)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = "import_" if cmd_name == "import" else cmd_name.replace("-", "_")
        command: click.Command = import_module(f"{__package__}.commands.{module}").command
        return command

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
