"""tdfkit log"""

import sys
from typing import Any

import click

from tdfkit.operations.diff import KINDS
from tdfkit.operations.log import LOG_FORMATS, log, render_log

from .. import options
from ..console import wants_colour, write_output


@click.command("log")
@click.argument("revisions", nargs=-1)
@click.option(
    "--path", type=options.PATH, default="", metavar="FOLDER", help="The mod's folder in the repository."
)
@click.option(
    "--unit", "units", multiple=True, metavar="NAME", help="Follow this unit and its weapons. Takes * and ?."
)
@click.option("--key", "keys", multiple=True, metavar="KEY", help="Show only this key. Takes * and ?.")
@click.option("--kind", "kinds", multiple=True, metavar="KIND", help=f"Show only these: {', '.join(KINDS)}.")
@click.option(
    "-n", "--max-count", type=click.IntRange(0), metavar="N", help="Search only the newest N commits."
)
@click.option("--releases", is_flag=True, help="Compare each release with the one before, not each commit.")
@click.option(
    "--format",
    "form",
    type=click.Choice(LOG_FORMATS, case_sensitive=False),
    default="text",
    show_default=True,
)
@options.output_file
@options.reading
def command(revisions: tuple[str, ...], form: str, output: str | None, **choices: Any) -> None:
    """Say when units and weapons changed, in which commit and by whom.

    REVISIONS are as git takes them, such as main or v1..v2; by default, all that leads to HEAD. The HTML
    format plots each figure over time.
    """
    history = log(" ".join(revisions) or "HEAD", **choices)
    colour = output in (None, "-") and wants_colour(sys.stdout)
    write_output(render_log(history, form, colour=colour), output, inputs=[choices["base"]])
