"""Packs a mod into an archive, and unpacks an archive into a folder."""

import os
from functools import partial
from typing import NamedTuple

from ..mods.assembly import assemble
from ..mods.config import find_config
from ..mods.coverage import check_is_one_mod
from ..mods.mod import Mod
from ..mods.sources import open_source
from ..output.archives import check_output_name, hpi_version_of, outside_notes, unplayable_notes
from ..output.mirroring import write_mod
from ..output.records import CachedRecord
from ..output.rule import Permit
from ..output.writing import write_files
from ..storage.limits import Budget, Limits
from ..storage.names import ARCHIVE_SUFFIXES, check_output_paths, split_document_name
from ..storage.upload import Upload
from ..text.diagnostics import Diagnostic
from ..text.errors import InputError, UsageError
from ..text.progress import track

__all__ = ["Packing", "pack", "unpack"]


class Packing(NamedTuple):
    """The members that were packed or unpacked, and what was noticed on the way."""

    paths: list[str]
    diagnostics: list[Diagnostic]


def pack(
    source: str | os.PathLike[str] | Upload,
    output: str | os.PathLike[str],
    *,
    dialect: str | None = None,
    root: str | None = None,
    lenient: bool = False,
    force: bool = False,
    limits: Limits | None = None,
) -> Packing:
    """Write a mod's files, unchanged, to the archive `output`, whose extension picks the format.

    InputError if the game could not parse one of them, unless `lenient`. Without `force`, only an earlier,
    untouched pack of the same source is replaced.
    """
    output = os.fspath(output)
    check_output_name(output, may_be_folder=False)
    budget = Budget(limits or Limits())
    with open_source(source, budget) as opened:
        if opened.lone:
            message = "this is one file; only a folder or an archive can be packed"
            raise UsageError(Diagnostic("not-a-mod", "error", message, opened.label))
        config = find_config(opened.files, root)
        # An archive beside a mod's own folders is earlier output. With no such folders, it is the mod.
        mod = assemble(opened, config, dialect, None, budget, mount_archives=opened.depth > 0)
        if mod.loose and not opened.depth and not any(_is_at(mod, path, output) for path in mod.paths):
            mod = assemble(opened, config, dialect, None, budget)
        check_is_one_mod(mod)
        paths, notes = _files_to_pack(mod, output)
        mod.container.prefetch(mod.root + path for path in paths)
        notes += _parse_faults(mod, paths, lenient)
        members = {path: partial(mod.chunks, path) for path in paths}
        permit = Permit([source], force=force)
        write_mod(
            output, members, permit, hpi_version=hpi_version_of(mod), record=CachedRecord(output, source)
        )
        kept = [found for found in mod.diagnostics if found.code != "archive-not-mounted"]
        return Packing(paths, kept + notes + unplayable_notes(mod, output))


def _parse_faults(mod: Mod, paths: list[str], lenient: bool) -> list[Diagnostic]:
    """Why the game could not parse files that it opens: raised, or with `lenient` returned as warnings."""
    # TA opens a .gui only to show it, and its own include two that it cannot parse.
    trees = mod.trees(path for path in paths if mod.role(path) not in (None, "guis"))
    faults = [
        found for tree in trees if not tree.ok for found in tree.diagnostics if found.severity == "error"
    ]
    if faults and not lenient:
        message = "nothing was packed, since the game could not load the mod"
        raise InputError(
            *faults, Diagnostic("not-packed", "note", message, hint="--lenient packs it anyway.")
        )
    return [fault._replace(severity="warning") for fault in faults]


def _files_to_pack(mod: Mod, output: str) -> tuple[list[str], list[Diagnostic]]:
    paths = []
    left_out = {}
    for path in mod.paths:
        name, form = split_document_name(path)
        if form and mod.is_data(name) and mod.find(name) is None:
            message = "this is a YAML project, which no game can read"
            raise UsageError(Diagnostic("not-a-mod", "error", message, path, hint="Build it instead."))
        if path.startswith(".") or "/." in path:
            left_out[path.partition("/")[0] if path.startswith(".") else path] = "it is hidden"
        elif path.lower().endswith(ARCHIVE_SUFFIXES) and ("/" not in path or _is_at(mod, path, output)):
            left_out[path] = "it is an archive itself"
        else:
            paths.append(path)
    if not paths:
        raise InputError(Diagnostic("not-a-mod", "error", "there are no files to pack", mod.label))
    return paths, outside_notes(mod) + [
        Diagnostic("skipped-file", "note", f"left out: {why}", path) for path, why in left_out.items()
    ]


def _is_at(mod: Mod, path: str, place: str) -> bool:
    location = mod.container.on_disk(mod.root + path)
    return location is not None and os.path.exists(place) and os.path.samefile(location, place)


def unpack(
    archive: str | os.PathLike[str] | Upload,
    output: str | os.PathLike[str],
    *,
    force: bool = False,
    limits: Limits | None = None,
) -> Packing:
    """Write an archive's members into the folder `output`. A damaged archive changes nothing there.

    Without `force`, only untouched files from an earlier unpack of it are replaced. None is ever deleted.
    """
    output = os.fspath(output)
    with open_source(archive, Budget(limits or Limits())) as opened:
        if not opened.depth:
            message = "not an HPI, zip, 7z or tar archive"
            raise UsageError(Diagnostic("bad-archive", "error", message, opened.label))
        files = opened.files
        check_output_paths(files.paths)
        files.prefetch(files.paths)
        record = CachedRecord(output, archive)
        members = [(path, partial(files.chunks, path)) for path in files.paths]
        result = write_files(output, track(members, "Unpacking"), Permit([archive], record.digests, force))
        record.save({path: [digest] for path, digest in result.digests.items()})
        return Packing(files.paths, files.diagnostics)
