"""Reads one source as a mod: with its base and, if it is a project, compiled."""

import copy
import os
from collections.abc import Mapping, MutableMapping
from contextlib import ExitStack, closing
from typing import Any, NamedTuple, Self, TypedDict, Unpack

from ..mods.assembly import assemble, assemble_document
from ..mods.bases import as_base_warning, base_fault, find_base
from ..mods.config import find_config, is_project
from ..mods.coverage import check_is_one_mod, unread_warnings
from ..mods.mod import Mod
from ..mods.parsing import ParseCache
from ..mods.sources import OpenedSource, open_source, open_within
from ..storage.files import Files, overlay
from ..storage.git import Repository
from ..storage.limits import Budget, Limits
from ..storage.names import folder_of
from ..storage.upload import Upload
from ..text.diagnostics import Diagnostic
from ..text.errors import InputError

ModSource = str | os.PathLike[str] | Upload | Mod

_MOST_BASES = 8


class ReadOptions(TypedDict, total=False):
    """How every operation reads a mod. None leaves a choice to the mod's tdfkit.yaml and its files."""

    dialect: str | None
    encoding: str | None
    base: ModSource | None  # the game that the mod overlays
    root: str | None  # the folder of the source in which the mod begins
    limits: Limits | None
    lua: bool | None  # whether a Spring game's Lua is run
    mod_options: Mapping[str, str] | None  # what that Lua gets from Spring.GetModOptions()
    repository: str | os.PathLike[str] | None  # a folder of the repository that `git:REV` refers to


class Reading(NamedTuple):
    """How one source is read."""

    dialect: str | None
    encoding: str | None
    root: str | None = None
    base: Mod | None = None  # in place of the one that tdfkit.yaml names
    depth: int = 0  # how many mods lie over this one
    seen_from: str | None = None  # the folder from which a project's diagnostics name files, if not its root


class Reader:
    """The mods that it reads share their base, their git processes and what has been parsed."""

    def __init__(
        self,
        *,
        partial: bool = True,
        output: str | None = None,
        compiled: MutableMapping[str, Any] | None = None,
        **options: Unpack[ReadOptions],
    ) -> None:
        if unknown := options.keys() - ReadOptions.__optional_keys__:
            raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
        self.options, self._partial, self.output = options, partial, output
        self.defaults = Reading(options.get("dialect"), options.get("encoding"), options.get("root"))
        self.limits = options.get("limits") or Limits()
        self._resources = ExitStack()
        self.repository = self._resources.enter_context(closing(Repository(options.get("repository"))))
        self._parses, self._base_parses = ParseCache(compiled), ParseCache()
        self._bases: dict[tuple[object, Reading], Mod] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._resources.close()

    def open_source(self, source: ModSource, stack: ExitStack) -> OpenedSource | Mod:
        if isinstance(source, Mod):
            return source
        return stack.enter_context(open_source(source, Budget(self.limits), self.repository))

    def read(self, opened: OpenedSource | Mod, reading: Reading, stack: ExitStack) -> Mod:
        if isinstance(opened, Mod):
            return opened
        try:
            mod = self._assemble(opened, reading)
        except InputError as error:
            is_directed = any(found.code == "unknown-directive" for found in error.diagnostics)
            if is_directed and (document := self._read_in_project(opened, reading, stack)):
                return document
            raise
        base = reading.base or self._base_of(mod, opened, reading, stack)
        warnings = [base] if isinstance(base, Diagnostic) else []
        base = base if isinstance(base, Mod) else None
        if base and mod.dialect_assumed and not base.dialect_assumed:
            reading = reading._replace(dialect=base.dialect)  # an overlay seldom repeats its game's markers
            mod = self._assemble(opened, reading)
        beneath = base
        while beneath:
            warnings += (as_base_warning(f) for archive in beneath.unopened.values() for f in archive.faults)
            beneath = beneath.base
        mod = mod.replace(base=base, diagnostics=[*mod.diagnostics, *warnings])
        if mod.container.awaits_compiling:
            from . import projects  # imports the YAML stack

            mod = projects.compile_project(mod, reading.seen_from).replace(compiled_from=opened.files)

        def recompile(files: Files, base: Mod | None) -> Mod:
            return self.read(opened._replace(files=files), reading._replace(base=base), stack)

        diagnostics = [*mod.diagnostics, *(() if reading.depth else unread_warnings(mod))]
        return mod.replace(diagnostics=diagnostics, recompile=recompile if mod.compiled_from else None)

    def _assemble(self, opened: OpenedSource, reading: Reading) -> Mod:
        dialect, encoding, budget = reading.dialect, reading.encoding, copy.copy(opened.budget)
        if opened.lone:
            mod = assemble_document(opened, dialect, encoding)
        elif is_project(opened.files, config := find_config(opened.files, reading.root)):
            from . import projects  # imports the YAML stack

            output = None if reading.depth else self.output
            mod = projects.assemble_project(opened, config, dialect, encoding, budget, output)
        else:
            # The game itself goes on without an archive that it cannot mount.
            mod = assemble(
                opened, config, dialect, encoding, budget, partial=self._partial or reading.depth > 0
            )
        config = mod.config.overridden(self.options.get("lua"), self.options.get("mod_options"))
        return mod.replace(config=config, parses=self._base_parses if reading.depth else self._parses)

    def _read_in_project(self, opened: OpenedSource, reading: Reading, stack: ExitStack) -> Mod | None:
        """One file on disk, as the project around it compiles it."""
        config = opened.around.config
        if not (opened.file and config.project):
            return None
        from . import projects  # imports the YAML stack

        home = os.path.dirname(config.file)
        path = os.path.relpath(opened.file, home).replace(os.sep, "/")
        whole = self.open_source(home, stack)
        assert isinstance(whole, OpenedSource)

        def recompile(files: Files, base: Mod | None) -> Mod | None:
            changed = whole._replace(files=overlay(whole.files, {path: files.read(files.paths[0])}))
            project = self.read(changed, reading._replace(base=base, seen_from=folder_of(path)), stack)
            document = projects.document_of(project, path, opened._replace(files=files))
            return document and document.replace(base=project.base, recompile=recompile)

        return recompile(opened.files, reading.base)

    def _base_of(
        self, mod: Mod, opened: OpenedSource, reading: Reading, stack: ExitStack
    ) -> Mod | Diagnostic | None:
        given = None if reading.depth else self.options.get("base")
        source = find_base(mod.config, opened) if given is None else given
        if source is None or isinstance(source, Mod | Diagnostic):
            return source
        if reading.depth == _MOST_BASES:
            message = f"the bases form a circle, or a chain of {_MOST_BASES} or more"
            raise InputError(base_fault(mod.config, "error", message))
        dialect = None if mod.dialect_assumed else mod.dialect
        beneath = Reading(dialect, None if given is None else reading.encoding, depth=reading.depth + 1)
        if isinstance(source, tuple) and not isinstance(source, Upload):
            whole, path = source
            within = open_within(whole, path, f"{mod.label} ({path})", Budget(self.limits))
            return self.read(stack.enter_context(within), beneath, stack)
        if (source, beneath) not in self._bases:
            base = self.read(self.open_source(source, self._resources), beneath, self._resources)
            check_is_one_mod(base)
            self._bases[source, beneath] = base
        return self._bases[source, beneath]
