"""Compile a YAML project to a folder or an archive."""

import os
from functools import partial
from typing import NamedTuple, Unpack

from ..authoring import records
from ..authoring.cache import BuildCache
from ..authoring.compiled import CompiledProject
from ..authoring.contents import STATE_FOLDER
from ..authoring.project import Project, project_around
from ..mods.mod import Mod
from ..output.archives import (
    check_output_name,
    hpi_version_of,
    names_archive,
    names_game_archive,
    outranked_warnings,
    outside_notes,
    unplayable_notes,
)
from ..output.mirroring import pending_changes, write_mod
from ..output.records import Record, relative_key
from ..output.rule import Permit
from ..output.staging import recover
from ..output.writing import Content, Written
from ..text.diagnostics import Diagnostic
from ..text.errors import InputError, UsageError
from .build_findings import check_project
from .opening import ModSource, ReadOptions, open_mod

__all__ = ["STATE_FOLDER", "Build", "BuildCache", "build", "project_around"]


class Build(NamedTuple):
    """`written` and `removed` are paths in a folder, or an archive's name. With `check`, they would have been."""

    paths: list[str]
    written: list[str]
    removed: list[str]
    dialect: str
    diagnostics: list[Diagnostic]

    @property
    def was_current(self) -> bool:
        """Whether the output already was what the project builds."""
        return not (self.written or self.removed)


def build(
    project: ModSource,
    output: str | os.PathLike[str],
    *,
    check: bool = False,
    lenient: bool = False,
    force: bool = False,
    cache: BuildCache | bool = True,
    **options: Unpack[ReadOptions],
) -> Build:
    """Write the mod to a folder, or to the archive that the extension of `output` asks for.

    InputError lists every error, with lint's findings, and then nothing is written. With `lenient`, lint's
    errors stop nothing. With `check`, nothing is written and `was_current` says whether that was needed.
    `force` replaces files in the output that no build wrote, or that were edited since.

    `cache` keeps compiled files in the user's cache folder. Pass one BuildCache to every call of a series to
    keep them in memory instead.
    """
    output = os.fspath(output)
    check_output_name(output)
    if not check:
        recover(output)
    kept = None
    if cache is not False and isinstance(project, str | os.PathLike) and os.path.isdir(project):
        kept = BuildCache() if cache is True else cache
        kept.begin(os.fspath(project))
    with open_mod(project, output=output, compiled=kept, **options) as mod:
        files = mod.container
        if not isinstance(files, CompiledProject):
            message = "not a YAML project: it has no file such as units/A.FBI.yaml"
            hint = "'tdfkit import' makes a project of a mod, and 'tdfkit pack' packs one as it is."
            if mod.lone:
                message, hint = "this is one file, not a YAML project", "Name the project's folder."
            raise InputError(Diagnostic("not-a-project", "error", message, mod.label, hint=hint))
        home = mod.location and os.path.join(mod.location, files.project.home)
        if home:
            _check_apart(files.project, home, output)
        try:
            diagnostics = check_project(mod, files, lenient, kept)
        finally:
            if kept is not None and cache is True:
                kept.save()
        members = _members(mod, files, output)
        record, version = _record(output, home), hpi_version_of(mod)
        if check:
            changes = pending_changes(output, members, record, version)
            diagnostics += _out_of_date(changes, output)
        else:
            permit = Permit(
                [mod.label, mod.base and mod.base.label, *files.project.source_files()], force=force
            )
            changes = write_mod(output, members, permit, hpi_version=version, record=record)
        if names_game_archive(output):
            diagnostics += (
                outside_notes(mod) + unplayable_notes(mod, output) + outranked_warnings(mod, output)
            )
        elif not names_archive(output):
            diagnostics += _loose_files_warning(mod, output)
        return Build(
            list(members), changes.written, changes.removed, mod.dialect, diagnostics + changes.diagnostics
        )


def _members(mod: Mod, files: CompiledProject, output: str) -> dict[str, Content]:
    top = mod.root if names_game_archive(output) else files.project.home
    members: dict[str, Content] = {
        path[len(top) :]: tree.data if (tree := files.tree(path)) else partial(files.chunks, path)
        for path in files.paths
        if path.startswith(top)
    }
    if not members:
        raise InputError(Diagnostic("no-files", "error", "the project has no files to build", mod.label))
    files.prefetch(files.paths)
    return members


def _record(output: str, home: str | None) -> Record:
    """It lies in the project's folder `home`, or else beside the output."""
    folder, name = os.path.split(os.path.abspath(output))
    file = os.path.join(home, records.OUTPUTS) if home else os.path.join(folder, f".{name}.tdfkit")
    return Record(file, relative_key(output, home or folder), home or folder)


def _check_apart(files: Project, home: str, output: str) -> None:
    key = relative_key(output, home)
    sources = (
        path[len(files.home) :] for path in files.source.paths if path.lower().endswith((".yaml", ".yml"))
    )
    is_new = key not in records.outputs_inside(files.source, files.home)
    if key == "." or (
        is_new and key not in ("build", "dist", "out") and any(p.startswith(f"{key}/") for p in sources)
    ):
        message = "this folder holds the project's YAML"
        raise UsageError(
            Diagnostic("bad-output", "error", message, output, hint="Name another, such as build.")
        )


def _loose_files_warning(mod: Mod, output: str) -> list[Diagnostic]:
    if not any(map(mod.files, mod.layout.archived_roles)):
        return []
    message = (
        f"the game may silently ignore loose {' and '.join(mod.layout.archived_roles)}, "
        "and they still hide archived files of the same name"
    )
    return [Diagnostic("loose-units", "warning", message, output, hint="To play the mod, build a .ufo.")]


def _out_of_date(changes: Written, output: str) -> list[Diagnostic]:
    faults = {
        "is missing, or is not what the project builds": changes.written,
        "is no longer built": changes.removed,
    }
    folder = os.path.dirname(output) if names_archive(output) else output
    return [
        Diagnostic("out-of-date", "error", f"this file {fault}", os.path.join(folder, path))
        for fault, paths in faults.items()
        for path in paths
    ]
