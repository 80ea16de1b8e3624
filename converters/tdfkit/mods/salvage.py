"""What can still be read of a mod whose archives are damaged, for the operations that only look at it."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress

from ..storage.files import Files, Unopened, View, differ
from ..syntax.parser import parse
from ..syntax.tree import Tree
from ..text.diagnostics import Diagnostic
from ..text.errors import InputError, LimitError
from .mod import Mod

_UNPARSABLE = b'{ "'  # to every engine, with no = or quote after it
_LOST = b"\0not unpacked\0"


def unreadable_tree(content: bytes, dialect: str, name: str, faults: list[Diagnostic]) -> Tree:
    """Stands in for a file whose text cannot be had. `content` is what a search or a comparison sees of it."""
    tree = parse(_UNPARSABLE + content, dialect, name=name)
    tree.diagnostics[:] = faults
    return tree


def is_lost(tree: Tree) -> bool:
    """Whether it stands in for a member that could not be unpacked, so that no name can be searched for."""
    return tree.data.startswith(_UNPARSABLE + _LOST)


class Salvage(View):
    """A member that cannot be unpacked reads as a file that cannot be parsed, and equals no other file."""

    def __init__(self, mod: Mod) -> None:
        files = mod.container
        super().__init__({path: (files, path) for path in files.paths}, files.limits)
        self.unopened = files.unopened
        self._dialect, self._root, self._is_data = mod.dialect, mod.root, mod.layout.is_data
        self._diagnostics = mod.diagnostics
        self.warned: list[list[Diagnostic]] = []  # the diagnostics of each mod that has it as a base
        self._stand_ins: dict[str, Tree] = {}

    def prefetch(self, paths: Iterable[str]) -> None:
        with suppress(InputError):  # each file that it cost says so when it is read
            super().prefetch(paths)

    def read(self, path: str) -> bytes:
        try:
            return super().read(path)
        except InputError as error:
            return self._stand_in(path, error)

    read_many = Files.read_many
    head = Files.head

    def chunks(self, path: str) -> Iterator[bytes]:
        try:
            yield from super().chunks(path)
        except InputError as error:
            yield self._stand_in(path, error)

    def tree(self, path: str) -> Tree | None:
        return self._stand_ins.get(path)

    def _stand_in(self, path: str, error: InputError) -> bytes:
        if isinstance(error, LimitError):
            raise error
        if path not in self._stand_ins:
            name = path.removeprefix(self._root)
            faults = [f._replace(file=name, message=f"in {f.file}, {f.message}") for f in error.diagnostics]
            content = _LOST + os.urandom(16).hex().encode()
            self._stand_ins[path] = unreadable_tree(content, self._dialect, name, faults)
            if not self._is_data(path):  # nobody will ask for its tree
                self._diagnostics += faults
            for diagnostics in self.warned:
                diagnostics += map(_as_loss_beneath, faults)
        return self._stand_ins[path].data


def warn_of_damage_beneath(mod: Mod) -> None:
    """Warn of the bases' unopened archives now, and of each damaged member when it is met."""
    base = mod.base
    while base:
        mod.diagnostics += (
            _as_loss_beneath(f) for archive in base.container.unopened for f in archive.faults
        )
        if isinstance(base.container, Salvage):
            base.container.warned.append(mod.diagnostics)
        base = base.base


def _as_loss_beneath(fault: Diagnostic) -> Diagnostic:
    message = f"the base is read without {fault.file}: {fault.message}"
    return Diagnostic(fault.code, "warning", message, hint=fault.hint)


def unopened_changes(mod: Mod, other: Mod) -> list[Diagnostic]:
    """The faults of the mod's unopened archives, but for those that the other version has byte for byte."""
    theirs = other.container.unopened
    return [
        fault
        for archive in mod.container.unopened
        if not any(_same(archive, twin) for twin in theirs)
        for fault in archive.faults
    ]


def _same(one: Unopened, other: Unopened) -> bool:
    with suppress(InputError):
        return _file_name(one.path) == _file_name(other.path) and not differ(
            one.holder, one.path, other.holder, other.path
        )
    return False


def with_gaps_filled(mod: Mod, other: Mod) -> Mod:
    """The mod with the other version's copy of each file that its unopened archives may hold.

    A comparison of the two then takes nothing for deleted, added or changed that is only out of sight.
    """
    if not unopened_changes(mod, other):
        return mod
    lost = {_file_name(archive.path) for archive in mod.container.unopened}
    origins = {path: (mod.container, path) for path in mod.container.paths}
    # Each borrowed file follows the one that it follows in the other, since engines go by the order.
    following: dict[str, list[str]] = {}
    last = ""
    for path in other.paths:
        own = mod.find(path)
        hidden = own and mod.archive(own) and _file_name(other.archive(path) or "") in lost
        if own and not hidden:
            last = mod.root + own
            continue
        origins[mod.root + (own or path)] = (other.container, other.root + path)
        following.setdefault(last, []).append(mod.root + (own or path))
    borrowed = {path for paths in following.values() for path in paths}
    kept = (path for path in ("", *mod.container.paths) if path not in borrowed)
    order = (path for first in kept for path in (first, *following.get(first, ())) if path)
    files = View({path: origins[path] for path in order}, mod.container.limits)
    return mod.with_files(files, loose=mod.loose and other.loose)


def _file_name(path: str) -> str:
    return path.rpartition("/")[2].lower()
