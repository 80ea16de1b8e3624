"""tdfkit catalog"""

import json
import sys
from typing import Any

import click

from tdfkit import Diagnostic
from tdfkit.operations.catalog import KINDS, catalog

from .. import options
from ..console import print_diagnostics, write_output


@click.command("catalog")
@click.argument("mod", type=options.PATH)
@click.option("--kind", multiple=True, metavar="KIND", help=f"List only these: {', '.join(KINDS)}.")
@click.option(
    "--name",
    multiple=True,
    help="List only this ID or display name, with a unit's weapons, wrecks and menu. It may hold * and ?.",
)
@click.option(
    "--pictures", type=options.PATH, metavar="FOLDER", help="Also write a PNG of each unit and map here."
)
@options.output_file
@options.reading
def command(
    mod: str,
    kind: tuple[str, ...],
    name: tuple[str, ...],
    pictures: str | None,
    output: str | None,
    **choices: Any,
) -> None:
    """List a mod's units, weapons, features, menus, sides, maps and assets as JSON.

    Values are typed as the engine reads them, with defaults applied and references resolved. A file that
    cannot be parsed is reported, and the rest is still listed.
    """
    kinds = [word for given in kind for word in given.split(",")]
    result = catalog(mod, kinds=kinds, names=name, pictures=pictures or False, **choices)
    on_screen = output in (None, "-") and sys.stdout.isatty()
    # All in ASCII, so that no control character reaches a terminal and no shell recodes the text.
    document = json.dumps(result, indent=2) if on_screen else json.dumps(result, separators=(",", ":"))
    write_output(document + "\n", output, inputs=[mod, choices["base"]])
    problems = [Diagnostic(**problem) for problem in result["diagnostics"] if problem["severity"] != "note"]
    print_diagnostics(problems)
    if any(problem.severity == "error" for problem in problems):
        raise SystemExit(1)
