"""tdfkit import"""

from typing import Any

import click

from tdfkit.operations.importing import import_mod

from .. import options
from ..console import force_option, print_diagnostics, say, say_removed


@click.command("import")
@click.argument("mod", type=options.PATH)
@click.option(
    "-o",
    "--output",
    type=options.PATH,
    required=True,
    metavar="PROJECT",
    help="A new or empty folder, or a .zip.",
)
@click.option("--tidy", is_flag=True, help="Leave $layout out. This changes the built files' checksums.")
@click.option("--templates", is_flag=True, help="Move what units share into templates, by side and class.")
@force_option
@options.dialect
@options.encoding
@options.root
def command(mod: str, output: str, **choices: Any) -> None:
    """Make a YAML project of a mod.

    Each data file becomes NAME.EXT.yaml, comments and all, and the other files are copied. Building the project
    gives the same bytes again.
    """
    done = import_mod(mod, output, **choices)
    print_diagnostics(done.diagnostics)
    say_removed(done.removed)
    say(
        f"{len(done.converted)} converted and {len(done.copied)} copied into {output} (dialect {done.dialect})"
    )
