"""tdfkit catalog"""

import json
import sys
from typing import Any

import click

from tdfkit.operations.catalog import catalog
from tdfkit.text.diagnostics import Diagnostic

from .. import options
from ..console import print_diagnostics, write_output


@click.command("catalog")
@click.argument("mod")
@options.output_file
@options.base
@options.dialect
@options.encoding
def command(mod: str, output: str | None, **choices: Any) -> None:
    """List a mod's units, weapons, features, menus, maps and assets as JSON.

    Values are typed as the engine reads them, with defaults applied and references resolved. A file that
    cannot be parsed is reported, and the rest is still listed.
    """
    result = catalog(mod, **choices)
    on_screen = output in (None, "-") and sys.stdout.isatty()
    # All in ASCII, so that no control character reaches a terminal and no shell recodes the text.
    document = json.dumps(result, indent=2) if on_screen else json.dumps(result, separators=(",", ":"))
    write_output(document + "\n", output)
    problems = [Diagnostic(**problem) for problem in result["diagnostics"] if problem["severity"] != "note"]
    print_diagnostics(problems)
    if any(problem.severity == "error" for problem in problems):
        raise SystemExit(1)
