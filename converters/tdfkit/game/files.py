"""The data files that an engine sees: a mod's own, over those of its base."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping

from ..mods.mod import Mod
from ..syntax.tree import Node, Tree
from ..text.encodings import fold
from .needles import GRAM, Needles

_PRINTABLE = re.compile("[!-~]+")


class DataFile:
    """One file, read and parsed on first use. Two versions of a mod can share it."""

    __slots__ = ("_folded", "_sections", "_tree", "data", "from_base", "mod", "path", "role")

    def __init__(self, mod: Mod, path: str, role: str, from_base: bool, data: bytes | None = None) -> None:
        self.mod = mod
        self.path = path
        self.role = role
        self.from_base = from_base
        self.data = data
        self._folded: bytes | None = None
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
    def place(self) -> str:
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
    def folded(self) -> bytes:
        """Its bytes in lower case."""
        if self._folded is None:
            self._folded = (self.tree.data if self.data is None else self.data).lower()
        return self._folded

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


class _Haystack:
    """Some files, and which of them hold each needle that was asked for."""

    def __init__(self, files: list[DataFile]) -> None:
        _read_all(files)
        self._files = files
        self._found: dict[bytes, list[DataFile]] = {}

    def files_with(self, needle: bytes) -> list[DataFile]:
        if needle not in self._found:
            self._found[needle] = [file for file in self._files if file.folded.find(needle) >= 0]
        return self._found[needle]

    def search(self, needles: Iterable[bytes]) -> None:
        found: dict[bytes, list[DataFile]] = {
            n: [] for n in needles if len(n) >= GRAM and n not in self._found
        }
        if found:
            found_in = Needles(list(found)).found_in
            for file in self._files:
                for needle in found_in(file.data or b""):
                    found[needle].append(file)
            self._found |= found


class _Search:
    """Finds names in a listing. What it shares with its twin's is searched once for the two."""

    def __init__(self, files: list[DataFile], twin: "_Search | None") -> None:
        self._order = {file: index for index, file in enumerate(files)}
        own = [file for file in files if file not in twin._order] if twin else files
        self.haystacks: list[_Haystack] = [*(twin.haystacks if twin else ()), _Haystack(own)]

    def files_with(self, needle: bytes) -> list[DataFile]:
        found = [file for haystack in self.haystacks for file in haystack.files_with(needle)]
        return sorted(filter(self._order.__contains__, found), key=self._order.__getitem__)


def needle_for(key: str) -> bytes:
    """The bytes that are sure to stand in a file as they do in a name: a comment reads as spaces."""
    return max(_PRINTABLE.findall(key), key=len, default="").encode()


def _read_all(files: list[DataFile]) -> None:
    for mod, batch in _by_mod(file for file in files if file.data is None):
        for file, (_, data) in zip(batch, mod.read_many([file.path for file in batch]), strict=True):
            file.data = data


def _by_mod(files: Iterable[DataFile]) -> Iterator[tuple[Mod, list[DataFile]]]:
    batches: dict[int, list[DataFile]] = defaultdict(list)
    for file in files:
        batches[id(file.mod)].append(file)
    return ((batch[0].mod, batch) for batch in batches.values())


def _sees(mod: Mod, base: Mod, role: str) -> bool:
    """An engine patched to read a renamed folder never looks in the base's folder of another name."""
    usual = (place.folder for place in mod.layout.places if place.role == role)
    return mod.loose or base.loose or mod.folder(role) in (None, base.folder(role), *usual)


class Files:
    """Lists files by role: the mod's first, then those of the base that no file of the mod hides."""

    def __init__(
        self, mod: Mod, contents: Mapping[str, bytes], twin: "Files | None", identical: Collection[str]
    ) -> None:
        self._contents = contents
        self._mod = mod
        self._twin = twin
        self._identical = identical
        self._own: dict[str, dict[str, DataFile]] = {}
        self._listings: dict[str, list[DataFile]] = {}
        self._searches: dict[str, _Search] = {}

    def own(self, role: str) -> dict[str, DataFile]:
        """The mod's own files of a role, by path."""
        if role not in self._own:
            shared = self._twin.own(role) if self._twin else {}
            self._own[role] = {
                path: shared[path]
                if path in shared and path in self._identical
                else DataFile(self._mod, path, role, False, self._contents.get(path))
                for path in self._mod.files(role)
            }
        return self._own[role]

    def file(self, path: str) -> DataFile | None:
        """One of the mod's own files, if the engine loads it."""
        role = self._mod.role(path)
        return self.own(role).get(path) if role else None

    def naming(self, role: str, key: str) -> list[DataFile]:
        """The files of a role that may hold a folded name, found without parsing."""
        return self._search(role).files_with(needle_for(key))

    def expect(self, role: str, keys: Iterable[str]) -> None:
        """Search for several folded names in one pass, so that `naming` has its answers ready."""
        if needles := list(map(needle_for, keys)):
            for haystack in self._search(role).haystacks:
                haystack.search(needles)

    def _search(self, role: str) -> _Search:
        if role not in self._searches:
            self._searches[role] = _Search(
                self.listing(role), self._twin._search(role) if self._twin else None
            )
        return self._searches[role]

    def listing(self, role: str) -> list[DataFile]:
        if role not in self._listings:
            files = list(self.own(role).values())
            base = self._mod.base
            while base is not None and _sees(self._mod, base, role):
                hidden = {file.place for file in files}
                beneath = (DataFile(base, path, role, True) for path in base.files(role))
                files += [file for file in beneath if file.place not in hidden]
                base = base.base
                if self._mod.layout.sort_key:  # this engine lists a mod and its base as one sorted folder
                    files.sort(key=lambda file: file.place)
            self._listings[role] = files
        return self._listings[role]
