"""Saves changes to a mod's own files: in place, or as a changed copy."""

import os
import posixpath
from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from ..mods.mod import Mod
from ..storage.names import is_inside
from ..text.diagnostics import Diagnostic
from ..text.errors import UsageError
from .archives import check_output_name, hpi_version_of, names_game_archive
from .mirroring import write_mod
from .records import CachedRecord, relative_key
from .rule import Permit, digest
from .writing import Content, Written, write_file, write_files

_RUN_AGAIN = "Run the command again."


class FileChange(NamedTuple):
    before: bytes | None  # as it was read; None for a new file
    after: bytes | None  # None removes it


def save_changes(
    mod: Mod,
    changes: Mapping[str, FileChange],
    output: str | os.PathLike[str] | None = None,
    force: bool = False,
) -> Written:
    """Paths start at the mod's root, and name the files that the user wrote: in a project, its YAML.

    Without `output`, UsageError if a file is no longer as it was read. `output` is a folder or an archive,
    or a file for a lone file.
    """
    in_source = {posixpath.normpath(mod.root + path): change for path, change in changes.items()}
    if output is None:
        return _save_in_place(mod, in_source)
    return _save_copy(mod, in_source, os.fspath(output), force)


def files_read(mod: Mod | None) -> list[object]:
    """The paths on disk that a mod and its bases come from, as the `inputs` of a Permit."""
    if mod is None:
        return []
    return [mod.label, *map(mod.source.on_disk, mod.source.paths), *files_read(mod.base)]


def _save_in_place(mod: Mod, changes: Mapping[str, FileChange]) -> Written:
    if not changes:
        return Written([], [], [], {})
    folder, source = mod.location, mod.source
    packed = [p for p, change in changes.items() if change.before is not None and not source.on_disk(p)]
    if folder is None or (packed and not mod.lone):
        message = "only files in a folder can be changed in place"
        hint = "Write a changed copy with -o."
        raise UsageError(
            Diagnostic("not-in-place", "error", message, packed[0] if folder else mod.label, hint=hint)
        )
    members, remove, known = {}, [], {}
    for path, (before, after) in changes.items():
        target = os.path.join(folder, path)
        if before is not None and not os.path.isfile(target):
            message = "this file was removed in the meantime, so nothing was written"
            raise UsageError(Diagnostic("output-exists", "error", message, target, hint=_RUN_AGAIN))
        if after is None:
            remove.append(path)
        elif mod.lone and len(changes) == 1:
            return write_file(target, after, Permit(known={"": [digest(before or b"")]}, hint=_RUN_AGAIN))
        else:
            path = relative_key(target, folder) if os.path.islink(target) else path  # a link stays a link
            members[path] = after
        known[path] = [] if before is None else [digest(before)]
    return write_files(folder, members.items(), Permit(known=known, hint=_RUN_AGAIN), remove)


def _save_copy(mod: Mod, changes: Mapping[str, FileChange], output: str, force: bool) -> Written:
    source, folder = mod.source, mod.location
    record = CachedRecord(output, mod.label if folder or os.path.isfile(mod.label) else None)
    permit = Permit(files_read(mod), record.digests, force)
    if mod.lone:
        edited = [change.after for change in changes.values() if change.after is not None]
        result = write_file(output, edited[0] if edited else source.read(source.paths[0]), permit)
        record.save({path: [new] for path, new in result.digests.items()})
        return result
    check_output_name(output)
    if folder and is_inside(output, folder):
        message = "a copy inside the mod would become a part of it"
        raise UsageError(Diagnostic("bad-output", "error", message, output, hint="Name a place outside it."))
    if names_game_archive(output) and mod.compiled_from:
        message = "a copy of a YAML project is a folder or a .zip"
        raise UsageError(Diagnostic("unknown-format", "error", message, output))
    members: dict[str, Content | None] = {path: partial(source.chunks, path) for path in source.paths}
    source.prefetch(members)
    members |= {path: change.after for path, change in changes.items()}
    top = mod.root if names_game_archive(output) else ""
    kept = {p[len(top) :]: each for p, each in members.items() if each is not None and p.startswith(top)}
    return write_mod(output, kept, permit, hpi_version=hpi_version_of(mod), record=record)
