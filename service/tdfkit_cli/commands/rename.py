"""tdfkit rename"""

from typing import Any

import click

from tdfkit.operations.rename import rename

from .. import changing, options


@click.command("rename")
@click.argument("mod", type=options.PATH)
@click.argument("old")
@click.argument("new")
@changing.kind
@changing.options
def command(mod: str, old: str, new: str, form: str, **choices: Any) -> None:
    """Rename a definition, each reference to it, and the files found by its name.

    What cannot be changed, such as a name in Lua or inside a GAF, is listed.
    """
    changing.show(rename(mod, old, new, **choices), form)
