"""tdfkit unpack"""

import click

from tdfkit.operations.packing import unpack

from .. import options
from ..console import force_option, print_diagnostics, say


@click.command("unpack")
@click.argument("archive", type=options.PATH)
@click.option(
    "-o", "--output", type=options.PATH, required=True, metavar="FOLDER", help="Made if it does not exist."
)
@force_option
def command(archive: str, output: str, force: bool) -> None:
    """Unpack an HPI, zip, 7z or tar archive into a folder."""
    unpacked = unpack(archive, output, force=force)
    print_diagnostics(unpacked.diagnostics)
    say(f"{len(unpacked.paths)} unpacked into {output}")
