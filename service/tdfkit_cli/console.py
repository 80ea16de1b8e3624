"""Standard streams, the progress bar and output files."""

import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TextIO

import click

from tdfkit import Diagnostic
from tdfkit.operations.terminal import format_diagnostic, reporting_progress, safe

_QUIET_SECONDS = 0.5  # a command that ends sooner shows no bar

force_option = click.option(
    "--force", is_flag=True, help="Also replace files that were edited, or that tdfkit did not write."
)


class _Bar:
    """Draws the outermost running step on standard error, and erases it when that ends."""

    def __init__(self) -> None:
        self._due = time.monotonic() + _QUIET_SECONDS
        self._label: str | None = None
        self._width = 0  # of the line that is showing

    def __call__(self, label: str, done: int, total: int) -> None:
        self._label = self._label or label
        if label != self._label:
            return
        if done == total:
            self.erase()
        elif time.monotonic() >= self._due:
            self._due = time.monotonic() + 0.1
            line = f"{safe(label)} [{'#' * (24 * done // total):-<24}] {done:,}/{total:,}"
            click.echo(f"\r{line:{self._width}}", nl=False, err=True)
            self._width = max(self._width, len(line))

    def erase(self) -> None:
        if self._width:
            click.echo(f"\r{'':{self._width}}\r", nl=False, err=True)
        self._label, self._width = None, 0


_bar = _Bar()


@contextmanager
def progress_bar() -> Iterator[None]:
    """Show the progress of the library's long steps, if standard error is a terminal."""
    with ExitStack() as stack:
        if sys.stderr.isatty():
            stack.callback(_bar.erase)
            stack.enter_context(reporting_progress(_bar))
        yield


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR")


def print_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    colour = wants_colour(sys.stderr)
    text = "\n".join(format_diagnostic(diagnostic, colour) for diagnostic in diagnostics)
    if text:
        _bar.erase()
        click.echo(text, err=True, color=colour)


def say(message: str) -> None:
    """A line for the person, on standard error so that it never mixes with a document."""
    _bar.erase()
    click.echo(safe(message), err=True)


def say_removed(paths: Iterable[str]) -> None:
    for path in paths:
        say(f"removed {path}")


def write_output(document: bytes | str, output: str | None, inputs: Iterable[object] = ()) -> None:
    """To standard output for None and "-". A file is replaced unless it is one of `inputs` or belongs to one."""
    data = document if isinstance(document, bytes) else document.encode(errors="replace")
    _bar.erase()
    if output not in (None, "-"):
        from tdfkit.operations.writing import write_report  # most commands never write a file

        write_report(output, data, inputs)
    elif isinstance(document, str) and sys.stdout.isatty():
        click.echo(document, nl=False)
    else:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
