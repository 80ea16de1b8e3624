"""The steps that every operation which changes a mod shares: overlay, check, compare, write."""

import base64
import os
import posixpath
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Unpack

from ..compare.model import Report
from ..compare.mods import compare_games
from ..editing.plan import Plan, reloaded
from ..editing.selection import KINDS
from ..game.model import load_game
from ..mods.mod import Mod
from ..output.changes import FileChange, save_changes
from ..text.diagnostics import Diagnostic
from ..text.errors import InputError
from .opening import ModSource, ReadOptions, check_has_data, open_mod

__all__ = ["KINDS", "ChangeOptions", "Changed", "Plan", "change_mod"]

JSON_VERSION = 1


class ChangeOptions(ReadOptions, total=False):
    output: str | os.PathLike[str] | None
    """Write a changed copy there, a folder or an archive, and leave the mod as it is."""
    dry_run: bool
    """Write nothing."""
    force: bool
    """Go on despite errors that the change brings, and replace edited files in `output`."""


@dataclass(frozen=True)
class Changed:
    files: dict[str, bytes | None]
    """The new bytes of each file that changed, from the mod's root. None for one that is removed."""
    diff: Report
    notes: list[Diagnostic]
    written: bool
    output: str | None = None
    """Where the changed copy is, if one was asked for."""
    removed: Sequence[str] = ()
    """The files that were deleted: in the mod, or from an earlier copy."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "version": JSON_VERSION,
            "files": [
                {"path": path, "content_base64": None if data is None else base64.b64encode(data).decode()}
                for path, data in self.files.items()
            ],
            "diff": self.diff.to_dict(),
            "diagnostics": [note.to_dict() for note in self.notes],
        }


def change_mod(
    source: ModSource,
    plan: Callable[[Mod], Plan],
    *,
    output: str | os.PathLike[str] | None = None,
    dry_run: bool = False,
    force: bool = False,
    refuse_errors: bool = True,
    **options: Unpack[ReadOptions],
) -> Changed:
    """Make the change that `plan` gives for the open mod, in all its files or in none.

    A change that brings a lint error is refused, unless it is forced or `refuse_errors` is off.
    """
    with open_mod(source, **options) as mod:
        check_has_data(mod)
        planned = plan(mod)
        changes = _real_changes(mod, planned.files)
        files = {path: change.after for path, change in changes.items()}
        before, after = planned.games or (game := load_game(mod), reloaded(game, files))
        report = compare_games(before, after)
        report.new = f"{report.old}, changed" if output is None else os.fspath(output)
        errors = [note for note in planned.notes if note.severity == "error"]
        errors += [found for found in report.introduced if found.severity == "error" and refuse_errors]
        if errors and not force:
            refusal = Diagnostic(
                "refused", "error", "nothing was changed", hint="To go on anyway, pass --force."
            )
            raise InputError(*errors, refusal)
        notes = [
            note._replace(severity="warning") if note.severity == "error" else note for note in planned.notes
        ]
        copy = None if output is None else os.fspath(output)
        if dry_run or not (changes or copy is not None):
            return Changed(files, report, notes, False, copy)
        saved = save_changes(mod, changes, copy, force)
        return Changed(files, report, notes + saved.diagnostics, True, copy, saved.removed)


def _real_changes(mod: Mod, files: Mapping[str, bytes | None]) -> dict[str, FileChange]:
    present = set(mod.source.paths)
    changes = {}
    for path in sorted(files):
        before = mod.read_source(path) if posixpath.normpath(mod.root + path) in present else None
        if before != files[path]:
            changes[path] = FileChange(before, files[path])
    return changes
