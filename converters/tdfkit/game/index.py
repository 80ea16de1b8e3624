"""A mod's definitions by file, kind and name, and which of them the engine takes."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import ClassVar

from ..fields.table import field_table
from ..mods.bases import as_base_warning
from ..text.diagnostics import Diagnostic
from ..text.encodings import fold
from .definitions import Definition, Reason
from .elements import Element
from .files import DataFile, DataFiles, parse_all
from .loading import GAMEDATA_FILES, group
from .scripts import Scripts
from .unreadable import possible_keys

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


class Index:
    """Reads each kind on first use. Names may be given in any case."""

    roles: ClassVar[Mapping[str, str]] = ROLES
    """Each kind of definition that the dialect has, with the role of the files that hold it."""
    interdependent: ClassVar[Collection[str]] = ()
    """The kinds of which a definition can go unread because of one with another name."""

    def __init__(self, files: DataFiles, twin: "Index | None" = None) -> None:
        """`twin` indexes another version of the mod, for a dialect that can take work over from it."""
        self.files = files
        self.mod = files.mod
        self.kinds = tuple(self.roles)
        self.table = field_table(self.mod.dialect)
        self._by_kind: dict[str, list[Definition]] = {}
        self._by_name: dict[str, dict[str, list[Definition]]] = {}
        self._possible: dict[str, set[str] | None] = {}
        self._winners: dict[tuple[str, str], Definition | None] = {}

    def definitions_in(self, path: str) -> list[Definition]:
        """What one of the mod's own files defines, ignored or not; nothing if it is unreadable."""
        file = self.files.file(path)
        return self.definitions_of(file) if file else []

    def definitions_of(self, file: DataFile) -> list[Definition]:
        """The same for any file of `files.listing`, which may be the base's."""
        definitions: list[Definition] | None = file.cache.get("definitions")
        if definitions is None:
            definitions = file.cache["definitions"] = list(self._read(file)) if file.is_readable else []
        return definitions

    def position(self, definition: Definition) -> tuple[str, bool]:
        """Its file, and whether it comes first there, for the kinds of which only the first may be read."""
        matters = definition.kind in ("unit", "map")
        return definition.path, matters and self.definitions_of(definition.file)[0] is definition

    def leftovers(self, path: str) -> list[Element]:
        """The nodes of a readable file that no definition covers, for comparing entry by entry."""
        file, definitions = self.files.file(path), self.definitions_in(path)
        if file is None or not definitions:
            return list(self.mod.tree(path).root.children())
        root = file.tree.root
        if [definition.node for definition in definitions] == file.sections:
            return list(root.fields())
        covered = {definition.node for definition in definitions}
        if root in covered:
            return []
        parents = {definition.parent for definition in definitions}
        nodes: list[Element] = list(root.fields())
        for section in file.sections:
            if section not in covered:
                nodes += section.fields() if section in parents else [section]
        return nodes

    def definitions(self, kind: str) -> list[Definition]:
        """Every definition of a kind in the engine's order, the base's and the ignored ones included."""
        if kind not in self._by_kind:
            self._by_kind[kind] = self._read_kind(kind)
        return self._by_kind[kind]

    def loaded(self, kind: str) -> dict[str, Definition]:
        """The definitions of a kind that the engine uses, by key."""
        return {key: found for key in self._names(kind) if (found := self.find(kind, key))}

    def named(self, kind: str, name: str) -> list[Definition]:
        """Every definition that has this name, in the engine's order."""
        return self._names(kind).get(fold(name), [])

    def find(self, kind: str, name: str) -> Definition | None:
        """The definition that the engine takes for a name."""
        if (kind, name) not in self._winners:
            rivals = [rival for rival in self.named(kind, name) if not self._why_unread(rival)]
            self._winners[kind, name] = self._pick(rivals) if rivals[1:] else rivals[0] if rivals else None
        return self._winners[kind, name]

    def files_of(self, kind: str) -> list[DataFile]:
        """The files, the base's included, in which the engine looks for a kind of definition."""
        files = self.files.listing(self.roles[kind]) if kind in self.roles else []
        name = GAMEDATA_FILES.get(kind)
        return [file for file in files if file.subpath == name] if name else files

    def unreadable(self, kinds: Iterable[str] = ()) -> list[DataFile]:
        """The files, the base's included, that should hold definitions and that the engine cannot parse."""
        broken = (
            (kind, file)
            for kind in kinds or self.kinds
            for file in self.files.unreadable(self.roles.get(kind, ""))
        )
        return list(
            dict.fromkeys(file for kind, file in broken if GAMEDATA_FILES.get(kind) in (None, file.subpath))
        )

    def may_define(self, kind: str, name: str) -> bool:
        """Whether something that cannot be read may define a name, which is then neither there nor missing."""
        if kind not in self._possible:
            held = [possible_keys(file, kind) for file in self.unreadable((kind,))]
            self._possible[kind] = None if None in held else {key for keys in held for key in keys or ()}
        key = fold(name).rpartition("/")[2]  # a menu entry goes by its unit, and a Crusades unit by its file
        return (possible := self._possible[kind]) is None or key in possible

    def why_ignored(self, definition: Definition) -> Reason | None:
        """Why the engine never sees a definition; None if it is loaded."""
        if reason := self._why_unread(definition):
            return reason
        winner = self.find(definition.kind, definition.key)
        if winner is None or winner is definition:
            return None
        message = f"the {winner.kind} of that name in {winner.path}, line {winner.node.line}, is used instead"
        return Reason("duplicate-name", message, winner, self._choice_is_disputed(definition, winner))

    def _names(self, kind: str) -> dict[str, list[Definition]]:
        if kind not in self._by_name:
            self._by_name[kind] = group((found.key, found) for found in self.definitions(kind))
        return self._by_name[kind]

    # Dialect hooks

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """What went wrong in loading, other than the mod's unreadable files: a script's errors, for one."""
        beneath = (file for file in self.unreadable() if file.from_base) if self.mod.base else ()
        lost = filter(None, (file.mod.unreadable(file.path) for file in beneath))
        return [as_base_warning(fault) for found in lost if found.sections is None for fault in found.faults]

    @property
    def scripts(self) -> Scripts | None:
        """None if the engine has no scripts. With them, a change to one file can change any definition."""
        return None

    @property
    def is_whole(self) -> bool:
        """Whether the mod is known to be a whole game, so that a name missing here is missing there."""
        return False

    def may_differ(self, other: "Index", kind: str) -> bool:
        """Whether a twin may have other definitions of a kind, or load others of them."""
        return self.files_of(kind) != other.files_of(kind)

    def spelt_out(self, definition: Definition) -> Element:
        """`Definition.loaded` without the shorthand that only TDF has, for comparing it with a script's table."""
        return definition.loaded

    def loaded_keys(self, kind: str, key: str) -> tuple[str, ...]:
        """The keys of `Definition.loaded` that a written key bears on."""
        return (key,)

    def free_weapon_ids(self) -> Iterator[int]:
        """Lowest first; none for an engine that has no IDs."""
        return iter(())

    def doubts(self, definition: Definition) -> list[Reason]:
        """Why the game may drop or spoil a definition that is loaded here, as with TA's Copyright test."""
        return []

    def blocking_effect(self, path: str) -> str:
        """How one of the mod's readable files keeps others from loading; "" if it does not."""
        return ""

    def order_effect(self, path: str) -> str:
        """What the order of a file's definitions does that no comparison of them shows; "" for nothing."""
        return ""

    def _read_kind(self, kind: str) -> list[Definition]:
        files = self.files_of(kind)
        parse_all(files)
        return [found for file in files for found in self.definitions_of(file) if found.kind == kind]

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
