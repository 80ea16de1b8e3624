"""tdfkit diff"""

import io
import sys
from typing import Any

import click

from tdfkit.operations.diff import DIFF_FORMATS, FAIL_LEVELS, KINDS, diff, render_diff
from tdfkit.operations.opening import Limits, ModSource, Upload

from .. import options
from ..console import print_diagnostics, wants_colour, write_output


@click.command("diff")
@click.argument("old", type=options.PATH)
@click.argument("new", type=options.PATH)
@click.option(
    "--format",
    "form",
    type=click.Choice(DIFF_FORMATS, case_sensitive=False),
    default="text",
    show_default=True,
)
@options.output_file
@click.option(
    "--limit",
    type=click.IntRange(0),
    metavar="N",
    help="Cut Markdown or notes to this length, the least news first.",
)
@click.option("--exit-code", is_flag=True, help="Exit with 1 if there are differences.")
@click.option(
    "--fail-on",
    type=click.Choice(FAIL_LEVELS, case_sensitive=False),
    help="Exit with 1 if NEW introduces a finding of this level. By default only an unreadable file fails.",
)
@click.option("--findings/--no-findings", default=True, help="Lint what changed. On by default.")
@click.option(
    "--kind",
    "kinds",
    multiple=True,
    metavar="KIND",
    help=f"Show only these kinds, such as unit,weapon: {', '.join(KINDS)}.",
)
@click.option(
    "--unit", "units", multiple=True, metavar="NAME", help="Show only what reaches this unit. Takes * and ?."
)
@click.option("--key", "keys", multiple=True, metavar="KEY", help="Show only this key. Takes * and ?.")
@click.option(
    "--addon/--no-addon",
    default=None,
    help="Report what installing NEW over OLD changes. By default, if OLD is its base or NEW is a small download.",
)
@options.reading
def command(
    old: str,
    new: str,
    form: str,
    output: str | None,
    limit: int | None,
    exit_code: bool,
    fail_on: str | None,
    **choices: Any,
) -> None:
    """Say what changed between two versions of a mod, as the game sees it.

    OLD and NEW are each a file, a folder, an archive, a YAML project or git:REV[:SUBDIR]. One may be - for
    standard input. Each filter may be repeated.
    """
    if old == new == "-":
        raise click.UsageError("Only one side can be standard input.")
    if limit is not None and form not in ("markdown", "notes"):
        raise click.UsageError("--limit needs --format markdown or notes.")
    if fail_on not in (None, "never") and not choices["findings"]:
        raise click.UsageError("--fail-on needs the findings that --no-findings turns off.")
    report = diff(_source(old), _source(new), **choices)
    to_screen = output in (None, "-")
    write_output(
        render_diff(report, form, limit=limit, colour=to_screen and wants_colour(sys.stdout)),
        output,
        inputs=[old, new, choices["base"]],
    )
    failed = report.fails(fail_on) if fail_on else bool(report.unreadable)
    if failed and not (to_screen and form == "text"):
        print_diagnostics(report.diagnostics)
    if failed or (exit_code and report.has_differences):
        raise SystemExit(1)


def _source(argument: str) -> ModSource:
    if argument != "-":
        return argument
    limits = Limits()
    data = sys.stdin.buffer.read(limits.file_bytes + 1)
    limits.check_file(len(data), "<stdin>")
    return Upload("", io.BytesIO(data))
