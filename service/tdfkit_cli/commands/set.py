"""tdfkit set"""

from typing import Any

import click

from tdfkit.operations.set_values import set_values

from .. import changing, options


@click.command("set")
@click.argument("mod", type=options.PATH)
@click.argument("edits", metavar="EDIT...", nargs=-1)
@changing.kind
@click.option("--id", "ids", multiple=True, metavar="NAME", help="Change this one. May be repeated.")
@click.option(
    "--where", metavar="SQL", help="Change those that `tdfkit table --where` lists. 1 is all of them."
)
@click.option("--template", metavar="NAME", help="Change this template of a YAML project.")
@click.option("--remove", multiple=True, metavar="KEY", help="Remove this key. May be repeated.")
@click.option("--with-base", is_flag=True, help="Let --where select definitions of the base too.")
@changing.options
def command(mod: str, edits: tuple[str, ...], form: str, **choices: Any) -> None:
    """Change values, and print what that changes in the game.

    \b
    KEY=VALUE              assign
    KEY*=1.1  KEY/=2       scale; a whole number is rounded
    KEY+=5    KEY-=5       add or subtract
    KEY+=WORD KEY-=WORD    edit a list such as Category

    KEY may be DAMAGE.default or DAMAGE.*, as in "DAMAGE.**=1.1". Put an edit with * in quotes.
    """
    changing.show(set_values(mod, edits, **choices), form)
