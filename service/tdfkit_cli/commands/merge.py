"""tdfkit merge"""

import click

from tdfkit.operations.merge import merge

from .. import options
from ..console import force_option, print_diagnostics, say, say_removed, write_output


@click.command("merge")
@click.argument("base", type=options.PATH)
@click.argument("ours", type=options.PATH)
@click.argument("theirs", type=options.PATH)
@click.option(
    "-o",
    "--output",
    type=options.PATH,
    metavar="OUT",
    help="A file, folder or archive. Files default to standard output.",
)
@force_option
@options.dialect
@options.encoding
def command(
    base: str,
    ours: str,
    theirs: str,
    output: str | None,
    force: bool,
    dialect: str | None,
    encoding: str | None,
) -> None:
    """Merge the changes that OURS and THEIRS each made to BASE: three files or three mods.

    Fields and sections are matched by name, and both sides' comments and layout are kept. Two values for one key
    are a conflict: OUT has git's usual markers around it, and the exit status is 1.
    """
    output = None if output == "-" else output
    result = merge(base, ours, theirs, output, force=force, dialect=dialect, encoding=encoding)
    if result.written:
        print_diagnostics(result.written.diagnostics)
        say_removed(result.written.removed)
    elif result.document is None:
        raise click.UsageError("Name a folder or an archive for the merged mod with -o.")
    else:
        write_output(result.document, None)
    print_diagnostics(result.conflicts)
    if count := len(result.conflicts):
        say(f"{count} conflict{'' if count == 1 else 's'} to resolve" + (f" in {output}" if output else ""))
        raise SystemExit(1)
    if output:
        say(f"merged into {output}")
