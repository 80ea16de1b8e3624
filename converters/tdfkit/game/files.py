"""The data files that an engine sees: a mod's own, over those of its base."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping

from ..fields.table import field_table
from ..mods.mod import Mod
from ..syntax.tree import Node, Tree
from ..text.encodings import fold


class DataFile:
    """One file, read and parsed on first use. Two versions of a mod can share it."""

    __slots__ = ("_sections", "_tree", "data", "from_base", "mod", "path", "role", "table")

    def __init__(self, mod: Mod, path: str, role: str, from_base: bool, data: bytes | None = None) -> None:
        self.mod = mod
        self.path = path
        self.role = role
        self.from_base = from_base
        self.data = data
        self.table = field_table(mod.dialect)
        self._tree: Tree | None = None
        self._sections: list[Node] | None = None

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
        if self.mod.loose:
            return fold(self.name)
        folder, _, rest = self.path.partition("/")
        return fold(rest if folder.lower() == self.mod.folder(self.role) else self.path)

    @property
    def tree(self) -> Tree:
        if self._tree is None:
            self._tree = self.mod.tree(self.path, self.data)
        return self._tree

    @property
    def sections(self) -> list[Node]:
        """The top-level sections; none if the engine could not parse the file."""
        if self._sections is None:
            self._sections = self.tree.root.sections() if self.tree.ok else []
        return self._sections


def parse_all(files: Iterable[DataFile]) -> None:
    """Parse in batches, which a git revision or a solid archive needs to be quick."""
    for mod, batch in _by_mod(file for file in files if file._tree is None and file.data is None):
        for file, tree in zip(batch, mod.trees([file.path for file in batch]), strict=True):
            file._tree, file.data = tree, tree.data


def _by_mod(files: Iterable[DataFile]) -> Iterator[tuple[Mod, list[DataFile]]]:
    batches: dict[int, list[DataFile]] = defaultdict(list)
    for file in files:
        batches[id(file.mod)].append(file)
    return ((batch[0].mod, batch) for batch in batches.values())


def _sees(mod: Mod, base: Mod, role: str) -> bool:
    """An engine patched to read a renamed folder never looks in the base's folder of another name."""
    usual = (place.folder for place in mod.layout.places if place.role == role)
    return mod.loose or base.loose or mod.folder(role) in (None, base.folder(role), *usual)


class DataFiles:
    """Lists files by role: the mod's first, then those of the base that no file of the mod hides."""

    def __init__(
        self, mod: Mod, contents: Mapping[str, bytes], twin: "DataFiles | None", identical: Collection[str]
    ) -> None:
        self._contents = contents
        self.mod = mod
        self._twin = twin
        self._identical = identical
        self._own: dict[str, dict[str, DataFile]] = {}
        self._listings: dict[str, list[DataFile]] = {}

    def own(self, role: str) -> dict[str, DataFile]:
        """The mod's own files of a role, by path."""
        if role not in self._own:
            shared = self._twin.own(role) if self._twin else {}
            self._own[role] = {
                path: shared[path]
                if path in shared and path in self._identical
                else DataFile(self.mod, path, role, False, self._contents.get(path))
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
            base = self.mod.base
            while base is not None and _sees(self.mod, base, role):
                hidden = {file.subpath for file in files}
                beneath = (DataFile(base, path, role, True) for path in base.files(role))
                files += [file for file in beneath if file.subpath not in hidden]
                base = base.base
                if self.mod.layout.sort_key:  # this engine lists a mod and its base as one sorted folder
                    files.sort(key=lambda file: file.subpath)
            self._listings[role] = files
        return self._listings[role]
