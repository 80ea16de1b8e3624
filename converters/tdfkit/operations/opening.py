"""Opens a MOD for the other operations."""

import copy
import os
from collections.abc import Iterator, Mapping, MutableMapping
from contextlib import ExitStack, closing, contextmanager
from typing import Any, NamedTuple, Self, TypedDict, Unpack

from ..mods.assembly import assemble, assemble_document
from ..mods.bases import as_base_warning, base_fault, find_base
from ..mods.config import find_config, is_project
from ..mods.coverage import check_has_data, check_is_one_mod, unread_warnings
from ..mods.mod import Mod
from ..mods.origins import Origin, open_origin, open_within
from ..mods.parsing import ParseCache
from ..mods.versions import Pair, absent, aligned, installed, is_addon, match_roots
from ..storage.archives import is_archive
from ..storage.files import Files, overlay
from ..storage.git import Repository
from ..storage.limits import Budget, Limits
from ..storage.names import folder_of, split_document_name
from ..storage.upload import Upload
from ..storage.working_tree import as_git_sees
from ..syntax.dialects import DIALECT_NAMES
from ..text.diagnostics import Diagnostic
from ..text.errors import InputError, UsageError

__all__ = [
    "DIALECT_NAMES",
    "Limits",
    "Mod",
    "ModSource",
    "Opener",
    "Pair",
    "ReadOptions",
    "Upload",
    "check_has_data",
    "is_archive",
    "open_mod",
    "open_pairs",
    "split_document_name",
]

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


@contextmanager
def open_mod(
    source: ModSource,
    *,
    partial: bool = False,
    output: str | None = None,
    compiled: MutableMapping[str, Any] | None = None,
    **options: Unpack[ReadOptions],
) -> Iterator[Mod]:
    """Open a file, a folder, an archive, `git:REV[:SUBDIR]` or an upload. An open Mod is passed through.

    With `partial`, an archive within the mod that cannot be opened is a diagnostic and the rest is read: that
    is for looking at a mod, never for copying it. `output` is no part of a YAML project that holds it.
    `compiled` keeps a project's compiled documents from one call to the next.
    """
    with (
        Opener(partial=partial, output=output, compiled=compiled, **options) as opener,
        opener.open(source) as mod,
    ):
        yield mod


@contextmanager
def open_pairs(
    old: ModSource, new: ModSource, *, addon: bool | None = None, **options: Unpack[ReadOptions]
) -> Iterator[list[Pair]]:
    """Open two versions of a source; see `Opener.pairs`."""
    with Opener(**options) as opener, opener.pairs(old, new, addon) as pairs:
        yield pairs


class _Reading(NamedTuple):
    """How one source is read."""

    dialect: str | None
    encoding: str | None
    root: str | None = None
    base: Mod | None = None  # in place of the one that tdfkit.yaml names
    depth: int = 0  # how many mods lie over this one
    seen_from: str | None = None  # the folder from which a project's diagnostics name files, if not its root


