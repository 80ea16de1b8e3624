"""A mod: named files, with the dialect and the roles that its engine gives them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property

from ..storage.files import Document, Files, differ
from ..storage.names import case_clashes, folder_of
from ..syntax.parser import parse
from ..syntax.tree import Tree
from ..text.diagnostics import Diagnostic
from .config import Config
from .detection import Detected
from .layouts import LAYOUTS
from .roles import choose_places, role_by_content, role_by_folder, role_by_name, roles_by_place
from .roots import Listing, by_folder


class Mod:
    """Paths are relative to `root`, within `container`. Open one with `open_mod`."""

    def __init__(
        self,
        container: Files,
        label: str,
        detected: Detected,
        config: Config,
        listing: Listing,
        *,
        root: str | None,
        lone: bool = False,
        context: str = "",
    ) -> None:
        """`root` is None for files in no mod layout; `context` is then the folder that they came from."""
        self.container = container
        self.label = label
        self.dialect, self.dialect_assumed, self.encoding = detected
        self.config = config
        self.lone = lone
        self.loose = root is None  # no mod layout: roles come from names and content
        self.root = root or ""  # "" or ending with "/"
        self.base: Mod | None = None
        self.layout = LAYOUTS[self.dialect]
        self.paths = container.paths
        self.outside: list[str] = []  # the container's paths that are not under the root
        if root:
            self.paths = [path[len(root) :] for path in container.paths if path.startswith(root)]
            self.outside = [path for path in container.paths if not path.startswith(root)]
        if self.layout.sort_key:
            self.paths = sorted(self.paths, key=self.layout.sort_key)
        self._context = context
        self._listing = {
            folder[len(self.root) :]: names
            for folder, names in listing.items()
            if folder.startswith(self.root)
        }
        self._places, notes = choose_places(self.layout, self._listing, config.folders)
        self._by_folded = {path.lower(): path for path in reversed(self.paths)}
        self._clashes = case_clashes(self.paths) if len(self._by_folded) < len(self.paths) else []
        self._twins = {clash.file for clash in self._clashes}
        self._trees: dict[str, Tree] = {}
        self.diagnostics: list[Diagnostic] = [*container.diagnostics, *notes, *self._clashes]

    def __repr__(self) -> str:
        return f"<Mod {self.label!r}: {self.dialect}, {len(self.paths)} files>"

    def find(self, path: str) -> str | None:
        """The path as the mod spells it, whatever its letter case."""
        return path if path in self._twins else self._by_folded.get(path.lower())

    def files(self, role: str) -> list[str]:
        """The data files that the engine loads in this role, in listing order."""
        return list(self._files_by_role.get(role, ()))

    def role(self, path: str) -> str | None:
        """What the engine loads the file as, if at all."""
        return self._roles.get(path)

    def folder(self, role: str) -> str | None:
        """The folder, in lower case, from which this mod's files of a role are loaded."""
        return next((place.folder for place in self._places if place.role == role), None)

    def is_data(self, path: str) -> bool:
        """Whether the file is TDF or ACS text, going by its name."""
        return self.layout.is_data(path) or (self.lone and path == self.paths[0])

    def archive(self, path: str) -> str | None:
        """The name of the HPI archive that holds the file; None when the game would find it loose."""
        return self.container.archive(self.root + path)

    def size(self, path: str) -> int:
        return self.container.size(self.root + path)

    def read(self, path: str) -> bytes:
        return self.container.read(self.root + path)

    def read_many(self, paths: Iterable[str]) -> Iterator[tuple[str, bytes]]:
        """Each path with its bytes, in the order asked, in as few passes as the source allows."""
        if not self.root:
            return self.container.read_many(paths)
        batch = self.container.read_many([self.root + path for path in paths])
        return ((path[len(self.root) :], data) for path, data in batch)

    def chunks(self, path: str) -> Iterator[bytes]:
        """The file in pieces: the way to copy art, which may be too large for `read`."""
        return self.container.chunks(self.root + path)

    def head(self, path: str, length: int) -> bytes:
        return self.container.head(self.root + path, length)

    def tree(self, path: str, data: bytes | None = None) -> Tree:
        """The parsed file, cached. Pass `data` if you have read it already."""
        tree = self._trees.get(path)
        if tree is None:
            data = self.read(path) if data is None else data
            tree = self.container.tree(self.root + path)
            if tree is None:
                assumed = self.dialect_assumed
                tree = parse(data, self.dialect, encoding=self.encoding, name=path, assumed=assumed)
            self._trees[path] = tree
        return tree

    def trees(self, paths: Iterable[str]) -> list[Tree]:
        """As `tree`, reading in one batch."""
        paths = list(paths)
        for path, data in self.read_many([path for path in paths if path not in self._trees]):
            self.tree(path, data)
        return [self._trees[path] for path in paths]

    def forget_contents(self) -> None:
        """Drop what was learnt by reading files, which a project does once it has compiled them."""
        self._trees.clear()
        if self.loose:
            self.__dict__.pop("_roles", None)
            self.__dict__.pop("_files_by_role", None)

    def differs(self, path: str, other: Mod, other_path: str) -> bool:
        """Whether two files hold different bytes, found as cheaply as their sources allow."""
        return differ(self.container, self.root + path, other.container, other.root + other_path)

    def as_document(self, path: str, role: str | None) -> Mod:
        """A lone document under another name and role. Its diagnostics still name the real file."""
        tree = self.tree(self.paths[0])
        mod = self.with_files(Document(path, tree.data, self.container.limits, tree), loose=True)
        mod.__dict__["_roles"] = {path: role} if role else {}
        mod.diagnostics = []
        return mod

    def with_files(self, files: Files, *, loose: bool) -> Mod:
        """A mod that is read as this one is, from another container."""
        detected = Detected(self.dialect, self.dialect_assumed, self.encoding)
        listing, root = by_folder(files.paths), None if loose else self.root
        mod = Mod(
            files,
            self.label,
            detected,
            self.config,
            listing,
            root=root,
            lone=self.lone,
            context=self._context,
        )
        mod.base, mod.diagnostics = self.base, self.diagnostics
        return mod

    @cached_property
    def _roles(self) -> dict[str, str]:
        if not self.loose:
            return roles_by_place(self._places, self._listing)
        data_files = [path for path in self.paths if self.is_data(path)]
        if self.lone and self.layout.only_role:
            return dict.fromkeys(data_files, self.layout.only_role)
        context = folder_of(self._context) if self.lone else f"{self._context}/"
        roles = {path: role_by_name(path, self._places) for path in data_files}
        unknown = [path for path, role in roles.items() if role is None and path[-4:].lower() != ".gui"]
        for path, tree in zip(unknown, self.trees(unknown), strict=True):
            # Content comes first: weapons in someone's Downloads folder are still weapons.
            roles[path] = role_by_content(tree) or role_by_folder(context + path, self._places)
        return {path: role for path, role in roles.items() if role}

    @cached_property
    def _files_by_role(self) -> dict[str, list[str]]:
        roles = self._roles
        files: dict[str, list[str]] = {role: [] for role in set(roles.values())}
        for path in self.paths:
            if path in roles:
                files[roles[path]].append(path)
        return files
