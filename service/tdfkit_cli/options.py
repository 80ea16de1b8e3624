"""Options that several commands share."""

from collections.abc import Callable
from typing import TypeVar

import click

from tdfkit.operations.opening import DIALECT_NAMES

Command = TypeVar("Command", bound=Callable[..., object])

# Checks nothing, since a MOD may be git:REV. It makes a shell complete paths.
PATH = click.Path(readable=False)


def _key_values(context: click.Context, parameter: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    split = [pair.partition("=") for pair in pairs]
    if not all(key.strip() and sign for key, sign, _ in split):
        raise click.BadParameter("write KEY=VALUE.")
    return {key.strip(): value.strip() for key, _, value in split}


dialect = click.option(
    "--dialect",
    type=click.Choice(DIALECT_NAMES, case_sensitive=False),
    help="The engine that reads the files. By default tdfkit.yaml or the mod's own files tell, or else it is ta.",
)
encoding = click.option(
    "--encoding", metavar="NAME", help="Of the game's text. By default windows-1252, or utf-8 for Trainz."
)
base = click.option("--base", type=PATH, metavar="MOD", help="The game that the mod overlays.")
root = click.option(
    "--root", type=PATH, metavar="FOLDER", help="The mod to read, where the source holds several."
)
lua = click.option(
    "--lua/--no-lua", default=None, help="Run a Spring game's Lua, as its engine does. On by default."
)
mod_options = click.option(
    "--mod-option",
    "mod_options",
    multiple=True,
    metavar="KEY=VALUE",
    callback=_key_values,
    help="A Spring mod option for the game's Lua. May be repeated.",
)
output_file = click.option(
    "-o", "--output", type=PATH, metavar="FILE", help="Write here instead of to standard output."
)


def reading(command: Command) -> Command:
    """The options of every command that reads a mod. They arrive under the names of `ReadOptions`."""
    return base(root(dialect(encoding(lua(mod_options(command))))))
