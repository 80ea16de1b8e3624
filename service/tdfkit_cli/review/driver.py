"""One changed file, as `git diff` shows it."""

import io
import os
import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from tdfkit.compare.model import Report
from tdfkit.operations.diff import diff
from tdfkit.operations.opening import Upload, open_mod
from tdfkit.reports.diff_formats import render_diff
from tdfkit.reports.terminal import format_diagnostic, paint, safe
from tdfkit.sources.detection import decide, look_around, marked_document
from tdfkit.sources.layouts import LAYOUTS
from tdfkit.syntax.errors import TdfkitError

_ABSENT_MODE = "."
_LINK_MODE = "120000"
_LINE_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


class Version(NamedTuple):
    path: str
    data: bytes
    mode: str

    @classmethod
    def read(cls, path: str, file: str, mode: str) -> "Version":
        if mode == _ABSENT_MODE:  # git names /dev/null, on Windows too
            return cls(path, b"", mode)
        with open(file, "rb") as stream:
            return cls(path, stream.read(), mode)


def describe(old: Version, new: Version, colour: bool) -> str:
    """The changes as the game sees them, or line by line where it cannot read the file."""
    lines = [paint(safe(_heading(old, new)), "bold", colour)]
    if _stem(old) != _stem(new) and new.path.lower().endswith(".fbi"):
        lines.append("The game finds a unit by its file's name, so the new name matters.")
    if old.data == new.data:
        return "\n".join([*lines, "The content is the same."]) + "\n"
    try:
        report = _compare(old, new)
    except TdfkitError as error:
        report = None
        lines += (format_diagnostic(fault, colour) for fault in error.diagnostics)
    if report and report.formatting_only and not (report.has_differences or report.introduced):
        lines.append("Formatting only: the game reads the same values.")
    elif report:
        lines += render_diff(report, "text", colour=colour).splitlines()[1:]  # our heading replaces its title
    if report is None or report.unreadable or report.not_analysed:
        lines += _line_by_line(old, new, colour)
    return "\n".join(lines) + "\n"


def _compare(old: Version, new: Version) -> Report | None:
    """None for what is not a game's text, such as a link or some other program's config.txt."""
    around = look_around(os.path.abspath(new.path))
    marks = (marked_document(posixpath.basename(side.path), side.data) for side in (new, old))
    detected = decide(None, None, around.config, next(filter(None, marks), around.dialect))
    is_data = LAYOUTS[detected.dialect].is_data
    if _LINK_MODE in (old.mode, new.mode) or not (is_data(old.path) or is_data(new.path)):
        return None
    dialect = None if detected.assumed else detected.dialect
    uploads = (Upload(side.path, io.BytesIO(side.data)) for side in (old, new))
    with (
        open_mod(next(uploads), dialect=dialect, encoding=detected.encoding) as before,
        open_mod(next(uploads), dialect=dialect, encoding=detected.encoding) as after,
    ):
        before.config = after.config = around.config  # for the levels of the rules
        return diff(before, after)


def _heading(old: Version, new: Version) -> str:
    if _ABSENT_MODE in (old.mode, new.mode):
        return f"{new.path} ({'added' if old.mode == _ABSENT_MODE else 'deleted'})"
    notes = [f"renamed from {old.path}"] if old.path != new.path else []
    notes += [f"mode {old.mode} -> {new.mode}"] if old.mode != new.mode else []
    return f"{new.path} ({', '.join(notes)})" if notes else new.path


def _line_by_line(old: Version, new: Version, colour: bool) -> Iterator[str]:
    if b"\0" in old.data + new.data:
        yield "The binary content differs."
        return
    from difflib import unified_diff

    before, after = (side.data.decode(errors="backslashreplace").splitlines() for side in (old, new))
    if before == after:
        yield "Only the line ends differ."
    for line in unified_diff(before, after, f"a/{old.path}", f"b/{new.path}", lineterm=""):
        tint = _LINE_COLOURS.get(line[:1])
        yield paint(safe(line.expandtabs()), tint or "dim", colour and bool(tint))


def _stem(version: Version) -> str:
    return posixpath.basename(version.path).lower().rpartition(".")[0]
