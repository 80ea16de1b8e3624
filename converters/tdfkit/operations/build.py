"""Compile a YAML project to a folder or an archive."""

import os
import posixpath
from functools import partial
from typing import NamedTuple

from .. import __version__
from ..authoring import records
from ..authoring.imported import inherited
from ..authoring.project import Project, in_file_order
from ..checks.report import lint_game
from ..game.model import load_game
from ..mods.mod import Mod
from ..output.archives import (
    check_output_name,
    hpi_version_of,
    names_archive,
    names_game_archive,
    unplayable_notes,
)
from ..output.mirroring import pending_changes, write_mod
from ..output.records import Record, relative_key
from ..output.rule import Permit
from ..output.staging import recover
from ..output.writing import Written
from ..storage.limits import Limits
from ..text.diagnostics import Diagnostic
from ..text.errors import InputError, LimitError, UsageError
from .opening import ModSource, open_mod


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
    base: ModSource | None = None,
    check: bool = False,
    lenient: bool = False,
    force: bool = False,
    dialect: str | None = None,
    encoding: str | None = None,
    limits: Limits | None = None,
) -> Build:
    """Write the mod to a folder, or to the archive that the extension of `output` asks for.

    InputError lists every error, with lint's findings, and then nothing is written. With `lenient`, lint's
    errors stop nothing. With `check`, nothing is written and `was_current` says whether that was needed.
    `force` replaces files in the output that no build wrote, or that were edited since.
    """
    output = os.fspath(output)
    check_output_name(output)
    if not check:
        recover(output)
    with open_mod(
        project, dialect=dialect, encoding=encoding, base=base, limits=limits, output=output
    ) as mod:
        files = mod.container
        if not isinstance(files, Project):
            message = "not a YAML project: it has no file such as units/A.FBI.yaml"
            hint = "'tdfkit import' makes a project of a mod, and 'tdfkit pack' packs one as it is."
            if mod.lone:
                message, hint = "this is one file, not a YAML project", "Name the project's folder."
            raise InputError(Diagnostic("not-a-project", "error", message, mod.label, hint=hint))
        home = files.location and os.path.join(files.location, files.home)
        if home:
            _check_apart(files, home, output)
        diagnostics = _diagnose(mod, files, lenient)
        top = mod.root if names_game_archive(output) else files.home
        members = {
            path[len(top) :]: partial(files.chunks, path) for path in files.paths if path.startswith(top)
        }
        if not members:
            raise InputError(Diagnostic("no-files", "error", "the project has no files to build", mod.label))
        files.prefetch(files.paths)
        record, version = _record(output, home), hpi_version_of(mod)
        if check:
            changes = pending_changes(output, members, record, version)
            diagnostics += _out_of_date(changes, output)
        else:
            permit = Permit([mod.label, mod.base and mod.base.label, *files.source_files()], force=force)
            changes = write_mod(output, members, permit, hpi_version=version, record=record)
        diagnostics += (unplayable_notes if names_archive(output) else _loose_files_warning)(mod, output)
        diagnostics += changes.diagnostics
        return Build(list(members), changes.written, changes.removed, mod.dialect, diagnostics)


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


def _diagnose(mod: Mod, files: Project, lenient: bool) -> list[Diagnostic]:
    """The warnings to show, or else an error with all that is wrong. Files are named from the project's top."""

    def from_home(found: Diagnostic) -> Diagnostic:
        return (
            found._replace(file=posixpath.relpath(f"/{found.file}", f"/{files.home}"))
            if files.home
            else found
        )

    errors = [from_home(error) for error in files.errors]
    said = {(error.code, error.file, error.line) for error in errors}
    findings = [from_home(files.located(found)) for found in lint_game(load_game(mod))]
    findings = [found for found in findings if (found.code, found.file, found.line) not in said]
    known = inherited(findings, files.source, files.home, mod, __version__)
    shown = list(errors)
    for index, found in enumerate(findings):
        if found.severity == "error" and (lenient or index in known):
            remark = " (as it was when imported)" if index in known else ""
            shown.append(found._replace(severity="warning", message=found.message + remark))
        elif index not in known:
            shown.append(found)
    shown = in_file_order(shown)
    if any(found.severity == "error" for found in shown):
        raise (LimitError if files.is_past_limit else InputError)(*shown)
    if old := sum(findings[index].severity != "error" for index in known):
        message = f"not shown: {old} of the warnings and notes that the mod had when it was imported"
        shown.append(Diagnostic("imported-findings", "note", message, hint="'tdfkit lint' lists them."))
    return shown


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
