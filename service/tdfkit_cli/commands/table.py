"""tdfkit table"""

import os
import sys
from typing import Any

import click

from tdfkit.operations.table import KINDS, TABLE_FORMATS, render_table, table

from .. import options
from ..console import print_diagnostics, say, write_output

_FORMAT_OF_SUFFIX = {".csv": "csv", ".xlsx": "xlsx", ".json": "json"}
_QUERY_OPTIONS = {"kind", "where", "columns", "sort", "limit", "with_base"}
_OTHER_SHEETS = (".xls", ".ods", ".xlsm")


@click.command("table")
@click.argument("mod", type=options.PATH)
@click.option("--kind", type=click.Choice(KINDS, case_sensitive=False), default="unit", show_default=True)
@click.option("--where", metavar="SQL", help="Only these rows: \"side = 'ARM' and has(category, 'KBOT')\".")
@click.option(
    "--columns", multiple=True, metavar="A,B", help='Names, damage.*, or "dps / maxdamage as risk".'
)
@click.option("--sort", metavar="SQL", help='The order: "dps / buildcostmetal desc".')
@click.option("--limit", type=click.IntRange(0), metavar="N", help="Only the first N rows.")
@click.option("--with-base", is_flag=True, help="List the base's definitions too.")
@click.option(
    "--format",
    "form",
    type=click.Choice(TABLE_FORMATS, case_sensitive=False),
    help="By default that of the output's name, or else text.",
)
@options.output_file
@click.option("--force", is_flag=True, help="Replace a sheet that has edits which are not applied.")
@options.reading
def command(mod: str, form: str | None, output: str | None, force: bool, **choices: Any) -> None:
    """List definitions with their values and derived figures, one to a row.

    The columns are `id`, keys in lower case, and figures such as dps. Write to FILE.xlsx or FILE.csv to edit
    the table in a spreadsheet, and write it back with `tdfkit apply`.
    """
    suffix = os.path.splitext(output or "")[1].lower()
    named = _FORMAT_OF_SUFFIX.get(suffix)
    if suffix in _OTHER_SHEETS:
        raise click.UsageError("A sheet is written as .xlsx or .csv.")
    if form and named and form != named:
        raise click.UsageError(f"--format {form} does not fit a file named {suffix}.")
    if form == "xlsx" and output in (None, "-") and sys.stdout.isatty():
        raise click.UsageError("Name the workbook with -o.")
    result = table(mod, **choices)
    form = form or named or "text"
    document = render_table(result, form)
    is_text = form in ("text", "json") or (form == "csv" and output in (None, "-"))
    if not (output and form in ("csv", "xlsx") and _replaces_sheet(mod, output, document, force, choices)):
        write_output(document.decode("utf-8-sig") if is_text else document, output, [mod, choices["base"]])
    print_diagnostics(result.diagnostics)
    if not result.rows:
        say(f"No {result.kind} {'matches' if choices['where'] else 'was found'}.")
    if any(problem.severity == "error" for problem in result.diagnostics):
        raise SystemExit(1)


def _replaces_sheet(mod: str, output: str, document: bytes, force: bool, choices: dict[str, Any]) -> bool:
    if not os.path.isfile(output):
        return False
    from tdfkit.operations.apply import replace_sheet

    reading = {name: choices[name] for name in choices.keys() - _QUERY_OPTIONS}
    return replace_sheet(mod, output, document, force, **reading)
