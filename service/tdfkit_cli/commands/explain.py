"""tdfkit explain"""

import sys
from typing import Any

import click
import orjson

from tdfkit.operations.explain import KINDS, as_text, explain, project_around

from .. import options
from ..console import print_diagnostics, wants_colour, write_output


@click.command("explain")
@click.argument("unit")
@click.argument("project", type=options.PATH, default=lambda: project_around("."))
@click.option("--kind", type=click.Choice(KINDS), help="For a name that more than one kind has.")
@click.option("--format", "form", type=click.Choice(("text", "json")), default="text", show_default=True)
@options.reading
def command(unit: str, project: str, form: str, **choices: Any) -> None:
    """Show a unit as the game loads it, and which file, template or script gave each value.

    UNIT may also name a weapon, a feature or another definition. PROJECT is any mod, and by default the
    one that you are in.
    """
    explanation = explain(unit, project, **choices)
    print_diagnostics(explanation.diagnostics)
    if form == "json":
        write_output(orjson.dumps(explanation.to_dict(), option=orjson.OPT_INDENT_2) + b"\n", None)
    else:
        write_output(as_text(explanation, wants_colour(sys.stdout)), None)
