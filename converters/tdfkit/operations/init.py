"""Start a YAML project."""

import os
from typing import NamedTuple

from ..authoring.editor import VS_CODE_SETTINGS, editor_files, editor_files_for
from ..authoring.starters import ART, README, starter_files
from ..output.rule import Permit
from ..output.staging import recover
from ..output.writing import write_files
from ..storage.names import CONFIG_NAME
from ..syntax.dialects import DEFAULT_DIALECT, find_rules
from ..text.diagnostics import Diagnostic
from ..text.errors import UsageError
from .opening import open_mod

__all__ = ["Init", "init", "write_editor_help"]


class Init(NamedTuple):
    """The files written, and the art that the starter names and its author must supply."""

    paths: list[str]
    art: list[str]
    diagnostics: list[Diagnostic]


def init(folder: str | os.PathLike[str], *, dialect: str | None = None) -> Init:
    """Write a small working project. Nothing is written if any of its YAML files exists."""
    dialect = find_rules(dialect or DEFAULT_DIALECT).name
    recover(os.fspath(folder))
    if os.path.lexists(settings := os.path.join(folder, CONFIG_NAME)):
        hint = "To renew the editor's schemas, add --editor-only."
        raise UsageError(
            Diagnostic("output-exists", "error", "this file already exists", settings, hint=hint)
        )
    files, notes = _keeping_editor_settings(folder, starter_files(dialect) | editor_files(dialect))
    if os.path.lexists(os.path.join(folder, README)):  # as in a repository that was just made
        del files[README]
    write_files(os.fspath(folder), files.items(), Permit(hint="Name a new or empty folder."))
    notes += [
        Diagnostic("art-needed", "note", f"still to be supplied: {what}", path)
        for path, what in ART[dialect].items()
    ]
    return Init(sorted(files), list(ART[dialect]), notes)


def write_editor_help(folder: str | os.PathLike[str], *, dialect: str | None = None) -> Init:
    """Write or renew the schemas of an existing project."""
    with open_mod(folder, dialect=dialect) as mod:
        files, notes = _keeping_editor_settings(folder, editor_files_for(mod))
    write_files(os.fspath(folder), files.items(), Permit(force=True))  # the schemas are tdfkit's own
    return Init(sorted(files), [], notes)


def _keeping_editor_settings(
    folder: str | os.PathLike[str], files: dict[str, bytes]
) -> tuple[dict[str, bytes], list[Diagnostic]]:
    if not os.path.lexists(os.path.join(folder, VS_CODE_SETTINGS)):
        return files, []
    hint = "For completion it needs: " + " ".join(files.pop(VS_CODE_SETTINGS).decode().split())[2:-2]
    return files, [Diagnostic("settings-kept", "note", "left as it is", VS_CODE_SETTINGS, hint=hint)]
