"""Make a YAML project of a mod."""

import glob
import os
import posixpath
from functools import partial
from typing import NamedTuple

from ..authoring import records
from ..authoring.contents import VERBATIM, by_name, clutter
from ..authoring.editor import editor_files_for
from ..authoring.factoring import factor_units
from ..authoring.imported import checksum, import_record
from ..authoring.project import relative_path
from ..authoring.settings import settings_text
from ..checks.report import lint_game, unknown_keys
from ..formats.documents import encoding_notes, write_document
from ..formats.yaml_writer import write_yaml
from ..game.model import load_game
from ..mods.assembly import assemble, assemble_document
from ..mods.config import find_config
from ..mods.mod import Mod
from ..mods.sources import open_source
from ..output.changes import files_read
from ..output.mirroring import write_mod
from ..output.records import CachedRecord, relative_key
from ..output.rule import Permit
from ..output.staging import recover
from ..output.writing import Content
from ..storage.limits import Budget, Limits
from ..storage.names import ARCHIVE_SUFFIXES, CONFIG_NAME, check_output_paths, suffix_of
from ..storage.upload import Upload
from ..text.diagnostics import Diagnostic
from ..text.errors import InputError, UsageError
from ..text.progress import track

__all__ = ["Import", "import_mod"]

_MOST_INCLUDES = 50  # keeps tdfkit.yaml readable
_TEMPLATES = "templates/units.yaml"


class Import(NamedTuple):
    """`converted` and `copied` are the mod's own paths."""

    converted: list[str]
    copied: list[str]
    dialect: str
    diagnostics: list[Diagnostic]
    removed: list[str]  # from the project: files of an earlier import that the mod no longer has


def import_mod(
    source: str | os.PathLike[str] | Upload,
    output: str | os.PathLike[str],
    *,
    tidy: bool = False,
    templates: bool = False,
    force: bool = False,
    dialect: str | None = None,
    encoding: str | None = None,
    root: str | None = None,
    limits: Limits | None = None,
) -> Import:
    """Write a project, to a folder or a .zip, that builds the same files again.

    `tidy` drops the record of each file's spacing, so that what is built means the same but has other bytes.
    So does `templates`, which moves what the units of a side or a class share into templates.
    Without `force`, the output must be new, empty, or an unedited import of the same source.
    """
    output = os.fspath(output)
    if output.lower().endswith(ARCHIVE_SUFFIXES) and suffix_of(output) != ".zip":
        raise UsageError(Diagnostic("unknown-format", "error", "a project is a folder or a .zip", output))
    recover(output)
    record = CachedRecord(output, source)
    # A fresh repository counts as empty.
    if (
        os.path.isdir(output)
        and not (force or record.digests)
        and any(n[0] != "." for n in os.listdir(output))
    ):
        hint = "Name a new or empty folder. --force imports into this one."
        raise UsageError(Diagnostic("output-exists", "error", "this folder is not empty", output, hint=hint))
    budget = Budget(limits or Limits())
    with open_source(source, budget) as opened:
        if opened.lone:
            mod = assemble_document(opened, dialect, encoding)
        else:
            mod = assemble(opened, find_config(opened.files, root), dialect, encoding, budget)
        members, done = _import(mod, output, tidy, templates)
        result = write_mod(output, members, Permit(files_read(mod), force=force), record=record)
    return done._replace(diagnostics=done.diagnostics + result.diagnostics, removed=result.removed)


def _import(mod: Mod, output: str, tidy: bool, templates: bool) -> tuple[dict[str, Content], Import]:
    files = mod.container
    converted = [path for path in files.paths if mod.layout.is_data(path)]
    if mod.config.project or not converted:
        message = "this is a YAML project already" if mod.config.project else "it holds no TDF or ACS files"
        raise InputError(Diagnostic("no-files", "error", message, mod.label))
    check_output_paths(files.paths)
    files.prefetch(files.paths)
    own = editor_files_for(mod)
    names, includes = _names_in_project(
        files.paths, set(converted), [*own, CONFIG_NAME, records.IMPORTED, _TEMPLATES]
    )
    converted = [path for path in converted if names[path] == f"{path}.yaml"]
    own[CONFIG_NAME] = settings_text(mod, _base_from(mod, output), includes + _base_inside(mod))
    game = load_game(mod)
    findings = lint_game(game).beneath(mod.root)
    trees = {path: mod.tree(relative_path(path, mod.root)) for path in converted}
    documents = {}
    if templates:
        units = {path: trees[path] for each in mod.files("units") if (path := mod.root + each) in trees}
        shared, outlines = factor_units(units, findings)
        if shared:
            own[_TEMPLATES] = write_yaml(shared, False)
            documents = {path: write_yaml(each, not tidy) for path, each in outlines.items()}
    for path in track(converted, "Converting"):
        documents[path] = documents.get(path) or write_document(trees[path], "yaml", layout=not tidy)
    checksums = {path: checksum(text) for path, text in documents.items()}
    own[records.IMPORTED] = import_record(checksums, findings, unknown_keys(game), mod)
    remarks = [note._replace(file=path) for path, tree in trees.items() for note in encoding_notes(tree)]
    remarks += _remarks(mod, findings, tidy or _TEMPLATES in own)
    copied = [path for path in files.paths if path not in documents]
    members: dict[str, Content] = {names[path]: documents[path] for path in converted}
    members |= {names[path]: partial(files.chunks, path) for path in copied}
    return members | own, Import(converted, copied, mod.dialect, remarks, [])


def _base_from(mod: Mod, project: str) -> str | None:
    """The path of the mod's base, as the project has to name it."""
    base = mod.config.base
    if base and mod.location and not os.path.isabs(os.path.expanduser(base)):
        return relative_key(os.path.join(mod.location, os.path.dirname(mod.config.file), base), project)
    return base


def _base_inside(mod: Mod) -> list[str]:
    """The pattern that keeps a base that lies in an archive with the mod, and that a build would leave out."""
    base = posixpath.normpath(mod.config.base) if mod.config.base and not mod.location else ""
    is_inside = base and any(f"{path}/".startswith(f"{base}/") for path in mod.container.paths)
    return [glob.escape(base)] if is_inside else []


def _names_in_project(
    paths: list[str], data: set[str], reserved: list[str]
) -> tuple[dict[str, str], list[str]]:
    """Where each file is kept, and the patterns that keep those in the mod that a build would leave out."""
    taken = {path.lower() for path in reserved}
    names: dict[str, str] = {}
    includes: dict[str, None] = {}
    for path in paths:
        name, purpose = (f"{path}.yaml", "document") if path in data else (path, "copy")
        left_out = clutter(name)
        fits = not left_out or left_out in includes or len(includes) < _MOST_INCLUDES
        if by_name(name) != (purpose, path) or name.lower() in taken or not (fits and left_out.isprintable()):
            name = path + VERBATIM
        elif left_out:
            includes[left_out] = None
        names[path] = name
    return names, list(map(glob.escape, includes))


def _remarks(mod: Mod, findings: list[Diagnostic], is_laid_out: bool) -> list[Diagnostic]:
    remarks = list(mod.diagnostics)
    if errors := sum(found.severity == "error" for found in findings):
        message = f"errors that the mod already has, which will not stop a build: {errors}"
        remarks.append(Diagnostic("imported-findings", "note", message, hint="'tdfkit lint' lists them."))
    if is_laid_out:
        message = "built files will be laid out afresh: they mean the same, but their checksums change"
        hint = "Every player of a network game needs the same build."
        remarks.append(Diagnostic("checksums-change", "warning", message, hint=hint))
    return remarks
