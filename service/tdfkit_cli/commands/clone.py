"""tdfkit clone"""

from typing import Any

import click

from tdfkit.operations.clone import clone

from .. import changing, options


@click.command("clone")
@click.argument("mod", type=options.PATH)
@click.argument("old")
@click.argument("new")
@changing.kind
@click.option("--weapons", is_flag=True, help="Give the new unit its own weapons, each with a free ID.")
@changing.options
def command(mod: str, old: str, new: str, form: str, **choices: Any) -> None:
    """Copy a definition under a new name.

    A unit gets its own wreck, script and picture, and a free button in each menu that has the original.
    """
    changing.show(clone(mod, old, new, **choices), form)
