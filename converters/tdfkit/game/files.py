"""The data files that an engine sees: a mod's own, over those of its base."""

from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Any

from ..fields.table import field_table
from ..mods.mod import Mod
from ..syntax.tree import Node, Tree
from ..text.encodings import fold


class DataFile:
    """One file, read and parsed on first use. Two versions of a mod can share it."""

    __slots__ = ("_recover", "_subpath", "_tree", "cache", "from_base", "mod", "path", "role", "table")

    def __init__(self, mod: Mod, path: str, role: str, from_base: bool, recover: bool = False) -> None:
        """With `recover`, a file with syntax errors is read on past them, as no engine does."""
        self.mod = mod
        self.path = path
        self.role = role
        self.from_base = from_base
        self.table = field_table(mod.dialect)
        self.cache: dict[str, Any] = {}
        """What was worked out from this file alone."""
        self._recover = recover
        self._subpath = ""
        self._tree: Tree | None = None

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def stem(self) -> str:
        """The file's name without its extension."""
        name = self.path.rpartition("/")[2]
        return name.rpartition(".")[0] or name

    @property
    def subpath(self) -> str:
        """The folded path beneath the role's folder, whatever the mod has renamed that folder to."""
        if not self._subpath:
            folder, _, rest = self.path.partition("/")
            beneath = rest if folder.lower() == self.mod.folder(self.role) else self.path
            self._subpath = fold(self.name if self.mod.loose else beneath)
        return self._subpath

    @property
    def tree(self) -> Tree:
        if self._tree is None:
            tree = self.mod.tree(self.path)
            self._tree = tree.recovered if self._recover else tree
        return self._tree

    @property
    def is_readable(self) -> bool:
        return self._recover or self.tree.ok

    @property
    def sections(self) -> list[Node]:
        """The top-level sections; none if the engine could not parse the file."""
        return self.tree.root.sections() if self.is_readable else []


def parse_all(files: Iterable[DataFile]) -> None:
    """Parse in batches, which a git revision or a solid archive needs to be quick."""
    batches: dict[Mod, list[str]] = {}
    for file in files:
        if file._tree is None:
            batches.setdefault(file.mod, []).append(file.path)
    for mod, paths in batches.items():
        mod.trees(paths)


class DataFiles:
    """Lists files by role: the mod's first, then those of the base that no file of the mod hides."""

    def __init__(
        self,
        mod: Mod,
        base: "DataFiles | None",
        *,
        from_base: bool = False,
        twin: "DataFiles | None" = None,
        identical: Collection[str] = (),
        recovered: Collection[str] = (),
    ) -> None:
        """The `identical` files are taken from `twin`; the `recovered` ones are read past their errors."""
        self.mod = mod
        self._base = base
        self._from_base = from_base
        self._twin = twin if identical else None  # or a chain of versions would keep them all alive
        self._identical = identical
        self._recovered = recovered
        self._own: dict[str, dict[str, DataFile]] = {}
        self._unreadable: dict[str, list[DataFile]] = {}
        self._listings: dict[str, list[DataFile]] = {}

    @cached_property
    def patched(self) -> bool:
        """Whether the mod or a base is for a patched engine, to which the retail limits need not apply."""
        return self.mod.patched or bool(self._base and self._base.patched)

    def folder(self, role: str) -> str:
        """Where the engine looks for a role's files: an add-on without such a folder goes by its base."""
        return (
            self._base.folder(role) if self._base and not self.mod.patched else self.mod.folder(role) or role
        )

    def own(self, role: str) -> dict[str, DataFile]:
        """The mod's own files of a role, by path."""
        if role not in self._own:
            shared = self._twin.own(role) if self._twin else {}
            self._own[role] = {
                path: shared[path]
                if path in shared and path in self._identical
                else DataFile(self.mod, path, role, self._from_base, path in self._recovered)
                for path in self.mod.files(role)
            }
        return self._own[role]

    def file(self, path: str) -> DataFile | None:
        """One of the mod's own files, if the engine loads it."""
        role = self.mod.role(path)
        return self.own(role).get(path) if role else None

    def listing(self, role: str) -> list[DataFile]:
        if role not in self._listings:
            files = list(self.own(role).values())
            if self._base and self._sees(self._base.mod, role):
                hidden = {file.subpath for file in files}
                files += [file for file in self._base.listing(role) if file.subpath not in hidden]
                if self.mod.layout.sort_key:  # this engine lists a mod and its base as one sorted folder
                    files.sort(key=lambda file: file.subpath)
            self._listings[role] = files
        return self._listings[role]

    def unreadable(self, role: str) -> list[DataFile]:
        """The files of the listing that the engine cannot parse."""
        if role not in self._unreadable:
            own = self.own(role).values()
            parse_all(own)
            beneath = self._base.unreadable(role) if self._base else []
            listed = set(self.listing(role)) if beneath else set()
            self._unreadable[role] = [file for file in own if not file.is_readable] + [
                file for file in beneath if file in listed
            ]
        return self._unreadable[role]

    def hider_of(self, beneath: DataFile) -> DataFile | None:
        """The mod's own file that takes the place of one of the base's."""
        return self._by_subpath.get((beneath.role, beneath.subpath))

    @cached_property
    def _by_subpath(self) -> dict[tuple[str, str], DataFile]:
        files = filter(None, map(self.file, self.mod.paths))
        return {(file.role, file.subpath): file for file in files}

    def _sees(self, base: Mod, role: str) -> bool:
        """An engine patched to read a renamed folder never looks in the base's folder of another name."""
        mod = self.mod
        usual = (rule.folder for rule in mod.layout.data_folders if rule.role == role)
        return mod.loose or base.loose or mod.folder(role) in (None, base.folder(role), *usual)