class Opener:
    """Opens versions of a mod, which share their base, their git processes and what has been parsed."""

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
        self._options, self._partial, self._output = options, partial, output
        self._reading = _Reading(options.get("dialect"), options.get("encoding"), options.get("root"))
        self._limits = options.get("limits") or Limits()
        self._resources = ExitStack()
        self._repository = self._resources.enter_context(closing(Repository(options.get("repository"))))
        self._parses, self._base_parses = ParseCache(compiled), ParseCache()
        self._bases: dict[tuple[object, _Reading], Mod] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._resources.close()

    @contextmanager
    def open(self, source: ModSource) -> Iterator[Mod]:
        """One version. A source with several mods is refused, unless it is being built."""
        with ExitStack() as stack:
            mod = self._read(self._origin(source, stack), self._reading, stack)
            if self._output is None:
                check_is_one_mod(mod)
            yield mod

    @contextmanager
    def pairs(self, old: ModSource, new: ModSource, addon: bool | None = None) -> Iterator[list[Pair]]:
        """Two versions of each mod in the source, with the same dialect and base.

        The first pair holds the files that belong to no mod. The others are there only if they differ.
        With `addon`, the second version is `old` with `new` installed in it. By default that is so if `old` is
        the base of `new`, or is a whole game beside which `new` is a small download.
        """
        with ExitStack() as stack:
            origins = self._origin(old, stack), self._origin(new, stack)
            in_git = any(isinstance(origin, Origin) and origin.revision for origin in origins)
            if in_git:
                origins = _as_git_sees(origins[0]), _as_git_sees(origins[1])
            before, after = (self._read(origin, self._reading, stack) for origin in origins)
            is_base = self._options.get("base") == old or _is_base_of(after, old)
            if addon or (addon is None and (is_base or (not in_git and is_addon(after, before)))):
                game = after.base if is_base and after.base else before
                if after.base is not game:
                    after = self._read(origins[1], self._reading._replace(base=game), stack)
                for mod in (game, after):
                    check_is_one_mod(mod)
                _check_dialects(game, after)
                yield [aligned(game, installed(after, game))]
                return
            if not (before.other_roots or after.other_roots) or any(isinstance(o, Mod) for o in origins):
                yield [self._pair(origins, (before, after), (self._reading.root,) * 2, stack)]
                return
            old_roots, new_roots = (
                [] if mod.loose else [mod.root, *mod.other_roots] for mod in (before, after)
            )
            wholes = before.replace(root=""), after.replace(root="")
            pairs: list[Pair] = []
            for roots in match_roots(old_roots, new_roots):
                if pairs and _is_unchanged(wholes, roots):
                    continue
                old_mod, new_mod = (
                    None if root is None else self._read(origin, self._reading._replace(root=root), stack)
                    for origin, root in zip(origins, roots, strict=True)
                )
                either = old_mod or new_mod
                assert either
                pair = self._pair(
                    origins, (old_mod or absent(either), new_mod or absent(either)), roots, stack
                )
                apart = ("",) if pairs else (*old_roots, *new_roots)
                pairs.append(Pair(*(mod.replace(apart=apart) for mod in pair)))
            yield pairs

    def _pair(
        self,
        origins: tuple[Origin | Mod, ...],
        mods: tuple[Mod, Mod],
        roots: tuple[str | None, ...],
        stack: ExitStack,
    ) -> Pair:
        """Each version is read again if the other knows its dialect, or could open the base that both name."""
        sides = []
        for origin, root, mod, other in zip(origins, roots, mods, reversed(mods), strict=True):
            reading = first = self._reading._replace(root=root)
            if mod.dialect_assumed and mod.dialect != other.dialect:
                reading = reading._replace(dialect=other.dialect)
            if other.base and not mod.base and mod.config.base and mod.config.base == other.config.base:
                reading = reading._replace(base=other.base)
            sides.append(mod if reading == first else self._read(origin, reading, stack))
        _check_dialects(*sides)
        return aligned(*sides)

    def _origin(self, source: ModSource, stack: ExitStack) -> Origin | Mod:
        if isinstance(source, Mod):
            return source
        return stack.enter_context(open_origin(source, Budget(self._limits), self._repository))

    def _read(self, origin: Origin | Mod, reading: _Reading, stack: ExitStack) -> Mod:
        if isinstance(origin, Mod):
            return origin
        try:
            mod = self._assemble(origin, reading)
        except InputError as error:
            is_directed = any(found.code == "unknown-directive" for found in error.diagnostics)
            if is_directed and (document := self._read_in_project(origin, reading, stack)):
                return document
            raise
        base = reading.base or self._base_of(mod, origin, reading, stack)
        warnings = [base] if isinstance(base, Diagnostic) else []
        base = base if isinstance(base, Mod) else None
        if base and mod.dialect_assumed and not base.dialect_assumed:
            reading = reading._replace(dialect=base.dialect)  # an overlay seldom repeats its game's markers
            mod = self._assemble(origin, reading)
        beneath = base
        while beneath:
            warnings += (as_base_warning(f) for archive in beneath.unopened.values() for f in archive.faults)
            beneath = beneath.base
        mod = mod.replace(base=base, diagnostics=[*mod.diagnostics, *warnings])
        if mod.container.awaits_compiling:
            from . import projects  # imports the YAML stack

            compile_project: Any = projects.compile_project
            mod = (compile_project(mod, reading.seen_from) or mod).replace(compiled_from=origin.files)

        def recompile(files: Files, base: Mod | None) -> Mod:
            return self._read(origin._replace(files=files), reading._replace(base=base), stack)

        diagnostics = [*mod.diagnostics, *(() if reading.depth else unread_warnings(mod))]
        return mod.replace(diagnostics=diagnostics, recompile=recompile if mod.compiled_from else None)

    def _assemble(self, origin: Origin, reading: _Reading) -> Mod:
        dialect, encoding, budget = reading.dialect, reading.encoding, copy.copy(origin.budget)
        if origin.lone:
            mod = assemble_document(origin, dialect, encoding)
        elif is_project(origin.files, config := find_config(origin.files, reading.root)):
            from . import projects  # imports the YAML stack

            output = None if reading.depth else self._output
            mod = projects.assemble_project(origin, config, dialect, encoding, budget, output)
        else:
            # The game itself goes on without an archive that it cannot mount.
            mod = assemble(
                origin, config, dialect, encoding, budget, partial=self._partial or reading.depth > 0
            )
        config = mod.config.overridden(self._options.get("lua"), self._options.get("mod_options"))
        return mod.replace(config=config, parses=self._base_parses if reading.depth else self._parses)

    def _read_in_project(self, origin: Origin, reading: _Reading, stack: ExitStack) -> Mod | None:
        """One file on disk, as the project around it compiles it."""
        config = origin.around.config
        if not (origin.file and config.project):
            return None
        from . import projects  # imports the YAML stack

        home = os.path.dirname(config.file)
        path = os.path.relpath(origin.file, home).replace(os.sep, "/")
        whole = self._origin(home, stack)
        assert isinstance(whole, Origin)

        def recompile(files: Files, base: Mod | None) -> Mod | None:
            changed = whole._replace(files=overlay(whole.files, {path: files.read(files.paths[0])}))
            project = self._read(changed, reading._replace(base=base, seen_from=folder_of(path)), stack)
            document = projects.document_of(project, path, origin._replace(files=files))
            return document and document.replace(base=project.base, recompile=recompile)

        return recompile(origin.files, reading.base)

    def _base_of(
        self, mod: Mod, origin: Origin, reading: _Reading, stack: ExitStack
    ) -> Mod | Diagnostic | None:
        given = None if reading.depth else self._options.get("base")
        source = find_base(mod.config, origin) if given is None else given
        if source is None or isinstance(source, Mod | Diagnostic):
            return source
        if reading.depth == _MOST_BASES:
            message = f"the bases form a circle, or a chain of {_MOST_BASES} or more"
            raise InputError(base_fault(mod.config, "error", message))
        dialect = None if mod.dialect_assumed else mod.dialect
        beneath = _Reading(dialect, None if given is None else reading.encoding, depth=reading.depth + 1)
        if isinstance(source, tuple) and not isinstance(source, Upload):
            whole, path = source
            within = open_within(whole, path, f"{mod.label} ({path})", Budget(self._limits))
            return self._read(stack.enter_context(within), beneath, stack)
        if (source, beneath) not in self._bases:
            base = self._read(self._origin(source, self._resources), beneath, self._resources)
            check_is_one_mod(base)
            self._bases[source, beneath] = base
        return self._bases[source, beneath]


