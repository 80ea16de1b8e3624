"""What the commands that change a mod share."""

import sys
from collections.abc import Callable
from typing import Any, TypeVar

import click

from tdfkit.operations.changing import KINDS, Changed
from tdfkit.operations.diff import render_diff

from .console import print_diagnostics, say, wants_colour, write_output
from .options import PATH, reading

Command = TypeVar("Command", bound=Callable[..., Any])

kind = click.option(
    "--kind", type=click.Choice(KINDS, case_sensitive=False), default="unit", show_default=True
)

_OPTIONS = (
    click.option("--dry-run", is_flag=True, help="Print the diff, and write nothing."),
    click.option(
        "-o",
        "--output",
        type=PATH,
        metavar="COPY",
        help="Write a changed copy: a folder or an archive.",
    ),
    click.option(
        "--force", is_flag=True, help="Go on despite errors that the change brings, or edits in COPY."
    ),
    click.option(
        "--format",
        "form",
        type=click.Choice(("text", "markdown", "json"), case_sensitive=False),
        default="text",
        show_default=True,
        help="Of the diff.",
    ),
    reading,
)


def options(command: Command) -> Command:
    """Passes `form` for `show`, and the rest for the operation."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def show(result: Changed, form: str = "text") -> None:
    """The diff on standard output, and the rest on standard error."""
    write_output(render_diff(result.diff, form, colour=wants_colour(sys.stdout)), None)
    print_diagnostics(result.notes)
    removed = [path for path, data in result.files.items() if data is None]
    count = len(result.files) - len(removed)
    changed = f"{count:,} changed file{'s' * (count != 1)}"
    verb = "Wrote" if result.written else "Would write"
    for path in result.removed:
        say(f"Removed {path}")
    for path in () if result.written or result.output else removed:
        say(f"Would remove {path}")
    if result.output is not None:
        say(f"{verb} {result.output}, with {changed}.")
    elif count:
        say(f"{verb} {changed}.")
