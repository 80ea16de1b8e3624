"""Opens a MOD for the other operations."""

import os
from collections.abc import Iterator, MutableMapping
from contextlib import ExitStack, contextmanager
from typing import Any, NamedTuple, Unpack

from ..mods.coverage import check_has_data, check_is_one_mod
from ..mods.mod import Mod
from ..mods.sources import OpenedSource
from ..mods.versions import Pair, aligned, installed, is_addon, is_same_under, match_roots, viewed_like
from ..storage.archives import is_archive
from ..storage.limits import Limits
from ..storage.names import split_document_name
from ..storage.upload import Upload
from ..storage.working_tree import as_git_sees, with_git_line_ends
from ..syntax.dialects import DIALECT_NAMES
from .reading import ModSource, Reader, ReadOptions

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

    With `partial`, a damaged member or archive within the mod is a diagnostic and the rest is read: that is
    for looking at a mod, never for copying it. `output` is no part of a YAML project that holds it.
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


class _Side(NamedTuple):
    """One version, and what is needed to read it again."""

    opened: OpenedSource | Mod
    mod: Mod
    root: str | None


class Opener(Reader):
    """Opens any number of versions of a mod, which share what has been read."""

    @contextmanager
    def open(self, source: ModSource) -> Iterator[Mod]:
        """One version. A source with several mods is refused, unless it is being built."""
        with ExitStack() as stack:
            mod = self.read(self.open_source(source, stack), self.defaults, stack)
            if self.output is None:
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
            sources = [self.open_source(source, stack) for source in (old, new)]
            in_git = any(isinstance(opened, OpenedSource) and opened.revision for opened in sources)
            before, after = (
                _Side(opened, self.read(opened, self.defaults, stack), self.defaults.root)
                for opened in (map(_as_git_sees, sources) if in_git else sources)
            )
            is_base = self.options.get("base") == old or _is_base_of(after.mod, old)
            if addon is None:
                addon = is_base or (not in_git and is_addon(after.mod, before.mod))
            has_several = before.mod.other_roots or after.mod.other_roots
            if addon:
                game, modded = self._installed(after, (is_base and after.mod.base) or before.mod, stack)
                yield [Pair(game.replace(label=before.mod.label), modded)]
            elif has_several and not any(isinstance(opened, Mod) for opened in sources):
                yield list(self._pair_each_mod(before, after, stack))
            else:
                yield [self._pair(before, after, stack)]

    def _installed(self, addon: _Side, game: Mod, stack: ExitStack) -> Pair:
        mod = addon.mod
        if mod.base is not game:
            mod = self.read(addon.opened, self.defaults._replace(base=game), stack)
        check_is_one_mod(game)
        check_is_one_mod(mod)
        return aligned(game, installed(mod, game))

    def _pair_each_mod(self, old: _Side, new: _Side, stack: ExitStack) -> Iterator[Pair]:
        old_roots, new_roots = ([] if s.mod.loose else [s.mod.root, *s.mod.other_roots] for s in (old, new))

        def at(side: _Side, root: str) -> _Side:
            return _Side(side.opened, self.read(side.opened, self.defaults._replace(root=root), stack), root)

        for index, (old_root, new_root) in enumerate(match_roots(old_roots, new_roots)):
            if old_root is not None and new_root is not None:
                if index and old_root == new_root and is_same_under(old.mod, new.mod, new_root):
                    continue
                pair = self._pair(at(old, old_root), at(new, new_root), stack)
            elif new_root is not None:
                added = at(new, new_root).mod
                pair = aligned(viewed_like(old.mod, added), added)
            elif old_root is not None:
                removed = at(old, old_root).mod
                pair = aligned(removed, viewed_like(new.mod, removed))
            apart = ("",) if index else (*old_roots, *new_roots)
            yield Pair(*(mod.replace(apart=apart) for mod in pair))

    def _pair(self, old: _Side, new: _Side, stack: ExitStack) -> Pair:
        """Each version is read again if the other knows its dialect, or could open the base that both name."""
        mods = []
        for (opened, mod, root), other in ((old, new.mod), (new, old.mod)):
            reading = first = self.defaults._replace(root=root)
            if mod.dialect_assumed and mod.dialect != other.dialect:
                reading = reading._replace(dialect=other.dialect)
            if other.base and not mod.base and mod.config.base and mod.config.base == other.config.base:
                reading = reading._replace(base=other.base)
            mods.append(mod if reading == first else self.read(opened, reading, stack))
        return aligned(*mods)


def _as_git_sees(opened: OpenedSource | Mod) -> OpenedSource | Mod:
    if isinstance(opened, OpenedSource) and opened.file:
        return opened._replace(files=with_git_line_ends(opened.files, os.path.dirname(opened.file)))
    if isinstance(opened, Mod) or not opened.location:
        return opened
    files = as_git_sees(opened.files, opened.location)
    files.resources = opened.files.resources  # so that what is mounted closes with the source
    return opened._replace(files=files)


def _is_base_of(mod: Mod, source: ModSource) -> bool:
    if mod.base and mod.config.base and isinstance(source, str | os.PathLike):
        return os.path.realpath(mod.base.label) == os.path.realpath(source)
    return mod.base is source
