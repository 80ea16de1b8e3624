"""tdfkit init"""

import click

from tdfkit.operations.init import init, write_editor_help

from .. import options
from ..console import print_diagnostics, say


@click.command("init")
@click.argument("folder", type=options.PATH, default=".")
@click.option("--editor-only", is_flag=True, help="Only write or renew the schemas of an existing project.")
@options.dialect
def command(folder: str, editor_only: bool, dialect: str | None) -> None:
    """Start a YAML project: a turret with its weapon, wreck and menu entry."""
    done = (write_editor_help if editor_only else init)(folder, dialect=dialect)
    print_diagnostics(done.diagnostics)
    say(f"{len(done.paths)} files written in {folder}")
