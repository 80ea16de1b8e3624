"""Finds a mod's definitions by file, kind and name, parsing as few files as it can.

After a few searches of one kind, an index takes over, which keeps any number of look-ups linear.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import ClassVar, Self

from ..fields.table import field_table
from ..mods.mod import Mod
from ..syntax.tree import Node
from ..text.encodings import fold
from .definitions import Definition, Reason
from .files import DataFile, Files, needle_for, parse_all
from .loading import GAMEDATA_FILES, group

ROLES = {
    "unit": "units",
    "weapon": "weapons",
    "feature": "features",
    "moveclass": "gamedata",
    "sound": "gamedata",
    "side": "gamedata",
    "buildlist": "gamedata",
    "menuentry": "download",
    "map": "maps",
}
SEARCHES_BEFORE_INDEX = 64
_DEFINITIONS_PER_SEARCH = 500  # going through a very large file counts as several


class Lookup:
    """Which definitions there are, and which of them the engine takes. Names may be given in any case."""

    roles: ClassVar[Mapping[str, str]] = ROLES
    """Each kind of definition that the dialect has, with the role of the files that hold it."""
    searchable: ClassVar[Collection[str]] = ("unit", "weapon", "feature")
    """The kinds whose names stand in their files' bytes."""
    interdependent: ClassVar[Collection[str]] = ()
    """The kinds of which a definition can go unread because of one with another name."""

    def __init__(self, mod: Mod, files: Files) -> None:
        self.mod = mod
        self.dialect = mod.dialect
        self.kinds = tuple(self.roles)
        self.table = field_table(mod.dialect)
        self.files = files
        self._by_file: dict[DataFile, list[Definition]] = {}
        self._by_kind: dict[str, list[Definition]] = {}
        self._by_name: dict[str, dict[str, list[Definition]]] = {}
        self._named: dict[tuple[str, str], list[Definition]] = {}
        self._winners: dict[tuple[str, str], Definition | None] = {}
        self._searches: Counter[str] = Counter()

    def definitions_in(self, path: str) -> list[Definition]:
        """What one of the mod's own files defines, ignored or not; nothing if it is unreadable."""
        file = self.files.file(path)
        return self.definitions_of(file) if file else []

    def definitions_of(self, file: DataFile) -> list[Definition]:
        """The same for any file of `files.listing`, which may be the base's."""
        definitions = self._by_file.get(file)
        if definitions is None:
            definitions = self._by_file[file] = list(self._read(file)) if file.tree.ok else []
        return definitions

    def assuming(self, stand_ins: Mapping[DataFile, tuple[DataFile, Collection[str]]]) -> Self:
        """This game, if each unreadable file held these sections of another version of it."""
        game = type(self)(self.mod, self.files)
        for file, (other, sections) in stand_ins.items():
            definitions = [found for found in game._read(other) if found.node.key in sections]
            game._by_file[file] = game._by_file[other] = definitions
        return game

    def leftovers(self, path: str) -> list[Node]:
        """The nodes of a readable file that no definition covers, for comparing entry by entry."""
        file, definitions = self.files.file(path), self.definitions_in(path)
        if file is None or not definitions:
            return self.mod.tree(path).root.children()
        root = file.tree.root
        if [definition.node for definition in definitions] == file.sections:
            return root.fields()
        covered = {definition.node for definition in definitions}
        if root in covered:
            return []
        parents = {definition.parent for definition in definitions}
        nodes = root.fields()
        for section in file.sections:
            if section not in covered:
                nodes += section.fields() if section in parents else [section]
        return nodes

    def definitions(self, kind: str) -> list[Definition]:
        """Every definition of a kind in the engine's order, the base's and the ignored ones included."""
        if kind not in self._by_kind:
            self._by_kind[kind] = self._read_files(kind, self.files_of(kind))
        return self._by_kind[kind]

    def loaded(self, kind: str) -> dict[str, Definition]:
        """The definitions of a kind that the engine uses, by key."""
        return {key: found for key in self._index(kind) if (found := self._winner(kind, key))}

    def named(self, kind: str, name: str) -> list[Definition]:
        """Every definition that has this name, in the engine's order."""
        key = fold(name)
        if kind in self._by_name:
            return self._by_name[kind].get(key, [])
        if (kind, key) not in self._named:
            files = self._candidates(kind, key)
            if files is None:
                return self._index(kind).get(key, [])
            candidates = self._read_files(kind, files)
            self._searches[kind] += len(candidates) // _DEFINITIONS_PER_SEARCH
            self._named[kind, key] = [found for found in candidates if found.key == key]
        return self._named[kind, key]

    def expect(self, kind: str, keys: Collection[str]) -> None:
        """Prepare to look these names up, which is quicker for all at once."""
        if len(keys) > SEARCHES_BEFORE_INDEX:
            self._searches[kind] += len(keys)
        elif kind in self.searchable and kind not in self._by_kind:
            self.files.expect(self.roles[kind], keys)

    def find(self, kind: str, name: str) -> Definition | None:
        """The definition that the engine takes for a name."""
        try:
            return self._winners[kind, name]  # kept under each spelling too: folding is most of the cost
        except KeyError:
            found = self._winners[kind, name] = self._winner(kind, fold(name))
            return found

    def files_of(self, kind: str) -> list[DataFile]:
        """The files, the base's included, in which the engine looks for a kind of definition."""
        files = self.files.listing(self.roles[kind]) if kind in self.roles else []
        name = GAMEDATA_FILES.get(kind)
        return [file for file in files if file.place == name] if name else files

    def definitions_naming(self, kind: str, key: str) -> list[Definition]:
        """The definitions of a kind whose text may hold a folded name."""
        files = self.files.naming(self.roles[kind], key) if kind in self.roles else []
        parse_all(files)
        needle = needle_for(key)
        return [
            d for file in files for d in self.definitions_of(file) if d.kind == kind and d.mentions(needle)
        ]

    def unreadable(self, kinds: Iterable[str] = ()) -> list[DataFile]:
        """The files, the base's included, that should hold definitions and that the engine cannot parse."""
        files = list(dict.fromkeys(file for kind in kinds or self.kinds for file in self.files_of(kind)))
        parse_all(files)
        return [file for file in files if not file.tree.ok]

    def why_ignored(self, definition: Definition) -> Reason | None:
        """Why the engine never sees a definition; None if it is loaded."""
        if reason := self._why_unread(definition):
            return reason
        rivals = self._by_name.get(definition.kind)
        if rivals and len(rivals[definition.key]) == 1:
            return None
        winner = self._winner(definition.kind, definition.key)
        if winner is None or winner is definition:
            return None
        message = f"the {winner.kind} of that name in {winner.path}, line {winner.node.line}, is used instead"
        return Reason("duplicate-name", message, winner, self._choice_is_disputed(definition, winner))

    # What each dialect may answer in its own way

    def _read(self, file: DataFile) -> Iterable[Definition]:
        """The definitions in a file that could be parsed, without regard to any other file."""
        raise NotImplementedError

    def _why_unread(self, definition: Definition) -> Reason | None:
        """Why a definition does not even compete for its name."""
        return None

    def _pick(self, rivals: list[Definition]) -> Definition:
        """Which of several definitions of one name the engine takes."""
        return rivals[0]

    def _choice_is_disputed(self, loser: Definition, winner: Definition) -> bool:
        # Which of a mod and its base is listed first depends on how the mod is installed.
        return loser.from_base != winner.from_base

    def _candidates(self, kind: str, key: str) -> list[DataFile] | None:
        """The files that may define a name, or None when it is better to read them all."""
        self._searches[kind] += 1
        if (
            kind not in self.searchable
            or kind in self._by_kind
            or self._searches[kind] > SEARCHES_BEFORE_INDEX
        ):
            return None
        return self.files.naming(self.roles[kind], key)

    # Caches

    def _read_files(self, kind: str, files: list[DataFile]) -> list[Definition]:
        parse_all(files)
        return [found for file in files for found in self.definitions_of(file) if found.kind == kind]

    def _index(self, kind: str) -> dict[str, list[Definition]]:
        if kind not in self._by_name:
            self._by_name[kind] = group((found.key, found) for found in self.definitions(kind))
        return self._by_name[kind]

    def _winner(self, kind: str, key: str) -> Definition | None:
        winner = self._winners.get((kind, key))
        if winner is None:
            rivals = [rival for rival in self.named(kind, key) if not self._why_unread(rival)]
            if rivals:
                winner = self._winners[kind, key] = self._pick(rivals) if rivals[1:] else rivals[0]
        return winner
