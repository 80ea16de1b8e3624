"""tdfkit lint"""

import sys
from typing import Any

import click

from tdfkit.checks.severity import FAIL_LEVELS, reaches
from tdfkit.operations.lint import lint_several
from tdfkit.reports.lint_formats import FORMATS, render_lint

from .. import options
from ..console import wants_colour, write_output


@click.command("lint")
@click.argument("mods", metavar="MOD...", nargs=-1, required=True)
@click.option("--format", type=click.Choice(FORMATS, case_sensitive=False), default="text", show_default=True)
@click.option(
    "--fail-on",
    type=click.Choice(FAIL_LEVELS, case_sensitive=False),
    default="error",
    show_default=True,
    help="Exit with 1 if a finding is at this level or above.",
)
@options.base
@options.dialect
@options.encoding
@options.output_file
def command(mods: tuple[str, ...], format: str, fail_on: str, output: str | None, **choices: Any) -> None:
    """Find syntax faults, broken references and values that the game misreads.

    A file named by itself is checked without its references; name the mod's folder to check those too.
    """
    report = lint_several(mods, **choices)
    write_output(render_lint(report, format, colour=not output and wants_colour(sys.stdout)), output)
    if reaches(report, fail_on):
        raise SystemExit(1)