def _as_git_sees(origin: Origin | Mod) -> Origin | Mod:
    if isinstance(origin, Mod) or not origin.location:
        return origin
    files = as_git_sees(origin.files, origin.location)
    files.resources = origin.files.resources  # so that what is mounted closes with the source
    return origin._replace(files=files)


def _is_base_of(mod: Mod, source: ModSource) -> bool:
    if mod.base and mod.config.base and isinstance(source, str | os.PathLike):
        return os.path.realpath(mod.base.label) == os.path.realpath(source)
    return mod.base is source


def _check_dialects(before: Mod, after: Mod) -> None:
    if before.dialect != after.dialect:
        message = f"the old version is in the dialect {before.dialect} and the new one in {after.dialect}"
        raise UsageError(Diagnostic("mixed-dialects", "error", message, hint="Choose one with --dialect."))


def _is_unchanged(wholes: tuple[Mod, Mod], roots: tuple[str | None, str | None]) -> bool:
    """Whether the source's files under a root are the same in both versions."""
    if roots[0] is None or roots[0] != roots[1]:
        return False
    old, new = ([path for path in whole.source.paths if path.startswith(roots[0])] for whole in wholes)
    before, after = (whole.replace(container=whole.source) for whole in wholes)
    return old == new and len(before.unchanged(after, new)) == len(new)
