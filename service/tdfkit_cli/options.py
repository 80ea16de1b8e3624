"""Options that several commands share."""

import click

from tdfkit.syntax.dialects import DIALECT_NAMES

dialect = click.option(
    "--dialect",
    type=click.Choice(DIALECT_NAMES, case_sensitive=False),
    help="The engine that reads the files. By default tdfkit.yaml or the mod's own files tell, or else it is ta.",
)
encoding = click.option(
    "--encoding", metavar="NAME", help="Of the game's text. By default windows-1252, or utf-8 for Trainz."
)
base = click.option("--base", metavar="MOD", help="The game that the mod overlays.")
output_file = click.option("-o", "--output", metavar="FILE", help="Write here instead of to standard output.")
