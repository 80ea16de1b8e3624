"""tdfkit apply"""

from typing import Any

import click

from tdfkit.operations.apply import apply
from tdfkit.operations.changing import KINDS

from .. import changing, options


@click.command("apply")
@click.argument("mod", type=options.PATH)
@click.argument("sheet", type=options.PATH)
@click.option(
    "--kind",
    type=click.Choice(KINDS, case_sensitive=False),
    help="For a sheet made by hand. By default unit, or what was exported.",
)
@changing.options
def command(mod: str, sheet: str, form: str, **choices: Any) -> None:
    """Write the edited cells of a sheet back into the mod.

    SHEET is a .xlsx or .csv file from `tdfkit table -o`. What has changed in the mod since then is kept, and a
    cell that changed on both sides is refused.
    """
    changing.show(apply(mod, sheet, **choices), form)
