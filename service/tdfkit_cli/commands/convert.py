"""tdfkit convert"""

import os
import sys
from collections.abc import Iterator
from itertools import islice
from typing import IO, Any

import click

from tdfkit.formats.documents import FORMATS
from tdfkit.mods.detection import detect_path
from tdfkit.operations.convert import convert_document, converted_name
from tdfkit.reports.terminal import safe
from tdfkit.storage.files import CHUNK_BYTES
from tdfkit.storage.names import ARCHIVE_SUFFIXES
from tdfkit.syntax.codes import MAX_DOCUMENT_BYTES

from .. import options
from ..console import print_diagnostics, say, write_output

MOST_BYTES = MAX_DOCUMENT_BYTES * 6  # enough for any reader to see that its limit is passed
_FORMAT = click.Choice(FORMATS, case_sensitive=False)


@click.command("convert")
@click.argument("src")
@click.option("--to", required=True, type=_FORMAT, help="The format to write.")
@click.option(
    "--from", "source", type=_FORMAT, help="The format of a lone file. By default its extension tells."
)
@click.option(
    "-o", "--output", metavar="DEST", help="A file or a folder. A lone file goes to standard output."
)
@click.option(
    "--plain", is_flag=True, help="Only what the engine reads: no comments, no spacing, lower-case names."
)
@click.option("--lenient", is_flag=True, help="Also convert files that their engine could not parse.")
@options.dialect
@options.encoding
def command(src: str, source: str | None, output: str | None, **choices: Any) -> None:
    """Convert a file or a whole mod between TDF, ACS, JSON and YAML.

    SRC is a file, - for standard input, a folder or an archive. In a folder, units/A.FBI and units/A.FBI.yaml
    become each other.
    """
    if os.path.isdir(src) or src.lower().endswith(ARCHIVE_SUFFIXES) or src.startswith("git:"):
        if output in (None, "-"):
            raise click.UsageError("Name a folder for the converted files with -o.")
        _convert_folder(src, output, choices)
    else:
        _convert_file(src, source, output, choices)


def _read(stream: IO[bytes]) -> bytes:
    """In chunks, since one read of MOST_BYTES reserves that much memory however small the file is."""
    return b"".join(islice(iter(lambda: stream.read(CHUNK_BYTES), b""), MOST_BYTES // CHUNK_BYTES))


def _convert_file(src: str, source: str | None, output: str | None, choices: dict[str, Any]) -> None:
    if src == "-":
        data, name, surroundings = _read(sys.stdin.buffer), "<stdin>", None
    else:
        with open(src, "rb") as file:
            data, name, surroundings = _read(file), src, detect_path(src)
        if output and (os.path.isdir(output) or output.endswith(("/", os.sep))):
            output = os.path.join(output, converted_name(os.path.basename(src), choices["to"]))
        if output and os.path.exists(output) and os.path.samefile(src, output):
            raise click.UsageError("The output would replace the input.")
    conversion = convert_document(data, source=source, name=name, surroundings=surroundings, **choices)
    print_diagnostics(conversion.diagnostics)
    if output in (None, "-") and sys.stdout.isatty():
        text = conversion.document.decode(
            conversion.encoding if choices["to"] == "tdf" else "utf-8", "replace"
        )
        lines = text.replace("\r\n", "\n").split("\n")
        write_output("\n".join(safe(line.expandtabs()) for line in lines), None)
    else:
        write_output(conversion.document, output)


def _convert_folder(src: str, output: str, choices: dict[str, Any]) -> None:
    from tdfkit.operations.convert_many import convert_many
    from tdfkit.output.staging import check_places, staged

    written: list[str] = []
    with convert_many(src, **choices) as batch:
        diagnostics = batch.diagnostics

        def converted() -> Iterator[tuple[str, list[bytes]]]:
            with click.progressbar(
                batch, len(batch), file=sys.stderr, hidden=not sys.stderr.isatty()
            ) as files:
                for file in files:
                    diagnostics.extend(file.diagnostics)
                    if file.document is not None:
                        written.append(file.path)
                        yield file.path, [file.document]

        with staged(output, converted()):
            check_places(output, written)
    print_diagnostics(diagnostics)
    refused = len(batch) - len(written)
    warnings = sum(diagnostic.severity == "warning" for diagnostic in diagnostics)
    say(f"{len(written)} converted, {refused} refused, {warnings} warnings (dialect {batch.dialect})")
    if refused:
        raise SystemExit(1)
