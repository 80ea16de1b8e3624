"""One changed file, as `git diff` shows it."""

import io
import os
import posixpath
from collections.abc import Iterator
from contextlib import ExitStack
from difflib import unified_diff
from typing import NamedTuple

from ..mods.config import Config
from ..mods.detection import Detected, decide, marked_document
from ..mods.layouts import LAYOUTS
from ..mods.layouts.rules import Layout
from ..mods.roles import role_by_folder
from ..mods.surroundings import look_around
from ..reports.terminal import format_diagnostic, paint, safe
from ..storage.git import LINK_MODE
from ..storage.names import split_document_name
from ..text.errors import TdfkitError
from .diff import Report, diff, render_diff
from .opening import Upload, open_mod

__all__ = ["FileVersion", "describe_change"]

_ABSENT_MODE = "."
_TEMPLATED = "It takes values from templates. For what the game sees, run tdfkit diff on the whole project."
_LINE_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


class FileVersion(NamedTuple):
    """One side of a change, as git hands it to an external diff command."""

    path: str
    data: bytes
    mode: str

    @classmethod
    def read(cls, path: str, file: str, mode: str) -> "FileVersion":
        if mode == _ABSENT_MODE:  # git names /dev/null, on Windows too
            return cls(path, b"", mode)
        with open(file, "rb") as stream:
            return cls(path, stream.read(), mode)


def describe_change(old: FileVersion, new: FileVersion, colour: bool) -> str:
    """The changes as the game sees them, or line by line where it cannot read the file."""
    lines = [paint(safe(_heading(old, new)), "bold", colour)]
    around = look_around(os.path.abspath(new.path))
    marks = (marked_document(posixpath.basename(side.path), side.data) for side in (new, old))
    detected = decide(None, None, around.config, next(filter(None, marks), around.dialect))
    lines += _rename_notes(old, new, LAYOUTS[detected.dialect])
    if old.data == new.data:
        return "\n".join([*lines, "The content is the same."]) + "\n"
    try:
        report = _compare(old, new, detected, around.config)
    except TdfkitError as error:
        report = None
        faults = [fault for fault in error.diagnostics if fault.code != "unknown-directive"]
        lines += [format_diagnostic(fault, colour) for fault in faults] or [_TEMPLATED]
    if report and not (report.has_differences or report.introduced):
        lines.append("Formatting only: the game reads the same values.")
    elif report:
        lines += render_diff(report, "text", colour=colour).splitlines()[1:]  # our heading replaces its title
    if report is None or report.unreadable or report.not_analysed:
        lines += _line_by_line(old, new, colour)
    return "\n".join(lines) + "\n"


def _rename_notes(old: FileVersion, new: FileVersion, layout: Layout) -> Iterator[str]:
    before, after = (role_by_folder(_built_path(side), layout.data_folders) for side in (old, new))
    if before != after:
        yield f"The game {'now finds' if after else 'no longer finds'} it when it loads '{after or before}'."
    names = {posixpath.basename(_built_path(side)) for side in (old, new)}
    if len(names) > 1 and all(name.endswith(".fbi") for name in names):
        yield "The game finds a unit by its file's name, so the new name matters."


def _compare(old: FileVersion, new: FileVersion, detected: Detected, config: Config) -> Report | None:
    """None for what is not a game's text, such as a link or some other program's config.txt."""
    is_data = LAYOUTS[detected.dialect].is_data
    if LINK_MODE in (old.mode, new.mode) or not (is_data(_built_path(old)) or is_data(_built_path(new))):
        return None
    dialect = None if detected.assumed else detected.dialect
    with ExitStack() as stack:
        mods = {}
        for side in sorted((old, new), key=lambda side: not side.data):
            # An empty side has no form of its own, and takes the dialect that the other's YAML records.
            upload = Upload(
                side.path if side.data else split_document_name(side.path)[0], io.BytesIO(side.data)
            )
            mod = stack.enter_context(open_mod(upload, dialect=dialect, encoding=detected.encoding))
            mods[side] = mod.replace(config=config)  # for the levels of the rules
            dialect = None if mod.dialect_assumed else mod.dialect
        return diff(mods[old], mods[new])


def _heading(old: FileVersion, new: FileVersion) -> str:
    if _ABSENT_MODE in (old.mode, new.mode):
        return f"{new.path} ({'added' if old.mode == _ABSENT_MODE else 'deleted'})"
    notes = [f"renamed from {old.path}"] if old.path != new.path else []
    notes += [f"mode {old.mode} -> {new.mode}"] if old.mode != new.mode else []
    return f"{new.path} ({', '.join(notes)})" if notes else new.path


def _line_by_line(old: FileVersion, new: FileVersion, colour: bool) -> Iterator[str]:
    if b"\0" in old.data + new.data:
        yield "The binary content differs."
        return
    before, after = (side.data.decode(errors="backslashreplace").splitlines() for side in (old, new))
    if before == after:
        yield "Only the line ends differ."
    for line in unified_diff(before, after, f"a/{old.path}", f"b/{new.path}", lineterm=""):
        tint = _LINE_COLOURS.get(line[:1])
        yield paint(safe(line.expandtabs()), tint or "dim", colour and bool(tint))


def _built_path(version: FileVersion) -> str:
    """The file's path in the game, in lower case: units/A.FBI.yaml becomes units/a.fbi."""
    return split_document_name(version.path.lower())[0]
