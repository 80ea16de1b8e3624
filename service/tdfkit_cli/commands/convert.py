"""tdfkit convert"""

import os
import sys
from typing import Any

import click

from tdfkit.operations.convert import FORMATS, convert_document, converted_name
from tdfkit.operations.convert_input import names_many_files, read_input
from tdfkit.operations.terminal import safe

from .. import options
from ..console import force_option, print_diagnostics, say, write_output

_FORMAT = click.Choice(FORMATS, case_sensitive=False)


@click.command("convert")
@click.argument("src", type=options.PATH)
@click.option("--to", required=True, type=_FORMAT, help="The format to write.")
@click.option(
    "--from", "source", type=_FORMAT, help="The format of a lone file. By default its extension tells."
)
@click.option(
    "-o",
    "--output",
    type=options.PATH,
    metavar="DEST",
    help="A file or a folder. A lone file goes to standard output.",
)
@click.option(
    "--plain", is_flag=True, help="Only what the engine reads: no comments, no spacing, lower-case names."
)
@click.option("--lenient", is_flag=True, help="Also convert files that their engine could not parse.")
@click.option("--data-only", is_flag=True, help="Do not copy a mod's other files, such as art and Lua.")
@force_option
@options.dialect
@options.encoding
def command(
    src: str, source: str | None, output: str | None, data_only: bool, force: bool, **choices: Any
) -> None:
    """Convert a file or a whole mod between TDF, ACS, JSON and YAML.

    SRC is a file, - for standard input, a folder or an archive. In a folder, units/A.FBI and units/A.FBI.yaml
    become each other.
    """
    if names_many_files(src):
        if output in (None, "-"):
            raise click.UsageError("Name a folder for the converted files with -o.")
        _convert_folder(src, output, choices | {"data_only": data_only, "force": force})
    else:
        _convert_file(src, source, output, force, choices)


def _convert_file(
    src: str, source: str | None, output: str | None, force: bool, choices: dict[str, Any]
) -> None:
    name = "<stdin>" if src == "-" else src
    data, surroundings = read_input(sys.stdin.buffer if src == "-" else src)
    if src != "-" and output and (os.path.isdir(output) or output.endswith(("/", os.sep))):
        output = os.path.join(output, converted_name(os.path.basename(src), choices["to"]))
    conversion = convert_document(data, source=source, name=name, surroundings=surroundings, **choices)
    print_diagnostics(conversion.diagnostics)
    if output not in (None, "-"):
        from tdfkit.operations.convert_files import save_converted

        file_name, kept = None if src == "-" else src, None if choices["plain"] else data
        print_diagnostics(
            save_converted(
                conversion.document, output, to=choices["to"], source=file_name, data=kept, force=force
            )
        )
    elif sys.stdout.isatty():
        text = conversion.document.decode(
            conversion.encoding if choices["to"] == "tdf" else "utf-8", "replace"
        )
        lines = text.replace("\r\n", "\n").split("\n")
        write_output("\n".join(safe(line.expandtabs()) for line in lines), None)
    else:
        write_output(conversion.document, None)


def _convert_folder(src: str, output: str, choices: dict[str, Any]) -> None:
    from tdfkit.operations.convert_files import convert_folder

    done = convert_folder(src, output, **choices)
    print_diagnostics(done.diagnostics)
    if done.refused:
        say("A file that the game cannot parse is converted only with --lenient.")
    warnings = sum(diagnostic.severity == "warning" for diagnostic in done.diagnostics)
    copied = f", {len(done.copied)} copied" if done.copied else ""
    say(
        f"{len(done.converted)} converted, {len(done.refused)} refused, {warnings} warnings{copied} "
        f"(dialect {done.dialect})"
    )
    if done.refused:
        raise SystemExit(1)
