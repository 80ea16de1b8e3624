"""Opens a MOD for the other operations."""

import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import NamedTuple, TypedDict

from ..mods.assembly import assemble, assemble_document
from ..mods.bases import base_fault, open_base
from ..mods.config import find_config, is_project
from ..mods.mod import Mod
from ..mods.origins import Origin, open_origin
from ..mods.salvage import Salvage, warn_of_damage_beneath
from ..storage.limits import Budget, Limits
from ..storage.names import folder_of
from ..storage.upload import Upload
from ..text.diagnostics import Diagnostic
from ..text.errors import InputError

__all__ = ["Limits", "ModSource", "ReadOptions", "Upload", "check_has_data", "open_mod"]

ModSource = str | os.PathLike[str] | Upload | Mod

_MOST_BASES = 8


class ReadOptions(TypedDict, total=False):
    """How every operation reads a mod. None leaves a choice to the mod's tdfkit.yaml and its files."""

    dialect: str | None
    encoding: str | None
    base: ModSource | None  # the game that the mod overlays
    limits: Limits | None
    lua: bool | None  # whether a Spring game's Lua is run
    mod_options: Mapping[str, str] | None  # what that Lua gets from Spring.GetModOptions()
    repository: str | os.PathLike[str] | None  # a folder of the repository that `git:REV` refers to


class _Options(NamedTuple):
    dialect: str | None
    encoding: str | None
    limits: Limits
    partial: bool
    repository: str | None
    output: str | None = None
    is_base: bool = False
    seen_from: str | None = None  # the folder from which a project's diagnostics name files, if not its root

    def for_base_of(self, mod: Mod) -> "_Options":
        dialect = None if mod.dialect_assumed else mod.dialect
        return _Options(dialect, self.encoding, self.limits, self.partial, self.repository, is_base=True)


@contextmanager
def open_mod(
    source: ModSource,
    *,
    dialect: str | None = None,
    encoding: str | None = None,
    base: ModSource | None = None,
    limits: Limits | None = None,
    lua: bool | None = None,
    mod_options: Mapping[str, str] | None = None,
    repository: str | os.PathLike[str] | None = None,
    partial: bool = False,
    output: str | None = None,
) -> Iterator[Mod]:
    """Open a file, a folder, an archive, `git:REV[:SUBDIR]` or an upload. An open Mod is passed through.

    `base` is the game that the mod overlays, in place of the one that its tdfkit.yaml names. With `partial`,
    a damaged archive within the mod, or a damaged member, is a diagnostic and the rest is read: that is for
    looking at a mod, never for copying it. `output` is no part of a YAML project that holds it.
    """
    with ExitStack() as stack:
        folder = os.fspath(repository) if repository else None
        mod = _open(
            source, base, _Options(dialect, encoding, limits or Limits(), partial, folder, output), stack
        )
        if mod is not source:
            mod.config = mod.config.overridden(lua, mod_options)
        yield mod


def _open(source: ModSource, base: ModSource | None, options: _Options, stack: ExitStack) -> Mod:
    if isinstance(source, Mod):
        return source
    budget = Budget(options.limits)
    origin = stack.enter_context(open_origin(source, budget, options.repository))
    try:
        mod = _read(origin, options, budget)
    except InputError as error:
        is_directed = any(found.code == "unknown-directive" for found in error.diagnostics)
        compiled = is_directed and _read_in_project(origin, base, options)
        if not compiled:
            raise
        mod = compiled
    if base is None:
        _open_named_bases(mod, origin, options, stack)
    else:
        mod.base = _open(base, None, options.for_base_of(mod), stack)
    if mod.base and mod.dialect_assumed and not mod.base.dialect_assumed:
        # An overlay seldom repeats the markers of its game.
        beneath = mod.base
        mod = _read(origin, options._replace(dialect=beneath.dialect), Budget(options.limits))
        mod.base = beneath
    warn_of_damage_beneath(mod)
    _compile_projects(mod, options.seen_from)
    return mod


def _read(origin: Origin, options: _Options, budget: Budget) -> Mod:
    dialect, encoding = options.dialect, options.encoding
    if origin.lone:
        return assemble_document(origin, dialect, encoding)
    config = find_config(origin.files)
    if is_project(origin.files, config):
        from .projects import assemble_project

        return assemble_project(origin, config, dialect, encoding, budget, options.output)
    # The game itself goes on without an archive that it cannot mount.
    mod = assemble(origin, config, dialect, encoding, budget, partial=options.partial or options.is_base)
    if options.partial and (origin.depth or mod.container is not origin.files):
        mod.container = Salvage(mod)
    return mod


def _read_in_project(origin: Origin, base: ModSource | None, options: _Options) -> Mod | None:
    """One file on disk, as the project around it compiles it."""
    config = origin.around.config
    if not (origin.lone and config.project) or origin.revision:
        return None
    from .projects import document_of

    home = os.path.dirname(config.file)
    path = os.path.relpath(origin.label, home).replace(os.sep, "/")
    with ExitStack() as stack:
        return document_of(
            _open(home, base, options._replace(seen_from=folder_of(path)), stack), path, origin
        )


def _compile_projects(mod: Mod, seen_from: str | None = None) -> None:
    """The base first, since a definition may extend one of its own."""
    if mod.base:
        _compile_projects(mod.base)
    if mod.container.awaits_compiling:
        from .projects import compile_project

        compile_project(mod, seen_from)


def _open_named_bases(mod: Mod, origin: Origin, options: _Options, stack: ExitStack) -> None:
    """Follow `base` from one tdfkit.yaml to the next."""
    first = mod.config
    for _ in range(_MOST_BASES):
        budget = Budget(options.limits)
        opened = open_base(mod, origin, budget) if mod.config.base else None
        if opened is None:
            return
        origin = stack.enter_context(opened)
        # A base kept inside the mod's repository must not inherit the line that names it.
        origin = origin._replace(
            around=origin.around._replace(config=origin.around.config._replace(base=None))
        )
        mod.base = _read(origin, options.for_base_of(mod)._replace(encoding=None), budget)
        mod = mod.base
    raise InputError(
        base_fault(first, "error", f"the bases form a circle, or a chain of {_MOST_BASES} or more")
    )


def check_has_data(mod: Mod) -> None:
    """Refuse a source with nothing to read, so that a wrong path cannot pass for a clean mod."""
    if not any(map(mod.is_data, mod.paths)):
        fault = Diagnostic("no-files", "error", "it holds no files of TDF or ACS text", mod.label)
        raise InputError(fault, *mod.diagnostics)
