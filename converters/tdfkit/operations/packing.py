"""Packs a mod into an archive, and unpacks an archive into a folder."""

import os
from typing import NamedTuple

from ..mods.assembly import assemble
from ..mods.config import find_config
from ..mods.mod import Mod
from ..mods.origins import open_origin
from ..output.archives import unplayable_notes, write_archive
from ..output.atomic import atomic_file
from ..output.staging import check_places, recover, write_together
from ..storage.files import Files, differ
from ..storage.folder import Folder
from ..storage.limits import Budget, Limits
from ..storage.names import ARCHIVE_SUFFIXES, check_output_paths, output_path, split_document_name
from ..storage.upload import Upload
from ..text.diagnostics import Diagnostic
from ..text.errors import InputError, UsageError


class Packing(NamedTuple):
    """The members that were packed or unpacked, and what was noticed on the way."""

    paths: list[str]
    diagnostics: list[Diagnostic]


def pack(
    source: str | os.PathLike[str] | Upload,
    output: str | os.PathLike[str],
    *,
    dialect: str | None = None,
    force: bool = False,
    limits: Limits | None = None,
) -> Packing:
    """Write a mod's files, unchanged, to the archive `output`, whose extension picks the format.

    An existing file is replaced only with `force`.
    """
    output = os.fspath(output)
    if os.path.isdir(output):
        raise UsageError(Diagnostic("output-exists", "error", "this is a folder; name the archive", output))
    if os.path.lexists(output) and not force:
        raise UsageError(_in_the_way(output))
    budget = Budget(limits or Limits())
    with open_origin(source, budget) as origin:
        if origin.lone:
            message = "this is one file; only a folder or an archive can be packed"
            raise UsageError(Diagnostic("not-a-mod", "error", message, origin.label))
        # An archive in a working folder is earlier output, not a part of the mod.
        mod = assemble(
            origin, find_config(origin.files), dialect, None, budget, mount_archives=origin.depth > 0
        )
        paths, notes = _files_to_pack(mod, output)
        mod.container.prefetch(mod.root + path for path in paths)
        with atomic_file(output) as stream:
            write_archive(stream, output, ((path, mod.chunks(path)) for path in paths), mod.dialect)
        kept = [found for found in mod.diagnostics if found.code != "archive-not-mounted"]
        return Packing(paths, kept + notes + unplayable_notes(mod, output))


def _files_to_pack(mod: Mod, output: str) -> tuple[list[str], list[Diagnostic]]:
    paths = []
    left_out = dict.fromkeys(
        (path if path.startswith(mod.root.partition("/")[0] + "/") else _top(path) for path in mod.outside),
        f"it is outside the mod's root, {mod.root}",
    )
    for path in mod.paths:
        name, form = split_document_name(path)
        if form and mod.is_data(name) and mod.find(name) is None:
            message = "this is a YAML project, which no game can read"
            raise UsageError(Diagnostic("not-a-mod", "error", message, path, hint="Build it instead."))
        if path.startswith(".") or "/." in path:
            left_out[_top(path) if path.startswith(".") else path] = "it is hidden"
        elif path.lower().endswith(ARCHIVE_SUFFIXES) and ("/" not in path or _is_at(mod, path, output)):
            left_out[path] = "it is an archive itself"
        else:
            paths.append(path)
    if not paths:
        raise InputError(Diagnostic("not-a-mod", "error", "there are no files to pack", mod.label))
    return paths, [
        Diagnostic("skipped-file", "note", f"left out: {why}", path) for path, why in left_out.items()
    ]


def _is_at(mod: Mod, path: str, place: str) -> bool:
    location = mod.container.on_disk(mod.root + path)
    return location is not None and os.path.exists(place) and os.path.samefile(location, place)


def _top(path: str) -> str:
    return path.partition("/")[0]


def unpack(
    archive: str | os.PathLike[str] | Upload,
    output: str | os.PathLike[str],
    *,
    force: bool = False,
    limits: Limits | None = None,
) -> Packing:
    """Write an archive's members into the folder `output`. A damaged archive changes nothing there.

    A file with other content is replaced only with `force`, and none is ever deleted.
    """
    output = os.fspath(output)
    recover(output)
    with open_origin(archive, Budget(limits or Limits())) as origin:
        if not origin.depth:
            message = "not an HPI, zip, 7z or tar archive"
            raise UsageError(Diagnostic("bad-archive", "error", message, origin.label))
        files = origin.files
        check_output_paths(files.paths)
        targets = {path: output_path(output, path) for path in files.paths}
        files.prefetch(files.paths)
        check_places(output, files.paths)
        if not force:
            _check_unchanged(files, targets, output)
        write_together(output, ((path, files.chunks(path)) for path in files.paths))
        return Packing(files.paths, files.diagnostics)


def _check_unchanged(files: Files, targets: dict[str, str], output: str) -> None:
    existing = [path for path, target in targets.items() if os.path.exists(target)]
    if existing:
        present = Folder(output, files.limits)
        if changed := [targets[path] for path in existing if differ(files, path, present, path)]:
            raise UsageError(*map(_in_the_way, changed))


def _in_the_way(path: str) -> Diagnostic:
    return Diagnostic("output-exists", "error", "this file already exists", path, hint="--force replaces it")
