"""tdfkit git-diff: the external diff command that git-setup names."""

import os
import sys

import click

from tdfkit.operations.git_diff import FileVersion, describe_change
from tdfkit.operations.terminal import safe

from ..console import wants_colour, write_output


@click.command("git-diff", hidden=True)
@click.argument("arguments", nargs=-1)
def command(arguments: tuple[str, ...]) -> None:
    """Compare one file for git. Exits with 0 whatever the file holds, since git stops at any other status."""
    if len(arguments) == 1:
        write_output(f"{safe(arguments[0])}: unmerged\n\n", None)
        return
    if len(arguments) not in (7, 8, 9):
        raise click.UsageError("git runs this command; see tdfkit git-setup.")
    path, old_file, _, old_mode, new_file, _, new_mode, *renamed = arguments
    old = FileVersion.read(path, old_file, old_mode)
    new = FileVersion.read(renamed[0] if renamed else path, new_file, new_mode)
    paged = os.environ.get("GIT_PAGER_IN_USE") and not os.environ.get("NO_COLOR")
    write_output(describe_change(old, new, bool(paged) or wants_colour(sys.stdout)) + "\n", None)
