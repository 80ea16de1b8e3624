"""A mod: named files, with the dialect and the roles that its engine gives them."""

from __future__ import annotations

import dataclasses
import posixpath
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

from ..storage.files import Files, differ, overlay
from ..storage.names import folder_of, is_text
from ..storage.unreadable import Unreadable
from ..syntax.parser import textless_tree
from ..syntax.tree import Tree
from ..text.diagnostics import Diagnostic
from ..text.errors import InputError, LimitError
from .config import Config
from .layouts import LAYOUTS
from .layouts.rules import Layout
from .parsing import ParseCache
from .roles import Folders, choose_folders, loose_roles, roles_by_folder

_INDEXES = {
    "paths",
    "folders",
    "_roles",
    "_files_by_role",
}  # what a mod has worked out about its files' names


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class Mod:
    """One version of a mod, which never changes. Open one with `open_mod`.

    Paths are relative to `root`; those of the container's other files begin with "../".
    """

    container: Files
    label: str  # as the user named it
    dialect: str
    dialect_assumed: bool
    encoding: str | None  # None where the dialect's own applies
    config: Config
    root: str = ""  # within the container: "" or ending with "/"
    loose: bool = False  # in no mod's layout, so that roles come from names and content
    lone: bool = False  # a single file
    partial: bool = False  # whether a damaged member is passed over; that is never so for a copy
    context: str = ""  # the path that loose files came from
    lone_role: str | None = None  # in place of the role that a lone file's name and content suggest
    parts: tuple[str, ...] = ("",)  # a map pack's folders within the root, each laid out as a mod
    other_roots: tuple[str, ...] = ()  # where the container's other mods and maps begin
    is_ambiguous: bool = False  # whether one of those is as likely to be meant
    apart: tuple[str, ...] = ()  # folders of the container that `outside` leaves out
    base: Mod | None = None
    without_addon: Mod | None = None  # if this is a game with an add-on put into it, the game alone
    diagnostics: list[Diagnostic] = dataclasses.field(default_factory=list)  # from opening it
    location: str | None = None  # the folder on disk that `source` lists
    parses: ParseCache = dataclasses.field(default_factory=ParseCache)
    compiled_from: Files | None = None  # the YAML or JSON that became `container`
    recompile: Callable[[Files, Mod | None], Mod] | None = None  # takes such files and a base

    def __repr__(self) -> str:
        return f"<Mod {self.label!r}: {self.dialect}, {len(self.paths)} files>"

    def replace(self, **fields: Any) -> Mod:
        """A mod that differs in these fields, and shares what has been parsed."""
        mod = dataclasses.replace(self, **fields)
        if fields.keys() <= {"base", "diagnostics", "label", "compiled_from", "recompile"}:
            vars(mod).update({name: value for name, value in vars(self).items() if name in _INDEXES})
        return mod

    def with_changes(self, changes: Mapping[str, bytes | None]) -> Mod:
        """The mod once these files of `source` are written, or with None removed. Nothing is saved."""
        changed = overlay(self.source, {self._located(path): data for path, data in changes.items()})
        return self.recompile(changed, self.base) if self.recompile else self.replace(container=changed)

    @cached_property
    def cache(self) -> dict[Hashable, Any]:
        """For what higher layers work out from this very version."""
        return {}

    @property
    def layout(self) -> Layout:
        return LAYOUTS[self.dialect]

    @property
    def source(self) -> Files:
        """The files as their author wrote them: the YAML of a project, or else the container."""
        return self.compiled_from or self.container

    @property
    def hpi_version(self) -> int | None:
        """Of the HPI archive that the mod came from."""
        return self.config.hpi_version or self.container.hpi_version

    @cached_property
    def paths(self) -> list[str]:
        """The files under the root, in the order in which the engine lists them."""
        root, paths = self.root, self.container.paths
        if root:
            paths = [path[len(root) :] for path in paths if path.startswith(root)]
        return sorted(paths, key=self.layout.sort_key) if self.layout.sort_key else paths

    @cached_property
    def outside(self) -> list[str]:
        """The container's files that are not under the root."""
        inside = (self.root, *self.apart)
        return [self._relative(path) for path in self.container.paths if not path.startswith(inside)]

    @property
    def submodules(self) -> dict[str, str]:
        """The commit of each git submodule, whose files are not read."""
        found = self.source.submodules.items()
        return {
            self._relative(path): commit
            for path, commit in found
            if path.startswith(self.root) or not path.startswith(self.apart)
        }

    @property
    def unopened(self) -> dict[str, Unreadable]:
        """The archives that the game would mount, and that could not be opened."""
        return self.container.unopened

    def find(self, path: str) -> str | None:
        """The path as the mod spells it, whatever its letter case."""
        return path if path in self._case_twins else self._by_folded.get(path.lower())

    def files(self, role: str) -> list[str]:
        """The data files that the engine loads in this role, in listing order."""
        return list(self._files_by_role.get(role, ()))

    def role(self, path: str) -> str | None:
        """What the engine loads the file as, if at all."""
        return self._roles.get(path)

    def folder(self, role: str) -> str | None:
        """The folder, in lower case, in which the engine finds this mod's files of a role, or "unitpics"."""
        return next(
            (rule.folder for rule in (*self.folders.data, *self.folders.art) if rule.role == role), None
        )

    @cached_property
    def folders(self) -> Folders:
        return choose_folders(self.layout, self.container.listing, self.root, self.config.folders)

    @property
    def patched(self) -> bool:
        """Whether renamed folders show that the mod is for a patched engine."""
        return self.folders.patched

    def is_data(self, path: str) -> bool:
        """Whether the file is TDF or ACS text, going by its name."""
        return self.layout.is_data(path) or (self.lone and path in self.paths)

    def archive(self, path: str) -> str | None:
        """The name of the HPI archive that holds the file; None when the game would find it loose."""
        return self.container.archive(self._located(path))

    def size(self, path: str) -> int:
        return self.container.size(self._located(path))

    def read(self, path: str) -> bytes:
        """The file's bytes. Like the other ways to read, it raises InputError if they cannot be had."""
        return self.container.read(self._located(path))

    def read_source(self, path: str) -> bytes:
        """A file of `source`, as it was when it was first read or parsed."""
        (text,) = self.parses.texts(self.source, [self._located(path)])
        if isinstance(text, Unreadable):
            raise InputError(*text.faults)
        return text

    def read_many(self, paths: Iterable[str]) -> Iterator[tuple[str, bytes]]:
        """Each path with its bytes, in the order asked, in as few passes as the source allows."""
        paths = list(paths)
        batch = self.container.read_many(self._all_located(paths))
        return ((path, data) for path, (_, data) in zip(paths, batch, strict=True))

    def chunks(self, path: str) -> Iterator[bytes]:
        """The file in pieces: the way to copy art, which may be too large for `read`."""
        return self.container.chunks(self._located(path))

    def head(self, path: str, length: int) -> bytes:
        return self.container.head(self._located(path), length)

    def tree(self, path: str) -> Tree:
        """The parsed file. One whose text cannot be had is an empty tree that is not `ok`, and says why."""
        return self._trees.get(path) or self.trees([path])[0]

    def trees(self, paths: Iterable[str]) -> list[Tree]:
        """As `tree`, reading in one batch."""
        paths, trees = list(paths), self._trees
        wanted = [path for path in paths if path not in trees]
        reading = (self.dialect, self.encoding, self.dialect_assumed)
        for path, located, text in zip(wanted, self._all_located(wanted), self._texts(wanted), strict=True):
            if isinstance(text, Unreadable):
                if text.sections is None and not self.partial:
                    raise InputError(*text.faults)
                trees[path] = textless_tree(self.dialect, path, text.faults)
            else:
                trees[path] = self.container.tree(located) or self.parses.tree(text, path, *reading)
        return [trees[path] for path in paths]

    def unreadable(self, path: str) -> Unreadable | None:
        """Why nothing can be loaded from a data file, and what it may define; None if it is sound."""
        tree = self.tree(path)
        if tree.ok:
            return None
        (text,) = self._texts([path])
        return text if isinstance(text, Unreadable) else Unreadable.of_tree(tree)

    def unchanged(self, other: Mod, paths: Iterable[str]) -> set[str]:
        """Those of the paths, which both mods have, whose content is the same in both."""
        paths = list(paths)
        same: set[str] = set()
        texts = []
        mine, theirs = self.container, other.container
        for path, here, there in zip(paths, self._all_located(paths), other._all_located(paths), strict=True):
            if mine.identity(here) == theirs.identity(there):
                same.add(path)
            elif self.is_data(path):
                texts.append(path)
            elif not self.differs(path, other, path):
                same.add(path)
        return same.union(
            path
            for path, *both in zip(texts, self._texts(texts), other._texts(texts), strict=True)
            if _same(*both)
        )

    def differs(self, path: str, other: Mod, other_path: str) -> bool:
        """Whether two files hold different bytes, found as cheaply as their sources allow, or may do so."""
        try:
            return differ(self.container, self._located(path), other.container, other._located(other_path))
        except LimitError:
            raise
        except InputError:
            return not (is_text(path) and _same(*self._texts([path]), *other._texts([other_path])))

    def _texts(self, paths: list[str]) -> list[bytes | Unreadable]:
        texts = self.parses.texts(self.container, self._all_located(paths))
        return [
            _named(text, path) if isinstance(text, Unreadable) else text
            for path, text in zip(paths, texts, strict=True)
        ]

    def _located(self, path: str) -> str:
        """The path within the container."""
        return posixpath.normpath(self.root + path) if path.startswith("../") else self.root + path

    def _all_located(self, paths: list[str]) -> list[str]:
        return list(map(self._located, paths)) if self.root else paths

    def _relative(self, located: str) -> str:
        shared = folder_of(posixpath.commonprefix([self.root, located]))
        return "../" * self.root[len(shared) :].count("/") + located[len(shared) :]

    @cached_property
    def _trees(self) -> dict[str, Tree]:
        return {}

    @cached_property
    def _by_folded(self) -> dict[str, str]:
        return {path.lower(): path for path in reversed(self.paths)}

    @cached_property
    def _case_twins(self) -> set[str]:
        """The paths that repeat an earlier one but for letter case."""
        first = self._by_folded
        return set(self.paths).difference(first.values()) if len(first) < len(self.paths) else set()

    @cached_property
    def _roles(self) -> dict[str, str]:
        if not self.loose:
            return roles_by_folder(self.folders.data, self.container.listing, self.root, self.parts)
        paths = list(filter(self.is_data, self.paths))
        if self.lone and (role := self.lone_role or self.layout.only_role):
            return dict.fromkeys(paths, role)
        context = folder_of(self.context) if self.lone else f"{self.context}/"
        return loose_roles(paths, context, self.folders.data, self.trees)

    @cached_property
    def _files_by_role(self) -> dict[str, list[str]]:
        roles = self._roles
        files: dict[str, list[str]] = {role: [] for role in set(roles.values())}
        for path in filter(roles.__contains__, self.paths):
            files[roles[path]].append(path)
        return files


def _named(unreadable: Unreadable, path: str) -> Unreadable:
    """An archive reports a damaged member under its own name; a mod reports it under the member's."""
    if unreadable.sections is not None:
        return unreadable
    faults = [
        fault
        if fault.file.endswith(path)
        else fault._replace(file=path, message=f"in {fault.file}, {fault.message}")
        for fault in unreadable.faults
    ]
    return unreadable._replace(faults=faults)


def _same(one: bytes | Unreadable, other: bytes | Unreadable) -> bool:
    if isinstance(one, Unreadable) and isinstance(other, Unreadable):
        return bool(one.fingerprint) and one.fingerprint == other.fingerprint
    return one == other
