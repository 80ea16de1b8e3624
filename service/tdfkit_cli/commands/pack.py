"""tdfkit pack"""

from typing import Any

import click

from tdfkit.operations.packing import pack

from .. import options
from ..console import force_option, print_diagnostics, say


@click.command("pack")
@click.argument("mod", type=options.PATH)
@click.option(
    "-o",
    "--output",
    type=options.PATH,
    required=True,
    metavar="ARCHIVE",
    help="Its extension picks the format.",
)
@click.option("--lenient", is_flag=True, help="Also pack files that the game could not parse.")
@force_option
@options.dialect
@options.root
def command(mod: str, output: str, **choices: Any) -> None:
    """Pack a mod's files, unchanged, for the game.

    The archive is a .ufo, .hpi, .ccx, .gp3, .kmp, .sdz or .zip. For a YAML project, use build.
    """
    packed = pack(mod, output, **choices)
    print_diagnostics(packed.diagnostics)
    say(f"{len(packed.paths)} packed into {output}")
