"""Standard streams and output files."""

import os
import sys
from collections.abc import Iterable
from typing import TextIO

import click

from tdfkit.reports.terminal import format_diagnostic, safe
from tdfkit.text.diagnostics import Diagnostic


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR")


def print_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    colour = wants_colour(sys.stderr)
    text = "\n".join(format_diagnostic(diagnostic, colour) for diagnostic in diagnostics)
    if text:
        click.echo(text, err=True, color=colour)


def say(message: str) -> None:
    """A line for the person, on standard error so that it never mixes with a document."""
    click.echo(safe(message), err=True)


def write_output(document: bytes | str, output: str | None) -> None:
    """To the file, whole or not at all, or to standard output for None and "-"."""
    data = document if isinstance(document, bytes) else document.encode(errors="replace")
    if output not in (None, "-"):
        from tdfkit.output.atomic import write_atomically

        write_atomically(output, data)
    elif isinstance(document, str) and sys.stdout.isatty():
        click.echo(document, nl=False)
    else:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
