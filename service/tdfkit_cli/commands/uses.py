"""tdfkit uses"""

from typing import Any

import click

from tdfkit.operations.uses import USES_FORMATS, render_uses, uses

from .. import changing, options
from ..console import write_output


@click.command("uses")
@click.argument("mod", type=options.PATH)
@click.argument("name")
@changing.kind
@click.option(
    "--format",
    "form",
    type=click.Choice(USES_FORMATS, case_sensitive=False),
    default="text",
    show_default=True,
)
@options.reading
def command(mod: str, name: str, form: str, **choices: Any) -> None:
    """List every place that defines or names a unit, weapon, feature or class."""
    write_output(render_uses(uses(mod, name, **choices), form), None)
