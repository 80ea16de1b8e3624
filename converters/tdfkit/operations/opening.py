"""Opens a MOD for the other operations."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from ..sources.assembly import assemble, assemble_document
from ..sources.bases import base_fault, open_base
from ..sources.config import find_config, is_project
from ..sources.limits import Budget, Limits
from ..sources.mod import Mod
from ..sources.names import folder_of
from ..sources.origins import Origin, open_origin
from ..sources.upload import Upload
from ..syntax.diagnostics import Diagnostic
from ..syntax.errors import InputError

__all__ = ["ModSource", "Upload", "check_has_data", "open_for_build", "open_mod"]

ModSource = str | os.PathLike[str] | Upload | Mod

_MOST_BASES = 8


@contextmanager
def open_mod(
    source: ModSource,
    *,
    dialect: str | None = None,
    encoding: str | None = None,
    base: ModSource | None = None,
    limits: Limits | None = None,
) -> Iterator[Mod]:
    """Open a file, a folder, an archive, `git:REV[:SUBDIR]` or an upload. An open Mod is passed through.

    `base` is the game that the mod overlays, in place of the one that its tdfkit.yaml names.
    """
    if isinstance(source, Mod):
        yield source
        return
    with open_for_build(source, dialect, encoding, base, limits, None) as mod:
        yield mod


@contextmanager
def open_for_build(
    source: str | os.PathLike[str] | Upload,
    dialect: str | None,
    encoding: str | None,
    base: ModSource | None,
    limits: Limits | None,
    output: str | None,
    seen_from: str | None = None,
) -> Iterator[Mod]:
    """As `open_mod`. Where it is a YAML project that holds `output`, that is no part of it.

    A project's diagnostics name files from its folder `seen_from`, or else from the mod's root.
    """
    limits = limits or Limits()
    with ExitStack() as stack:
        budget = Budget(limits)
        origin = stack.enter_context(open_origin(source, budget))
        try:
            mod = _read(origin, dialect, encoding, budget, output)
        except InputError as error:
            is_directed = any(found.code == "unknown-directive" for found in error.diagnostics)
            compiled = is_directed and _read_in_project(origin, dialect, encoding, base, limits)
            if not compiled:
                raise
            mod = compiled
        if base is None:
            _open_named_bases(mod, origin, stack, limits)
        else:
            opened = open_mod(base, dialect=_known_dialect(mod), encoding=encoding, limits=limits)
            mod.base = stack.enter_context(opened)
        if mod.base and mod.dialect_assumed and not mod.base.dialect_assumed:
            # An overlay seldom repeats the markers of its game.
            beneath = mod.base
            mod = _read(origin, beneath.dialect, encoding, Budget(limits), output)
            mod.base = beneath
        _compile_projects(mod, seen_from)
        yield mod


def _read(
    origin: Origin, dialect: str | None, encoding: str | None, budget: Budget, output: str | None = None
) -> Mod:
    if origin.lone:
        return assemble_document(origin, dialect, encoding)
    config = find_config(origin.files)
    if not is_project(origin.files, config):
        return assemble(origin, config, dialect, encoding, budget)
    from .projects import assemble_project

    return assemble_project(origin, config, dialect, encoding, budget, output)


def _read_in_project(
    origin: Origin, dialect: str | None, encoding: str | None, base: ModSource | None, limits: Limits
) -> Mod | None:
    """One file on disk, as the project around it compiles it."""
    config = origin.around.config
    if not (origin.lone and config.project) or origin.revision:
        return None
    from .projects import document_of

    home = os.path.dirname(config.file)
    path = os.path.relpath(origin.label, home).replace(os.sep, "/")
    with open_for_build(home, dialect, encoding, base, limits, None, folder_of(path)) as project:
        return document_of(project, path, origin)


def _compile_projects(mod: Mod, seen_from: str | None = None) -> None:
    """The base first, since a definition may extend one of its own."""
    if mod.base:
        _compile_projects(mod.base)
    if mod.container.awaits_compiling:
        from .projects import compile_project

        compile_project(mod, seen_from)


def _open_named_bases(mod: Mod, origin: Origin, stack: ExitStack, limits: Limits) -> None:
    """Follow `base` from one tdfkit.yaml to the next."""
    first = mod.config
    for _ in range(_MOST_BASES):
        budget = Budget(limits)
        opened = open_base(mod, origin, budget) if mod.config.base else None
        if opened is None:
            return
        origin = stack.enter_context(opened)
        # A base kept inside the mod's repository must not inherit the line that names it.
        origin = origin._replace(
            around=origin.around._replace(config=origin.around.config._replace(base=None))
        )
        mod.base = _read(origin, _known_dialect(mod), None, budget)
        mod = mod.base
    raise InputError(
        base_fault(first, "error", f"the bases form a circle, or a chain of {_MOST_BASES} or more")
    )


def _known_dialect(mod: Mod) -> str | None:
    return None if mod.dialect_assumed else mod.dialect


def check_has_data(mod: Mod) -> None:
    """Refuse a source with nothing to read, so that a wrong path cannot pass for a clean mod."""
    if not any(map(mod.is_data, mod.paths)):
        fault = Diagnostic("no-files", "error", "it holds no files of TDF or ACS text", mod.label)
        raise InputError(fault, *mod.diagnostics)
