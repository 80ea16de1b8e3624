"""tdfkit pack"""

import click

from tdfkit.operations.packing import pack

from .. import options
from ..console import print_diagnostics, say


@click.command("pack")
@click.argument("mod")
@click.option("-o", "--output", required=True, metavar="ARCHIVE", help="Its extension picks the format.")
@click.option("--force", is_flag=True, help="Replace the archive if it exists.")
@options.dialect
def command(mod: str, output: str, force: bool, dialect: str | None) -> None:
    """Pack a mod's files, unchanged, for the game.

    The archive is a .ufo, .hpi, .ccx, .gp3, .kmp, .sdz or .zip. For a YAML project, use build.
    """
    packed = pack(mod, output, dialect=dialect, force=force)
    print_diagnostics(packed.diagnostics)
    say(f"{len(packed.paths)} packed into {output}")
